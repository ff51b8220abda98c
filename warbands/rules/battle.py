"""A battle as its report holds it, and the experience that it gives. These are stored formats."""

from bisect import bisect_left
from collections.abc import Container, Iterator, Mapping
from dataclasses import dataclass, field
from enum import StrEnum
from typing import Annotated

from pydantic import BeforeValidator, PlainSerializer

from warbands.rules.band import Absence, Band

UNDERDOG_GAPS = (50, 75, 100, 150, 300)  # The widest gap that earns 0, 1, 2…
MOST_EVENTS = 400

# Answers are stored as pairs: they are told in order, and PostgreSQL does not keep the order of an object's keys.
_AS_PAIRS = PlainSerializer(lambda answers: list(answers.items()))


class Scenario(StrEnum):
    SKIRMISH = "skirmish"
    DEFEND_THE_FIND = "defend-the-find"
    WYRDSTONE_HUNT = "wyrdstone-hunt"
    BREAKTHROUGH = "breakthrough"
    STREET_FIGHT = "street-fight"
    CHANCE_ENCOUNTER = "chance-encounter"
    HIDDEN_TREASURE = "hidden-treasure"
    OCCUPY = "occupy"
    SURPRISE_ATTACK = "surprise-attack"


@dataclass(frozen=True)
class Objective:
    xp: int
    for_one_hero: bool = False
    repeats: bool = False  # For one warrior.


OBJECTIVES = {
    Scenario.WYRDSTONE_HUNT: Objective(1, repeats=True),
    Scenario.BREAKTHROUGH: Objective(1),
    Scenario.STREET_FIGHT: Objective(1, for_one_hero=True),
    Scenario.HIDDEN_TREASURE: Objective(2, for_one_hero=True),
}


@dataclass(frozen=True)
class Place:
    """A warrior in a line-up. `wound` is the typed die of his old battle wound."""

    warrior: int
    models: int
    is_hero: bool
    absence: Absence | None = None
    wound: int | None = None


@dataclass(frozen=True)
class Force:
    """One warband in a battle, as it stood before it. `shards` and `gold` are what it carried off."""

    warband: int
    rating: int
    leader: int
    places: tuple[Place, ...]
    shards: int = 0
    gold: int = 0

    @property
    def fought(self) -> list[Place]:
        return [each for each in self.places if each.absence is None]

    def led_by(self, band: Band) -> int:
        """With `band` as corrections now say that it stood. A lost leader still led a battle that keeps him."""
        fought = {each.warrior for each in self.fought}
        has_given_way = band.coffers.leader in fought and band.fighter(self.leader).is_active
        return self.leader if self.leader in fought and not has_given_way else band.coffers.leader

    def overlooked(self, band: Band, affected: Container[int]) -> list[int]:
        """A battle has an effect on each absent warrior, unless it was settled when he had left the roster."""
        absent = (each.warrior for each in self.places if each.absence)
        return [each for each in absent if band.fighter(each).is_active and each not in affected]

    def rated_on(self, band: Band) -> int:
        """The absent count, but not those who had left the roster."""
        staying = ((band.fighter(each.warrior), each) for each in self.places if each.absence is not Absence.UNPAID)
        return sum(who.rating for who, place in staying if who.is_active or place.absence is None)


@dataclass(frozen=True)
class Fall:
    """One model out of action. With `bare`, its dice only stand for the results that the coaches gave."""

    victim: int
    culprit: int | None = None
    answers: Annotated[Mapping[str, str], BeforeValidator(dict), _AS_PAIRS] = field(default_factory=dict)
    bare: bool = False


@dataclass(frozen=True)
class Feat:
    scenario: Scenario
    warrior: int


@dataclass(frozen=True)
class Battle:
    scenario: Scenario
    forces: tuple[Force, ...]
    falls: tuple[Fall, ...] = ()
    feats: tuple[Feat, ...] = ()
    adds_absences: bool = False

    @property
    def events(self) -> list[Fall | Feat]:
        return [*self.falls, *self.feats]

    def side_of(self, warrior: int | None) -> int | None:
        return next(
            (n for n, force in enumerate(self.forces) for each in force.places if each.warrior == warrior), None
        )

    def force_of(self, warband: int) -> Force:
        return next(each for each in self.forces if each.warband == warband)

    def enemy(self, fall: Fall, winner: int | None) -> int:
        """The side that answers for it. With no culprit: the winner, or else the strongest opponent."""
        own, side = self.side_of(fall.victim), self.side_of(fall.culprit)
        others = [each for each in range(len(self.forces)) if each != own]
        return side if side is not None else max(others, key=lambda n: (n == winner, self.forces[n].rating))

    def underdog(self, side: int) -> int:
        return bisect_left(UNDERDOG_GAPS, max(each.rating for each in self.forces) - self.forces[side].rating)

    def unhurt_heroes(self, warband: int) -> list[int]:
        fallen = {each.victim for each in self.falls}
        return [each.warrior for each in self.force_of(warband).fought if each.is_hero and each.warrior not in fallen]


class Reason(StrEnum):
    SURVIVED = "survived"
    LED = "led"
    PUT_OUT = "put-out"
    OBJECTIVE = "objective"
    UNDERDOG = "underdog"


def experience(battle: Battle, side: int, place: Place, *, won: bool) -> Iterator[tuple[Reason, int, int | None]]:
    """Of one who fought and lived, each with the enemy whom it is for."""
    yield Reason.SURVIVED, 1, None
    if won and place.warrior == battle.forces[side].leader:
        yield Reason.LED, 1, None
    yield from (
        (Reason.PUT_OUT, 1, each.victim) for each in battle.falls if place.is_hero and each.culprit == place.warrior
    )
    feats = (each for each in battle.feats if each.warrior == place.warrior)
    yield from ((Reason.OBJECTIVE, OBJECTIVES[each.scenario].xp, None) for each in feats)
    if bonus := battle.underdog(side):
        yield Reason.UNDERDOG, bonus, None
