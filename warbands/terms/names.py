"""Mordheim's terms, in the reader's language."""

from collections.abc import Mapping

from django.utils.text import slugify
from django.utils.translation import gettext, ngettext, pgettext_lazy
from django.utils.translation import gettext_lazy as _

from leagues.utils.formatting import say, signed
from warbands.rules.asking import that_hold
from warbands.rules.band import Absence
from warbands.rules.battle import Scenario
from warbands.rules.catalogue import STATS, Catalogue
from warbands.rules.injuries import MISSES_A_BATTLE, Grudge, Injury, Wound
from warbands.rules.records import Boon, Fate, Trait

SCENARIOS = {
    Scenario.SKIRMISH: _("Skirmish"),
    Scenario.DEFEND_THE_FIND: _("Defend the Find"),
    Scenario.WYRDSTONE_HUNT: _("Wyrdstone Hunt"),
    Scenario.BREAKTHROUGH: _("Breakthrough"),
    Scenario.STREET_FIGHT: _("Street Fight"),
    Scenario.CHANCE_ENCOUNTER: _("Chance Encounter"),
    Scenario.HIDDEN_TREASURE: _("Hidden Treasure"),
    Scenario.OCCUPY: _("Occupy"),
    Scenario.SURPRISE_ATTACK: _("Surprise Attack"),
}
FEATS = {
    Scenario.WYRDSTONE_HUNT: _("Held a wyrdstone counter"),
    Scenario.BREAKTHROUGH: _("Broke through"),
    Scenario.STREET_FIGHT: _("First off the far edge"),
    Scenario.HIDDEN_TREASURE: _("Found the chest"),
}
ABSENCES = {
    Absence.CAPTIVE: _("held captive"),
    Absence.PIT: _("in the pits"),
    Absence.INJURED: _("recovering"),
    Absence.UNPAID: _("upkeep unpaid"),
    Absence.OLD_WOUND: _("old battle wound"),
    Absence.LEFT_OUT: _("left out"),
    Absence.GONE: _("no longer on the roster"),
    Absence.OVERLOOKED: _("wrongly thought unable to fight"),
}
INJURIES = {
    Injury.DEAD: _("Dead"),
    Injury.MULTIPLE: _("Multiple injuries"),
    Injury.LEG_WOUND: _("Leg wound"),
    Injury.ARM_WOUND: _("Arm wound"),
    Injury.MADNESS: _("Madness"),
    Injury.SMASHED_LEG: _("Smashed leg"),
    Injury.CHEST_WOUND: _("Chest wound"),
    Injury.BLINDED: _("Blinded in one eye"),
    Injury.OLD_BATTLE_WOUND: _("Old battle wound"),
    Injury.NERVOUS_CONDITION: _("Nervous condition"),
    Injury.HAND_INJURY: _("Hand injury"),
    Injury.DEEP_WOUND: _("Deep wound"),
    Injury.ROBBED: _("Robbed"),
    Injury.FULL_RECOVERY: _("Full recovery"),
    Injury.BITTER_ENMITY: _("Bitter enmity"),
    Injury.CAPTURED: _("Captured"),
    Injury.HARDENED: _("Hardened"),
    Injury.HORRIBLE_SCARS: _("Horrible scars"),
    Injury.SOLD_TO_THE_PITS: _("Sold to the pits"),
    Injury.SURVIVES: _("Survives against the odds"),
}
TRAITS: Mapping[str, object] = {
    Trait.ONE_ARM: _("One arm: one-handed weapons only"),
    Trait.STUPIDITY: _("Stupidity"),
    Trait.FRENZY: _("Frenzy"),
    Trait.NO_RUNNING: _("Cannot run, but may charge"),
    Trait.LEFT_EYE: _("Left eye lost"),
    Trait.RIGHT_EYE: _("Right eye lost"),
    Trait.OLD_WOUND: _("Old battle wound: sits a battle out on a 1"),
    Trait.HARDENED: _("Immune to fear"),
    Trait.FEAR: _("Causes fear"),
    Trait.NO_PSYCHOLOGY: _("Immune to psychology"),
    Trait.ARENA: _("+1 to his WS maximum"),
    "hates:pit": _("Hates Pit Fighters"),
}
FURTHER: Mapping[str, object] = {
    **TRAITS,
    MISSES_A_BATTLE: _("Misses the next battle"),
    Grudge.CULPRIT: _("Hates the hero who did it"),
    Grudge.LEADER: _("Hates the enemy leader"),
    Grudge.WARBAND: _("Hates that warband"),
    Grudge.FACTION: _("Hates all warbands of its type"),
}
FATES: Mapping[str, object] = {
    Fate.DEAD: _("Dead"),
    Fate.RETIRED: _("Blind, and retired"),
    Fate.SOLD: _("Sold as a slave"),
    Fate.RAISED: _("Killed, and raised as a Zombie"),
    Fate.SACRIFICED: _("Sacrificed"),
    Fate.DISMISSED: pgettext_lazy("warrior", "Dismissed"),
    Fate.UNPAID: _("Left, unpaid"),
    Fate.PROMOTED: _("One of them became a hero"),
    Fate.REFUNDED: _("Sent back before the first battle"),
    "eaten": _("One of them was fed to the Troll"),
    "": _("None of them is left"),
}
ENDINGS = {"collapsed": _("Collapsed, with no Necromancer to hold it together"), "disbanded": _("Disbanded")}
BOONS: Mapping[str, object] = {
    Boon.STRAGGLER: _("At the next exploration, rolls one more die and drops one"),
    Boon.EXTRA_DIE: _("One more die at the next exploration"),
    Boon.ENTRANCE: _("May re-roll one die at every exploration"),
    Boon.FAVOUR: _("Its next hired sword comes free"),
    Boon.RECRUIT: _("A freed prisoner will join a human group for the price of his equipment"),
    Boon.INFILTRATE: _("Up to 3 warriors may infiltrate in the next battle"),
    Boon.HATED: _("Hated in its next battle against Sisters of Sigmar or Witch Hunters"),
    Boon.BLESSED: _("One weapon is blessed"),
    Boon.MOURNING: _("May hire a new Vampire after its next battle"),
}
BOONS_SPENT_IN_BATTLE: Mapping[str, object] = {
    Boon.INFILTRATE: _("Had its chance to infiltrate"),
    Boon.HATED: _("Was hated by its enemy"),
    Boon.MOURNING: _("A battle without its Vampire"),
}


