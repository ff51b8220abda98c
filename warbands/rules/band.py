"""A warband as it stands: its warriors, their profiles, its size and its rating."""

from dataclasses import dataclass, replace
from enum import StrEnum

from warbands.rules.catalogue import STATS, Catalogue, Faction, Item, Profile, Spell
from warbands.rules.records import Coffers, Trait, WarriorRecord

FEWEST_WARRIORS, MOST_HEROES, GROUP_SIZE = 3, 6, 5
HERO_TRACK = (2, 4, 6, 8, 11, 14, 17, 20, 24, 28, 32, 36, 41, 46, 51, 57, 63, 69, 76, 83, 90)
HENCHMAN_TRACK = (2, 5, 9, 14)


class Absence(StrEnum):
    CAPTIVE = "captive"
    PIT = "pit"
    INJURED = "injured"
    UNPAID = "unpaid"
    OLD_WOUND = "old-wound"
    LEFT_OUT = "left-out"
    GONE = "gone"  # He is listed, but a correction has since taken him off the roster.
    OVERLOOKED = "overlooked"  # He was taken to be lost, or unable to fight, and a correction has since said otherwise.


@dataclass
class Fighter:
    """A hero, a henchman group or a hired sword."""

    id: int
    name: str
    profile: Profile
    record: WarriorRecord
    catalogue: Catalogue

    def __str__(self) -> str:
        return self.name

    @property
    def is_active(self) -> bool:
        return self.record.models > 0 and not self.record.fate

    @property
    def is_hero(self) -> bool:
        return self.record.is_hero

    @property
    def is_group(self) -> bool:
        return not (self.is_hero or self.profile.is_hired)

    @property
    def gains_xp(self) -> bool:
        return bool(self.profile.race)

    @property
    def trained(self) -> dict[str, int]:
        """Return his characteristics without mutations, which sit on top of the maxima."""
        changes = self.record.changes
        return {key: max(base + changes.get(key, 0), 0) for key, base in zip(STATS, self.profile.stats, strict=True)}

    @property
    def stats(self) -> dict[str, int]:
        grown = [self.catalogue.mutations[key].changes for key in self.record.mutations]
        changed = zip(STATS, self.profile.stats, strict=True)
        changes = [self.record.changes, *grown]
        return {key: max(base + sum(change.get(key, 0) for change in changes), 0) for key, base in changed}

    def may_raise(self, stat: str) -> bool:
        most = self.catalogue.maxima[self.profile.race][stat]
        most += self.record.traits.get(Trait.ARENA, 0) if stat == "WS" else 0
        return self.trained[stat] < most and not (self.is_group and self.record.changes.get(stat, 0) > 0)

    @property
    def gear(self) -> dict[str, int]:
        return {key: count for key, count in self.record.gear.items() if count > 0}

    @property
    def items(self) -> list[Item]:
        return [self.catalogue.items[key] for key, count in self.gear.items() for _copy in range(count)]

    @property
    def skills(self) -> list[str]:
        return list(dict.fromkeys([*self.profile.skills, *self.record.skills]))

    def knows(self, skill: str) -> bool:
        return skill in self.skills or any(item.grants == skill for item in self.items)

    @property
    def lists(self) -> list[str]:
        return list(dict.fromkeys([*self.profile.lists, *self.record.lists]))

    @property
    def traits(self) -> list[str]:
        return list(dict.fromkeys([*self.profile.traits, *self.record.traits]))

    @property
    def has_lost_an_eye(self) -> bool:
        return Trait.LEFT_EYE in self.record.traits or Trait.RIGHT_EYE in self.record.traits

    @property
    def magic(self) -> str:
        return self.record.magic or self.profile.magic

    def open_spells(self, family: str) -> list[Spell]:
        """List the spells of a family that he could learn, or lower the difficulty of."""
        spells = (spell for spell in self.catalogue.spells_of(family) if not spell.retired)
        return [spell for spell in spells if spell.difficulty or spell.key not in self.record.spells]

    @property
    def spells_due(self) -> int:
        due = max(self.profile.spells - sum(self.record.spells.values()), 0) if self.profile.magic else 0
        return due if due and self.open_spells(self.magic) else 0

    @property
    def track(self) -> tuple[int, ...]:
        return HERO_TRACK if self.is_hero else HENCHMAN_TRACK

    @property
    def advances_due(self) -> int:
        """This is below zero if experience has been taken back."""
        record = self.record
        return sum(record.start_xp < threshold <= record.xp for threshold in self.track) - record.advances

    @property
    def next_threshold(self) -> int | None:
        ahead = (threshold for threshold in self.track if threshold > self.record.xp)
        return next(ahead, None) if self.gains_xp else None

    def gain(self, xp: int) -> int:
        """Return how much of this experience he gets: a group stops at the end of its track."""
        room = max(HENCHMAN_TRACK[-1] - self.record.xp, 0) if self.is_group else xp
        return min(xp, room) if self.gains_xp else 0

    @property
    def rating(self) -> int:
        own = self.profile.rating or (20 if self.profile.is_large else 5)
        return (own + self.record.xp) * self.record.models

    @property
    def absence(self) -> Absence | None:
        record = self.record
        reasons = {
            Absence.CAPTIVE: record.captor,
            Absence.PIT: record.pits,
            Absence.INJURED: record.misses,
            Absence.UNPAID: record.owes,
        }
        return next((reason for reason, holds in reasons.items() if holds), None)

    @property
    def is_away(self) -> bool:
        return bool(self.record.captor or self.record.pits)

    @property
    def captivity(self) -> str:
        """Name his present captivity, to tell it from his earlier ones."""
        return f"{self.record.captor}.{self.record.tallies.get('captivities', 0)}"


