"""Who leads once the leader is lost."""

from collections.abc import Sequence
from dataclasses import dataclass

from warbands.rules.asking import Asker
from warbands.rules.band import Band
from warbands.rules.catalogue import Faction, Profile

MOST_CLAIMANTS, MOST_LD, MOST_XP = 20, 20, 1000  # At the rules desk.


@dataclass(frozen=True)
class Claimant:
    profile: Profile
    ld: int
    xp: int


def front_runners(faction: Faction, heroes: Sequence[Claimant]) -> list[int]:
    """List the indexes of the best claimants, whom neither Ld nor experience can split."""
    able = {
        index: (hero.ld, hero.xp)
        for index, hero in enumerate(heroes)
        if not hero.profile.never_leads and faction.heir in ("", hero.profile.key)
    }
    return [index for index, claim in able.items() if claim == max(able.values())]


def successor(ask: Asker, faction: Faction, heroes: Sequence[Claimant]) -> int | None:
    """Those who are level roll a D6 each, in roster order, until one is highest."""
    level = front_runners(faction, heroes)
    while len(level) > 1:
        rolls = {index: ask.roll("succession") for index in level}
        level = [index for index, roll in rolls.items() if roll == max(rolls.values())]
    return level[0] if level else None


@dataclass(frozen=True)
class Succession:
    leader: int | None
    collapses: bool
    may_learn_magic: bool


def outcome(ask: Asker, faction: Faction, heroes: Sequence[Claimant]) -> Succession:
    """Work out what follows the loss of the leader that this type of warband starts with."""
    leader = successor(ask, faction, heroes)
    return Succession(leader, leader is None and bool(faction.heir), leader is not None and bool(faction.leader.magic))


def claimants(band: Band) -> list[Claimant]:
    return [Claimant(hero.profile, hero.stats["Ld"], hero.record.xp) for hero in band.heroes]


def needs_commissioner(band: Band) -> bool:
    """No hero can take over, and yet the warband does not collapse."""
    return not (band.faction.heir or front_runners(band.faction, claimants(band)))
