"""How a fighter's entries read."""

from collections.abc import Callable, Mapping
from typing import Any

from django.utils.translation import gettext, ngettext
from django.utils.translation import gettext_lazy as _

from duels import record
from duels.models import Fighter
from duels.record import AILMENT, SHEET
from duels.rules.martial.tables import Wound
from duels.wording.ailments import ailment_words
from duels.wording.names import DICE, ENDINGS, STATS, WOUNDS
from duels.wording.sheets import change_words, style_words
from leagues.addresses import address
from leagues.rules.standings import Outcome
from ledger.models import Entry
from ledger.registry import Kind, SubjectType, Tone, questions, register_kinds, register_subject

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
            key=record.FIGHTER,
            model=Fighter,
            rows=lambda league_id: Fighter.objects.filter(league=league_id),
            tally=record.tally,
            link=lambda row, slug: address("fighter", slug, row.pk),
        )
    )
    changes = _of(lambda data: change_words(SHEET.validate_python(data["was"]), SHEET.validate_python(data["sheet"])))
    register_kinds(
        Kind(record.ENTERED, _("Fighter entered"), words=_entered),
        Kind(record.CHANGED, _("Sheet changed"), words=changes),
        Kind(record.FOUGHT, _("Bout"), words=_fought),
        Kind(
            record.HURT,
            _("Life lost"),
            unit="EV",
            words=_of(lambda data: gettext("Ends the bout with %(left)s EV of %(of)s") % data),
        ),
        Kind(
            record.BLED,
            _("Bleeding"),
            _("A wound bleeds for one turn before it is bound."),
            unit="EV",
            words=_of(lambda data: gettext("Bleeds down to %(left)s EV") % data),
            tone=Tone.BAD,
        ),
        Kind(
            record.WOUNDED,
            _("Wound"),
            _("A wound heals one level a week."),
            words=_of(lambda data: WOUNDS[Wound(data["level"])]),
            tone=Tone.BAD,
        ),
        Kind(
            record.AILING,
            _("Critical hit"),
            words=_of(lambda data: ailment_words(AILMENT.validate_python(data["ailment"]))),
            tone=Tone.BAD,
        ),
        Kind(
            record.FEVER,
            _("Fever"),
            words=_of(_fever),
            tone=lambda entry: Tone.BAD if "ailment" in entry.data else Tone.PLAIN,
        ),
        Kind(record.RESTS, _("Healing"), words=_of(_rests)),
        Kind(
            record.DIED,
            _("Death"),
            words=_of(lambda data: gettext("Bleeds to death") if data["bled"] else gettext("Dead")),
            tone=Tone.GRAVE,
        ),
    )
