"""The entries about warbands and warriors, in words: a headline, then what the entry's data changes."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass
from typing import Any, TypeVar

from django.utils.translation import gettext, ngettext
from django.utils.translation import gettext_lazy as _

from leagues.rules.standings import Outcome
from leagues.utils.formatting import say, signed
from ledger.kinds import Kind
from ledger.models import Entry
from ledger.registry import Tone, Wording
from warbands.entries import kinds, payloads
from warbands.models import Warband, Warrior
from warbands.rules.band import Absence
from warbands.rules.battle import XpReason
from warbands.rules.catalogue import Catalogue
from warbands.rules.injuries import Injury
from warbands.rules.records import Fate, Trait
from warbands.terms import names
from warbands.terms.names import dotted, times

C = TypeVar("C", bound=payloads.WarbandChange | payloads.WarriorChange)

_EARNED: Mapping[str, object] = {
    XpReason.SURVIVED: _("Came through the battle"),
    XpReason.LED: _("Led the warband to victory"),
    XpReason.PUT_OUT: _("Put %(other)s out of action"),
    XpReason.OBJECTIVE: _("Met the scenario’s objective"),
    XpReason.UNDERDOG: _("Fought as the underdog"),
    "sacrifice": _("Sacrificed %(other)s"),
}
_FOUGHT = {
    Outcome.WIN: _("Won, with a rating of %(rating)s"),
    Outcome.DRAW: _("Drew, with a rating of %(rating)s"),
    Outcome.LOSS: _("Lost, with a rating of %(rating)s"),
}
_FREED = {
    "ransom": _("Ransomed from %(other)s"),
    "exchange": _("Exchanged with a captive of %(other)s"),
    "escape": _("Walked free when %(other)s came to its end"),
}
_HARMLESS = (Injury.FULL_RECOVERY, Injury.HARDENED, Injury.HORRIBLE_SCARS, Injury.SURVIVES)


@dataclass(frozen=True)
class _Telling:
    """What a headline draws on besides the payload."""

    other: str  # The name of whom the entry mentions.
    catalogue: Catalogue


def _moves(catalogue: Catalogue, counts: Mapping[str, int], gained: str, lost: str) -> Iterator[str]:
    for words, sign in ((gained, 1), (lost, -1)):
        if some := {key: count for key, count in counts.items() if count * sign > 0}:
            yield words % {"items": names.item_words(catalogue, some)}


def _warrior_changes(catalogue: Catalogue, change: payloads.WarriorChange, other: str) -> Iterator[str]:
    yield from names.change_words(change.changes)
    yield from (say(catalogue.skills[key].name) for key in sorted(change.skills))
    yield from (say(catalogue.spells[key].name) for key in sorted(change.spells))
    yield from (say(catalogue.mutations[key].name) for key in sorted(change.mutations))
    for key in sorted(change.lists):
        yield gettext("Skill list: %(name)s") % {"name": say(catalogue.skill_lists[key].name)}
    yield from (names.trait_words(catalogue, key, other) for key in sorted(change.traits) if key != Trait.OLD_WOUND)
    if (misses := max(change.out_for or 0, change.more_absence or 0)) > 0:
        yield names.misses_words(misses)
    yield from _moves(catalogue, change.gear, gettext("Takes up: %(items)s"), gettext("Parts with: %(items)s"))


def _warband_changes(catalogue: Catalogue, change: payloads.WarbandChange, gold: int) -> Iterator[str]:
    if isinstance(change, payloads.BattleFought) and (gold or change.shards):
        yield gettext("Carried off the field")
    if shards := change.shards:
        yield ngettext("%(count)s shard", "%(count)s shards", abs(shards)) % {"count": signed(shards)}
    yield from _moves(catalogue, change.stash, gettext("To the stash: %(items)s"), gettext("From the stash: %(items)s"))
    yield from (str(names.BOONS[key]) for key, count in sorted(change.boons.items()) if count > 0)


def _founded(founding: payloads.Founding, telling: _Telling) -> str:
    return say(telling.catalogue.factions[founding.faction].name)


def _fought(battle: payloads.BattleFought, telling: _Telling) -> str:
    words = next(words for outcome, words in _FOUGHT.items() if outcome.value in battle.tallies)
    spent = (names.BOONS_SPENT_IN_BATTLE[key] for key in sorted(battle.boons))
    return dotted(words % {"rating": battle.rating}, *spent)


def _absent(absence: payloads.Explained, telling: _Telling) -> str:
    missed = gettext("Missed the battle: %(why)s") % {"why": names.ABSENCES[Absence(absence.why)]}
    also_heals = absence.more_absence and absence.why != Absence.INJURED
    return dotted(missed, also_heals and gettext("It counts towards his recovery"))


def _fell(fall: payloads.OutOfAction, telling: _Telling) -> str:
    fell = gettext("Put out of action by %(other)s") if telling.other else gettext("Out of action, by no enemy’s hand")
    lost = gettext("One of them is lost for good") if fall.models else gettext("Lost for good")
    return dotted(fell % {"other": telling.other}, fall.died and lost, fall.recovered and gettext("Recovers"))


def _injured(result: payloads.SeriousInjury, telling: _Telling) -> object:
    if result.injury == Injury.CAPTURED:
        return gettext("Captured by %(other)s") % {"other": telling.other}
    return names.FATES[Fate.RETIRED] if result.fate == Fate.RETIRED else names.INJURIES[Injury(result.injury)]


def _explored(exploration: payloads.Exploration, telling: _Telling) -> str:
    said = gettext("Explored, and kept %(dice)s") % {"dice": ", ".join(map(str, exploration.kept)) or "–"}
    return dotted(said, exploration.location and say(telling.catalogue.locations[exploration.location].name))


def _ventured(venture: payloads.Venture, telling: _Telling) -> str:
    return dotted(say(telling.catalogue.locations[venture.location].name), venture.died and _("Dead"))


def _searched(search: payloads.ItemSearch, telling: _Telling) -> str:
    if search.stash:
        return gettext("%(other)s found a rare item") % {"other": telling.other}
    named = {"other": telling.other, "item": say(telling.catalogue.items[search.sought].name)}
    if search.was_found:
        return gettext("%(other)s found this, and left it: %(item)s") % named
    return gettext("%(other)s looked in vain for this: %(item)s") % named


def _talent(change: payloads.WarriorChange, telling: _Telling) -> str:
    if telling.other:
        return gettext("The lad’s got talent: %(other)s becomes a hero") % {"other": telling.other}
    return gettext("One of them showed talent, and the Boss did away with him")


def _joined(start: payloads.WarriorChange, telling: _Telling) -> str:
    if telling.other:
        return gettext("Rose from the ranks of %(other)s") % {"other": telling.other}
    return times(gettext("Joined the warband"), start.models or 0)


def _left(parting: payloads.Parting, telling: _Telling) -> str:
    how = names.FATES[parting.how or parting.fate or ""]
    return dotted(times(str(how), -(parting.models or 0)), parting.held_by and telling.other)


def _tone(entry: Entry) -> Tone:
    if entry.subject_type == kinds.WARBAND:
        return Tone.GRAVE if entry.kind == kinds.ENDED else Tone.PLAIN
    change = payloads.WarriorChange.of(entry)
    if change.died or change.fate in (Fate.RETIRED, Fate.SOLD):
        return Tone.GRAVE
    if entry.kind != kinds.INJURED or (injury := kinds.INJURED.read(entry).injury) in _HARMLESS:
        return Tone.PLAIN
    return Tone.PERIL if injury in (Injury.CAPTURED, Injury.SOLD_TO_THE_PITS) else Tone.BAD


def _wording(kind: Kind[C], label: Any, headline: Callable[[C, _Telling], object] | None = None) -> Wording:
    """A headline is given the payload. Without a headline, the label serves."""

    def words(entry: Entry, subject: Warband | Warrior, other: str) -> str:
        catalogue = (subject.warband if isinstance(subject, Warrior) else subject).catalogue
        change = kind.read(entry)
        said = headline(change, _Telling(other, catalogue)) if headline else label
        if isinstance(change, payloads.WarbandChange):
            return dotted(said, *_warband_changes(catalogue, change, entry.amount))
        return dotted(said, *_warrior_changes(catalogue, change, other))

    unit = _("gc") if issubclass(kind.payload, payloads.WarbandChange) else _("XP")
    return Wording(kind, label, unit=unit, words_about=words, tone=_tone, hides_zero=True)


def _trade(kind: Kind[payloads.Trade], label: Any) -> Wording:
    def headline(trade: payloads.Trade, telling: _Telling) -> str:
        items = names.item_words(telling.catalogue, trade.items)
        return dotted(label, telling.other and items, times(telling.other, trade.count))

    return _wording(kind, label, headline)


def _naming(words: Any) -> Callable[[payloads.Change, _Telling], object]:
    return lambda change, telling: words % {"other": telling.other}


_OLD_WOUND = {True: _("His old wound kept him out"), False: _("His old wound let him fight")}
_CHARGE = {True: _("In the pits, he charges"), False: _("In the pits, the Pit Fighter charges")}
_PIT = {True: _("Beat the Pit Fighter"), False: _("Lost to the Pit Fighter")}
_VETERANS = _("Veterans are for hire, with %(pool)s XP among them")

WORDINGS = [
    _wording(kinds.FOUNDED, _("Founding"), _founded),
    _wording(kinds.IMPORTED, _("Opening balance")),
    _trade(kinds.RECRUITED, _("Recruitment")),
    _trade(kinds.REFUNDED, _("Refund")),
    _trade(kinds.BOUGHT, _("Purchase")),
    _wording(kinds.SOLD, _("Sale")),
    _wording(kinds.STASHED, _("Stash"), lambda change, telling: telling.other),
    _wording(kinds.FOUGHT, _("Battle"), _fought),
    _wording(kinds.LED, _("New leader"), _naming(_("%(other)s is the leader"))),
    _wording(kinds.UNLED, _("New leader"), lambda change, telling: dotted(_("New leader"), _("To be rolled"))),
    _wording(kinds.ENDED, _("End of the warband"), lambda change, telling: names.ENDINGS[change.ended or ""]),
    _wording(kinds.PURSE, _("Purse from the pits"), _naming(_("The purse that %(other)s won in the pits"))),
    _wording(kinds.RANSOM, _("Ransom"), _naming(_("Ransom of %(other)s"))),
    _wording(
        kinds.SPOILS, _("A captive’s fate"), lambda spoils, telling: f"{telling.other} · {names.FATES[spoils.how]}"
    ),
    _wording(kinds.EXPLORED, _("Exploration"), _explored),
    _wording(kinds.WYRDSTONE, _("Sale of wyrdstone")),
    _trade(kinds.UPKEEP, _("Upkeep")),
    _wording(kinds.VETERANS, _("Veterans"), lambda veterans, telling: _VETERANS % {"pool": veterans.pool}),
    _wording(kinds.SEARCHED, _("Search for a rare item"), _searched),
    _wording(kinds.BARGAINED, _("Bargain")),
    _wording(kinds.NOTED, _("Entered with a note")),
    _wording(kinds.JOINED, _("Joined the warband"), _joined),
    _wording(kinds.REINFORCED, _("One more joined the group")),
    _wording(kinds.EQUIPPED, _("Change of equipment"), lambda change, telling: ""),
    _wording(kinds.ABSENT, _("Absence"), _absent),
    _wording(kinds.OLD_WOUND, _("Old battle wound"), lambda wound, telling: _OLD_WOUND[wound.sat_out]),
    _wording(kinds.FELL, _("Out of action"), _fell),
    _wording(kinds.INJURED, _("Serious injury"), _injured),
    _wording(kinds.UNROLLED, _("To be rolled"), lambda fall, telling: dotted(_fell(fall, telling), _("To be rolled"))),
    _wording(kinds.CHARGE, _("Who charges"), lambda charge, telling: _CHARGE[charge.charges]),
    _wording(kinds.PIT, _("Pit fight"), lambda fight, telling: _PIT[fight.won]),
    _wording(kinds.FREED, _("Release"), lambda release, telling: _FREED[release.how] % {"other": telling.other}),
    _wording(kinds.LEFT, _("Departure"), _left),
    _wording(kinds.LEADS, _("Succession"), _naming(_("Took over as leader from %(other)s"))),
    _wording(
        kinds.EARNED, _("Experience"), lambda earned, telling: str(_EARNED[earned.why]) % {"other": telling.other}
    ),
    _wording(kinds.ADVANCED, _("Advance")),
    _wording(kinds.LEARNT, _("Starting spell or prayer")),
    _wording(kinds.TALENT, _("The lad’s got talent"), _talent),
    _wording(kinds.PAID, _("Upkeep settled")),
    _wording(kinds.VENTURED, _("While exploring"), _ventured),
    _wording(kinds.ADJUSTED, _("Entered with a note")),
]
