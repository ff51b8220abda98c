"""The entries about warbands and warriors, in words: a headline, then what the entry's data changes."""

from collections.abc import Callable, Iterator, Mapping
from typing import Any

from django.utils.translation import gettext, ngettext
from django.utils.translation import gettext_lazy as _

from leagues.rules.standings import Outcome
from leagues.utils.formatting import say, signed
from ledger.models import Entry
from ledger.registry import Tone, Wording, questions, register_wordings
from warbands.display.prompts import DICE
from warbands.entries import kinds
from warbands.rules.band import Absence
from warbands.rules.battle import Reason
from warbands.rules.catalogue import FACTIONS, ITEMS, MUTATIONS, SKILL_LISTS, SKILLS, SPELLS
from warbands.rules.injuries import Injury
from warbands.rules.locations import LOCATIONS
from warbands.rules.records import Fate, Trait
from warbands.terms.names import (
    ABSENCES,
    BOONS,
    BOONS_SPENT_IN_BATTLE,
    ENDINGS,
    FATES,
    INJURIES,
    change_words,
    item_words,
    misses_words,
    trait_words,
)

Data = Mapping[str, Any]
Headline = Callable[[Data, str], object]

_EARNED: Mapping[str, object] = {
    Reason.SURVIVED: _("Came through the battle"),
    Reason.LED: _("Led the warband to victory"),
    Reason.PUT_OUT: _("Put %(other)s out of action"),
    Reason.OBJECTIVE: _("Met the scenario’s objective"),
    Reason.UNDERDOG: _("Fought as the underdog"),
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


def _moves(counts: Mapping[str, int], gained: str, lost: str) -> Iterator[str]:
    for words, sign in ((gained, 1), (lost, -1)):
        if some := {key: count for key, count in counts.items() if count * sign > 0}:
            yield words % {"items": item_words(some)}


def _changes(data: Data, other: str) -> Iterator[str]:
    yield from change_words(data.get("changes", {}))
    for name, catalogue in (("skills", SKILLS), ("spells", SPELLS), ("mutations", MUTATIONS)):
        yield from (say(catalogue[key].name) for key in sorted(data.get(name, ())))
    for key in sorted(data.get("lists", ())):
        yield gettext("Skill list: %(name)s") % {"name": say(SKILL_LISTS[key])}
    yield from (trait_words(key, other) for key in sorted(data.get("traits", ())) if key != Trait.OLD_WOUND)
    if (misses := max(data.get("out_for", 0), data.get("more_absence", 0))) > 0:
        yield misses_words(misses)
    yield from _moves(data.get("gear", {}), gettext("Takes up: %(items)s"), gettext("Parts with: %(items)s"))
    if shards := data.get("shards"):
        yield ngettext("%(count)s shard", "%(count)s shards", abs(shards)) % {"count": signed(shards)}
    yield from _moves(data.get("stash", {}), gettext("To the stash: %(items)s"), gettext("From the stash: %(items)s"))
    yield from (str(BOONS[key]) for key, count in sorted(data.get("boons", {}).items()) if count > 0)


def _fought(data: Data, other: str) -> str:
    words = next(words for outcome, words in _FOUGHT.items() if outcome.value in data["tallies"])
    spent = (str(BOONS_SPENT_IN_BATTLE[key]) for key in sorted(data.get("boons", ())))
    return " · ".join([words % data, *spent])


def _absent(data: Data, other: str) -> str:
    missed = gettext("Missed the battle: %(why)s") % {"why": ABSENCES[data["why"]]}
    also_heals = "more_absence" in data and data["why"] != Absence.INJURED
    return " · ".join([missed, *[gettext("It counts towards his recovery")] * also_heals])


def _fell(data: Data, other: str) -> str:
    fell = gettext("Put out of action by %(other)s") if other else gettext("Out of action, by no enemy’s hand")
    lost = gettext("One of them is lost for good") if "models" in data else gettext("Lost for good")
    outcome = [lost] * ("died" in data) + [gettext("Recovers")] * ("recovered" in data)
    return " · ".join([fell % {"other": other}, *outcome])


def _injured(data: Data, other: str) -> object:
    if data["injury"] == Injury.CAPTURED:
        return gettext("Captured by %(other)s") % {"other": other}
    return FATES[Fate.RETIRED] if data.get("fate") == Fate.RETIRED else INJURIES[data["injury"]]


def _explored(data: Data, other: str) -> str:
    said = [gettext("Explored, and kept %(dice)s") % {"dice": ", ".join(map(str, data["kept"])) or "–"}]
    return " · ".join([*said, say(LOCATIONS[data["location"]])] if "location" in data else said)


def _searched(data: Data, other: str) -> str:
    if "stash" in data:
        return gettext("%(other)s found a rare item") % {"other": other}
    words = (
        gettext("%(other)s found this, and left it: %(item)s")
        if data["was_found"]
        else gettext("%(other)s looked in vain for this: %(item)s")
    )
    return words % {"other": other, "item": say(ITEMS[data["sought"]].name)}


def _counted(words: object) -> Headline:
    """For an entry about so many models, or about items."""

    def headline(data: Data, other: str) -> str:
        what = other + f" × {data['count']}" * (data.get("count", 1) > 1) if "count" in data else other
        return " · ".join(filter(None, [str(words), item_words(data.get("items", {})) if what else "", what]))

    return headline


def _say(words: object) -> Headline:
    return lambda data, other: str(words) % {"other": other, **data}


def _pick(key: str, words: Mapping[Any, object]) -> Headline:
    return lambda data, other: str(words[data[key]]) % {"other": other}


def _talent(data: Data, other: str) -> str:
    if other:
        return gettext("The lad’s got talent: %(other)s becomes a hero") % {"other": other}
    return gettext("One of them showed talent, and the Boss did away with him")


def _joined(data: Data, other: str) -> str:
    if other:
        return gettext("Rose from the ranks of %(other)s") % {"other": other}
    return gettext("Joined the warband") + (f" × {data['models']}" if data["models"] > 1 else "")


def _left(data: Data, other: str) -> str:
    is_captive = data.get("held_by") and other
    count = f" × {-data['models']}" if data.get("models", 0) < -1 else ""
    return f"{FATES[data.get('how', data.get('fate'))]}{count}" + (f" · {other}" if is_captive else "")


_OF_WARBANDS: dict[str, tuple[object, Headline | None]] = {
    kinds.FOUNDED: (_("Founding"), lambda data, other: say(FACTIONS[data["faction"]].name)),
    kinds.IMPORTED: (_("Opening balance"), None),
    kinds.RECRUITED: (_("Recruitment"), _counted(_("Recruitment"))),
    kinds.REFUNDED: (_("Refund"), _counted(_("Refund"))),
    kinds.BOUGHT: (_("Purchase"), _counted(_("Purchase"))),
    kinds.SOLD: (_("Sale"), None),
    kinds.STASHED: (_("Stash"), lambda data, other: other),
    kinds.FOUGHT: (_("Battle"), _fought),
    kinds.LED: (_("New leader"), _say(_("%(other)s is the leader"))),
    kinds.UNLED: (_("New leader"), lambda data, other: " · ".join([gettext("New leader"), gettext("To be rolled")])),
    kinds.ENDED: (_("End of the warband"), _pick("ended", ENDINGS)),
    kinds.PURSE: (_("Purse from the pits"), _say(_("The purse that %(other)s won in the pits"))),
    kinds.RANSOM: (_("Ransom"), _say(_("Ransom of %(other)s"))),
    kinds.SPOILS: (_("A captive’s fate"), lambda data, other: f"{other} · {FATES[data['how']]}"),
    kinds.EXPLORED: (_("Exploration"), _explored),
    kinds.WYRDSTONE: (_("Sale of wyrdstone"), None),
    kinds.UPKEEP: (_("Upkeep"), _counted(_("Upkeep"))),
    kinds.VETERANS: (_("Veterans"), _say(_("Veterans are for hire, with %(pool)s XP among them"))),
    kinds.SEARCHED: (_("Search for a rare item"), _searched),
    kinds.BARGAINED: (_("Bargain"), None),
    kinds.NOTED: (_("Entered with a note"), None),
}
_OF_WARRIORS: dict[str, tuple[object, Headline | None]] = {
    kinds.JOINED: (_("Joined the warband"), _joined),
    kinds.REINFORCED: (_("One more joined the group"), None),
    kinds.EQUIPPED: (_("Change of equipment"), lambda data, other: ""),
    kinds.ABSENT: (_("Absence"), _absent),
    kinds.OLD_WOUND: (
        _("Old battle wound"),
        _pick("sat_out", {True: _("His old wound kept him out"), False: _("His old wound let him fight")}),
    ),
    kinds.FELL: (_("Out of action"), _fell),
    kinds.INJURED: (_("Serious injury"), _injured),
    kinds.UNROLLED: (
        _("To be rolled"),
        lambda data, other: " · ".join([_fell(data, other), gettext("To be rolled")]),
    ),
    kinds.CHARGE: (
        _("Who charges"),
        _pick("charges", {True: _("In the pits, he charges"), False: _("In the pits, the Pit Fighter charges")}),
    ),
    kinds.PIT: (_("Pit fight"), _pick("won", {True: _("Beat the Pit Fighter"), False: _("Lost to the Pit Fighter")})),
    kinds.FREED: (_("Release"), _pick("how", _FREED)),
    kinds.LEFT: (_("Departure"), _left),
    kinds.LEADS: (_("Succession"), _say(_("Took over as leader from %(other)s"))),
    kinds.EARNED: (_("Experience"), _pick("why", _EARNED)),
    kinds.ADVANCED: (_("Advance"), None),
    kinds.LEARNT: (_("Starting spell or prayer"), None),
    kinds.TALENT: (_("The lad’s got talent"), _talent),
    kinds.PAID: (_("Upkeep settled"), None),
    kinds.VENTURED: (
        _("While exploring"),
        lambda data, other: " · ".join([say(LOCATIONS[data["location"]]), *[gettext("Dead")] * ("died" in data)]),
    ),
    kinds.ADJUSTED: (_("Entered with a note"), None),
}


def _tone(entry: Entry) -> Tone:
    data = entry.data
    if "died" in data or "ended" in data or data.get("fate") in (Fate.RETIRED, Fate.SOLD):
        return Tone.GRAVE
    if entry.kind != kinds.INJURED or data["injury"] in _HARMLESS:
        return Tone.PLAIN
    return Tone.PERIL if data["injury"] in (Injury.CAPTURED, Injury.SOLD_TO_THE_PITS) else Tone.BAD


def _kind(key: str, label: Any, headline: Headline | None, unit: Any) -> Wording:
    def words(entry: Entry, other: str) -> str:
        said = [str(headline(entry.data, other) if headline else label)]
        if key == kinds.FOUGHT and (entry.amount or entry.data.get("shards")):
            said.append(gettext("Carried off the field"))
        return " · ".join(filter(None, [*said, *_changes(entry.data, other)]))

    return Wording(key, label, unit=unit, words=words, tone=_tone, hides_zero=True)


def register() -> None:
    questions.update(DICE)
    for table, unit in ((_OF_WARBANDS, _("gc")), (_OF_WARRIORS, _("XP"))):
        register_wordings(*(_kind(key, label, headline, unit) for key, (label, headline) in table.items()))
