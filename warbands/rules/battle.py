"""A battle as its report holds it, and the experience that it gives. These are stored formats."""

from bisect import bisect_left
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field, replace
from enum import StrEnum
from typing import Annotated

from pydantic import BeforeValidator, PlainSerializer

from warbands.rules.band import Absence, Band, Fighter
from warbands.rules.records import Trait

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
class LineUpPlace:
    """A warrior in a line-up. `wound` is the typed die of his old battle wound."""

    warrior: int
    models: int
    is_hero: bool
    absence: Absence | None = None
    wound: int | None = None


def _absent(who: Fighter) -> LineUpPlace:
    return LineUpPlace(who.id, who.record.models, who.is_hero, who.absence or Absence.OVERLOOKED)


def _still(place: LineUpPlace, who: Fighter) -> LineUpPlace | None:
    """What was decided on the day stands. An absence that the rules imposed follows his record."""
    if not who.is_active:
        return (
            replace(place, absence=place.absence and Absence.GONE)
            if who.record.has_served or not place.absence
            else None
        )
    was_decided = place.absence in (None, Absence.LEFT_OUT)
    if was_decided or (place.absence is Absence.OLD_WOUND and Trait.OLD_WOUND in who.traits and not who.absence):
        return replace(place, models=who.record.models, is_hero=who.is_hero)
    return _absent(who)


@dataclass(frozen=True)
class Force:
    """One warband in a battle, as it stood before it. `shards` and `gold` are what it carried off."""

    warband: int
    rating: int
    leader: int
    places: tuple[LineUpPlace, ...]
    shards: int = 0
    gold: int = 0

    @property
    def fought(self) -> list[LineUpPlace]:
        return [place for place in self.places if place.absence is None]

    def led_by(self, band: Band) -> int:
        """Find its leader in `band`, as corrections now have it. A lost leader still led a battle that keeps him."""
        fought = {place.warrior for place in self.fought}
        has_given_way = band.coffers.leader in fought and band.fighter(self.leader).is_active
        return self.leader if self.leader in fought and not has_given_way else band.coffers.leader

    def mustered_from(self, band: Band) -> "Force":
        """Bring it up to date with `band` as it stood before the battle. Who fought in it is a fact, and stays."""
        filed = {place.warrior: place for place in self.places}
        places = [_still(place, band.fighter(place.warrior)) for place in self.places]
        places += [_absent(who) for who in band.roster if who.id not in filed]
        force = replace(self, places=tuple(filter(None, places)), leader=self.led_by(band))
        return replace(force, rating=force.rated_on(band))

    def rated_on(self, band: Band) -> int:
        """Rate it again on `band`. The absent count, but not those who had left the roster."""
        staying = ((band.fighter(place.warrior), place) for place in self.places if place.absence is not Absence.UNPAID)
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
    content: str = ""  # The version of the league's own content under which it was filed.

    @property
    def events(self) -> list[Fall | Feat]:
        return [*self.falls, *self.feats]

    def side_of(self, warrior: int | None) -> int | None:
        sides = (side for side, force in enumerate(self.forces) for place in force.places if place.warrior == warrior)
        return next(sides, None)

    def force_of(self, warband: int) -> Force:
        return next(force for force in self.forces if force.warband == warband)

    def enemy(self, fall: Fall, winner: int | None) -> int:
        """Find the side that answers for a fall. With no culprit, it is the winner, or else the strongest opponent."""
        own, side = self.side_of(fall.victim), self.side_of(fall.culprit)
        others = [other for other in range(len(self.forces)) if other != own]
        return side if side is not None else max(others, key=lambda other: (other == winner, self.forces[other].rating))

    def underdog(self, side: int) -> int:
        return bisect_left(UNDERDOG_GAPS, max(force.rating for force in self.forces) - self.forces[side].rating)

    def unhurt_heroes(self, warband: int) -> list[int]:
        fallen = {fall.victim for fall in self.falls}
        heroes = (place.warrior for place in self.force_of(warband).fought if place.is_hero)
        return [hero for hero in heroes if hero not in fallen]


class XpReason(StrEnum):
    SURVIVED = "survived"
    LED = "led"
    PUT_OUT = "put-out"
    OBJECTIVE = "objective"
    UNDERDOG = "underdog"


def experience(
    battle: Battle, side: int, place: LineUpPlace, *, won: bool
) -> Iterator[tuple[XpReason, int, int | None]]:
    """List what a survivor earns: the reason, the points, and the enemy whom they are for."""
    yield XpReason.SURVIVED, 1, None
    if won and place.warrior == battle.forces[side].leader:
        yield XpReason.LED, 1, None
    if place.is_hero:
        yield from ((XpReason.PUT_OUT, 1, fall.victim) for fall in battle.falls if fall.culprit == place.warrior)
    feats = (feat for feat in battle.feats if feat.warrior == place.warrior)
    yield from ((XpReason.OBJECTIVE, OBJECTIVES[feat.scenario].xp, None) for feat in feats)
    if bonus := battle.underdog(side):
        yield XpReason.UNDERDOG, bonus, None
