from django.utils.translation import gettext, ngettext
from django.utils.translation import gettext_lazy as _

from duels import conflicts, entries
from duels.rules.martial.tables import Wound
from duels.terms.ailments import ailment_words
from duels.terms.names import ENDINGS, STATS, WOUNDS
from duels.terms.sheets import change_words, style_words
from leagues.conflicts.kinds import ConflictKind
from leagues.rules.standings import Outcome
from ledger.models import Entry
from ledger.registry import Tone, Wording

_FOUGHT = {Outcome.WIN: _("Beat %(foe)s"), Outcome.LOSS: _("Lost to %(foe)s"), Outcome.DRAW: _("Drew with %(foe)s")}


def _entered(entry: Entry, other: str) -> str:
    sheet = entries.ENTERED.read(entry).sheet
    how = gettext("Entered, with a sheet typed in")
    if entry.dice:
        how = gettext("Entered, with characteristics rolled by the server")
    stats = ", ".join(f"{STATS[key]} {sheet.stats[key]}" for key in STATS if key in sheet.stats and key.isupper())
    return f"{how} · {style_words(sheet)} · {stats}"


def _changed(entry: Entry, other: str) -> str:
    change = entries.CHANGED.read(entry)
    return change_words(change.was, change.sheet)


def _fought(entry: Entry, other: str) -> str:
    result = entries.FOUGHT.read(entry)
    how = gettext("By a decider") if result.decider else ENDINGS[result.ending]
    return f"{_FOUGHT[result.outcome] % {'foe': other}} · {how}"


def _fever(entry: Entry, other: str) -> str:
    fever = entries.FEVER.read(entry)
    if fever.pending:
        return gettext("Wound fever, on a D20 of %(total)s or less: to be rolled") % {"total": fever.total}
    if fever.ailment:
        return ailment_words(fever.ailment)
    return gettext("No fever: it needed a D20 of %(total)s or less") % {"total": fever.total}


def _rests(entry: Entry, other: str) -> str:
    rest = entries.RESTS.read(entry)
    if rest.pending:
        return gettext("Has %(lost)s EV to heal, at 1D a night: to be rolled") % {"lost": rest.lost}
    words = ngettext("Heals %(lost)s EV in %(count)s night", "Heals %(lost)s EV in %(count)s nights", len(rest.nights))
    return words % {"lost": rest.lost, "count": len(rest.nights)}


def _hurt(entry: Entry, other: str) -> str:
    return gettext("Ends the bout with %(left)s EV of %(of)s") % dict(entries.HURT.read(entry))


def _bled(entry: Entry, other: str) -> str:
    return gettext("Bleeds down to %(left)s EV") % {"left": entries.BLED.read(entry).left}


def _wounded(entry: Entry, other: str) -> str:
    return str(WOUNDS[Wound(entries.WOUNDED.read(entry).level)])


def _ailing(entry: Entry, other: str) -> str:
    return ailment_words(entries.AILING.read(entry).ailment)


def _died(entry: Entry, other: str) -> str:
    return gettext("Bleeds to death") if entries.DIED.read(entry).bled else gettext("Dead")


def _fever_tone(entry: Entry) -> Tone:
    return Tone.BAD if entries.FEVER.read(entry).ailment else Tone.PLAIN


WORDINGS = [
    Wording(entries.ENTERED, _("Fighter entered"), words=_entered),
    Wording(entries.CHANGED, _("Sheet changed"), words=_changed),
    Wording(entries.FOUGHT, _("Bout"), words=_fought),
    Wording(entries.HURT, _("Life lost"), unit="EV", words=_hurt),
    Wording(entries.BLED, _("Bleeding"), _("A wound bleeds for one turn before it is bound."), "EV", _bled, Tone.BAD),
    Wording(entries.WOUNDED, _("Wound"), _("A wound heals one level a week."), words=_wounded, tone=Tone.BAD),
    Wording(entries.AILING, _("Critical hit"), words=_ailing, tone=Tone.BAD),
    Wording(entries.FEVER, _("Fever"), words=_fever, tone=_fever_tone),
    Wording(entries.RESTS, _("Healing"), words=_rests),
    Wording(entries.DIED, _("Death"), words=_died, tone=Tone.GRAVE),
]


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