def dotted(*parts: object) -> str:
    """Join the parts that are not empty, false or None."""
    return " · ".join(str(part) for part in parts if part)


def times(name: str, count: int) -> str:
    return f"{name} × {count}" if count > 1 else name


def trait_words(catalogue: Catalogue, trait: str, hated: str = "") -> str:
    """`hated` names the warrior or the warband that a hatred is for."""
    if trait in TRAITS:
        return str(TRAITS[trait])
    if trait.startswith("hates:faction:"):
        faction = catalogue.factions[trait.split(":")[2]]
        return gettext("Hates all warbands of this type: %(type)s") % {"type": say(faction.name)}
    return gettext("Hates %(name)s") % {"name": hated}


def item_words(catalogue: Catalogue, counts: Mapping[str, int]) -> str:
    named = [(say(catalogue.items[key].name), abs(count)) for key, count in counts.items()]
    named.sort(key=lambda pair: slugify(pair[0]))
    return ", ".join(times(name, count) for name, count in named)


def change_words(changes: Mapping[str, int]) -> list[str]:
    return [f"{say(STATS[stat])}\N{NO-BREAK SPACE}{signed(changes[stat])}" for stat in STATS if stat in changes]


def misses_words(count: int) -> str:
    return str(ngettext("Misses %(count)s battle", "Misses %(count)s battles", count) % {"count": count})


def gold_words(gold: int) -> str:
    return gettext("%(gold)s gc") % {"gold": gold}


def wound_words(wound: Wound) -> str:
    further = [
        *change_words({wound.loses: -1} if wound.loses else {}),
        *(str(FURTHER[mark]) for mark in (wound.trait, wound.grudge) if mark and mark != Trait.OLD_WOUND),
        *that_hold({misses_words(wound.misses): wound.misses, str(FATES[Fate.RETIRED]): wound.retires}),
    ]
    return f"{INJURIES[wound.injury]} ({', '.join(further)})" if further else str(INJURIES[wound.injury])
