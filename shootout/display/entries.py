from collections.abc import Sequence

from django.utils.translation import gettext, ngettext
from django.utils.translation import gettext_lazy as _

from ledger.models import Entry
from ledger.registry import Wording, questions, register_wordings
from shootout.entries import ATTACKED, SWEPT, TOUCHDOWN, tallies


def figures(entries: Sequence[Entry]) -> list[tuple[str, object]]:
    """List one player's figures, if he has been in a shootout."""
    attacked, swept = (list(by_player.values()) for by_player in tallies(entries).values())
    return [
        *((gettext("Successes as Attacker"), tally) for tally in attacked),
        *((gettext("Winning touchdowns"), tally.touchdowns) for tally in attacked),
        *((gettext("Stops as Sweeper"), tally) for tally in swept),
    ]


def _attacked(entry: Entry, other: str) -> str:
    played = ATTACKED.read(entry)
    return ngettext(
        "Attacker: succeeded in %(won)s of %(attempts)s attempt",
        "Attacker: succeeded in %(won)s of %(attempts)s attempts",
        played.attempts,
    ) % dict(played)


def _swept(entry: Entry, other: str) -> str:
    played = SWEPT.read(entry)
    return ngettext(
        "Sweeper: stopped %(won)s of %(attempts)s attempt",
        "Sweeper: stopped %(won)s of %(attempts)s attempts",
        played.attempts,
    ) % dict(played)


def register() -> None:
    questions.update(toss=_("Toss"))
    register_wordings(
        Wording(
            TOUCHDOWN, _("Winning touchdown of the shootout"), _("The only one of a shootout that earns SPP."), _("SPP")
        ),
        Wording(ATTACKED, _("Attacker in a shootout"), words=_attacked),
        Wording(SWEPT, _("Sweeper in a shootout"), words=_swept),
    )
