"""How a fighter's entries read."""

from collections.abc import Callable, Mapping
from typing import Any

from django.utils.translation import gettext, ngettext
from django.utils.translation import gettext_lazy as _

from duels import conflicts, entries
from duels.entries import AILMENT, SHEET
from duels.models import Fighter
from duels.rules.martial.tables import Wound
from duels.terms.ailments import ailment_words
from duels.terms.names import DICE, ENDINGS, STATS, WOUNDS
from duels.terms.sheets import change_words, style_words
from leagues.conflicts.kinds import ConflictKind
from leagues.rules.standings import Outcome
from leagues.utils.addresses import address
from ledger.models import Entry
from ledger.registry import SubjectType, Tone, Wording, questions, register_subject, register_wordings

Data = Mapping[str, Any]
_FOUGHT = {Outcome.WIN: _("Beat %(foe)s"), Outcome.LOSS: _("Lost to %(foe)s"), Outcome.DRAW: _("Drew with %(foe)s")}


def _entered(entry: Entry, other: str) -> str:
    sheet = SHEET.validate_python(entry.data["sheet"])
    how = (
        gettext("Entered, with characteristics rolled by the server")
        if entry.dice
        else gettext("Entered, with a sheet typed in")
    )
    stats = ", ".join(f"{STATS[key]} {sheet.stats[key]}" for key in STATS if key in sheet.stats and key.isupper())
    return f"{how} · {style_words(sheet)} · {stats}"


def _fought(entry: Entry, other: str) -> str:
    how = gettext("By a decider") if "decider" in entry.data else ENDINGS[entry.data["ending"]]
    return f"{_FOUGHT[entry.data['outcome']] % {'foe': other}} · {how}"


def _fever(data: Data) -> str:
    if "pending" in data:
        return gettext("Wound fever, on a D20 of %(total)s or less: to be rolled") % data
    if "ailment" in data:
        return ailment_words(AILMENT.validate_python(data["ailment"]))
    return gettext("No fever: it needed a D20 of %(total)s or less") % data


def _rests(data: Data) -> str:
    if "pending" in data:
        return gettext("Has %(lost)s EV to heal, at 1D a night: to be rolled") % data
    count = len(data["nights"])
    words = ngettext("Heals %(lost)s EV in %(count)s night", "Heals %(lost)s EV in %(count)s nights", count)
    return words % {"lost": data["lost"], "count": count}


def _of(words: Callable[[Data], object]) -> Callable[[Entry, str], str]:
    return lambda entry, other: str(words(entry.data))


def register() -> None:
    questions.update(DICE)
    register_subject(
        SubjectType(
            key=entries.FIGHTER,
            model=Fighter,
            rows=lambda league_id: Fighter.objects.filter(league=league_id),
            tally=entries.tally,
            link=lambda row, slug: address("fighter", slug, row.pk),
        )
    )
    changes = _of(lambda data: change_words(SHEET.validate_python(data["was"]), SHEET.validate_python(data["sheet"])))
    register_wordings(
        Wording(entries.ENTERED, _("Fighter entered"), words=_entered),
        Wording(entries.CHANGED, _("Sheet changed"), words=changes),
        Wording(entries.FOUGHT, _("Bout"), words=_fought),
        Wording(
            entries.HURT,
            _("Life lost"),
            unit="EV",
            words=_of(lambda data: gettext("Ends the bout with %(left)s EV of %(of)s") % data),
        ),
        Wording(
            entries.BLED,
            _("Bleeding"),
            _("A wound bleeds for one turn before it is bound."),
            unit="EV",
            words=_of(lambda data: gettext("Bleeds down to %(left)s EV") % data),
            tone=Tone.BAD,
        ),
        Wording(
            entries.WOUNDED,
            _("Wound"),
            _("A wound heals one level a week."),
            words=_of(lambda data: WOUNDS[Wound(data["level"])]),
            tone=Tone.BAD,
        ),
        Wording(
            entries.AILING,
            _("Critical hit"),
            words=_of(lambda data: ailment_words(AILMENT.validate_python(data["ailment"]))),
            tone=Tone.BAD,
        ),
        Wording(
            entries.FEVER,
            _("Fever"),
            words=_of(_fever),
            tone=lambda entry: Tone.BAD if "ailment" in entry.data else Tone.PLAIN,
        ),
        Wording(entries.RESTS, _("Healing"), words=_of(_rests)),
        Wording(
            entries.DIED,
            _("Death"),
            words=_of(lambda data: gettext("Bleeds to death") if data["bled"] else gettext("Dead")),
            tone=Tone.GRAVE,
        ),
    )


CONFLICTS = [
    ConflictKind(
        conflicts.DEAD,
        lambda found: gettext("This fighter had died before this bout. Void it, or correct the fatal one."),
        _("The bout stands, and so does the death."),
    ),
    ConflictKind(
        conflicts.OTHERWISE,
        lambda found: gettext("This fighter began the bout in another condition than the earlier bouts now give."),
        _("The bout stands as it was fought, and what it cost adds to the earlier wounds."),
    ),
]
