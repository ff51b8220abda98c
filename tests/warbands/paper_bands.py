"""Warbands in memory, and dice and choices for the rules to ask for."""

from ledger.dice import ListedDice
from warbands.rules.asking import Asker
from warbands.rules.band import Band, Fighter
from warbands.rules.catalogue import packaged
from warbands.rules.records import Coffers, WarriorRecord


def band(faction, *members, catalogue=None, **coffers):
    """Each member is a type, or a type and its record. The first leads."""
    catalogue = catalogue or packaged()
    fighters = []
    for pk, member in enumerate(members, 1):
        key, record = (member, {}) if isinstance(member, str) else member
        profile = catalogue.factions[faction].profile(key)
        start = {"models": 1, "is_hero": profile.is_hero, "xp": profile.xp, "start_xp": profile.xp}
        fighters.append(Fighter(pk, key, profile, WarriorRecord(**start | record), catalogue))
    return Band(1, faction, catalogue.factions[faction], Coffers(**{"leader": 1} | coffers), fighters, catalogue)


def asked(rule, *dice, **answers):
    """Runs a rule, which has to use exactly these dice. `stat_1` answers the question "stat-1"."""
    listed = ListedDice(dice)
    result = rule(Asker(listed, {"-".join(name.rsplit("_", 1)): value for name, value in answers.items()}))
    assert listed.values == list(dice)
    return result