@dataclass
class Band:
    id: int
    name: str
    faction: Faction
    coffers: Coffers
    ever: list[Fighter]  # In the order they joined, the departed included.
    catalogue: Catalogue

    def __str__(self) -> str:
        return self.name

    def under(self, catalogue: Catalogue) -> "Band":
        """Give the same warband, as another version of its league's catalogue has it."""
        faction = catalogue.factions[self.faction.key]
        ever = [replace(who, profile=faction.profile(who.profile.key), catalogue=catalogue) for who in self.ever]
        return replace(self, faction=faction, ever=ever, catalogue=catalogue)

    def fighter(self, pk: int) -> Fighter:
        return next(fighter for fighter in self.ever if fighter.id == pk)

    @property
    def roster(self) -> list[Fighter]:
        """List the leader, the other heroes, the groups, then the hired swords."""
        active = (fighter for fighter in self.ever if fighter.is_active)
        return sorted(active, key=lambda who: (not self.leads(who), not who.is_hero, who.profile.is_hired))

    @property
    def heroes(self) -> list[Fighter]:
        return [fighter for fighter in self.roster if fighter.is_hero]

    @property
    def groups(self) -> list[Fighter]:
        return [fighter for fighter in self.roster if fighter.is_group]

    @property
    def hired_swords(self) -> list[Fighter]:
        return [fighter for fighter in self.roster if fighter.profile.is_hired]

    @property
    def leader(self) -> Fighter | None:
        return next((fighter for fighter in self.roster if fighter.id == self.coffers.leader), None)

    def leads(self, fighter: Fighter) -> bool:
        return fighter.id == self.coffers.leader

    @property
    def size(self) -> int:
        return sum(fighter.record.models for fighter in self.roster if not fighter.profile.is_hired)

    @property
    def most(self) -> int:
        """Count the warriors that it has room for. A second cookbook adds nothing."""
        held = {*self.stash, *(key for fighter in self.roster for key in fighter.gear)}
        room = sum(fighter.profile.room for fighter in self.roster)
        room += sum(self.catalogue.items[key].room for key in held)
        return self.faction.most + room

    def count(self, profile: Profile) -> int:
        return sum(fighter.record.models for fighter in self.roster if fighter.profile is profile)

    def of_race(self, race: str) -> int:
        return sum(fighter.record.models for fighter in self.roster if fighter.profile.race == race)

    @property
    def stash(self) -> dict[str, int]:
        return {key: count for key, count in self.coffers.stash.items() if count > 0}

    @property
    def rating(self) -> int:
        return sum(fighter.rating for fighter in self.roster)

    def upkeep(self, fighter: Fighter) -> int:
        dearer = (price for race, price in fighter.profile.dearer.items() if self.of_race(race))
        return next(dearer, fighter.profile.upkeep)
