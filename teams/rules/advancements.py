"""These rules say what a player may learn, what it costs him, and what it adds to his value."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import StrEnum

from ledger.dice import D6, Dice, Die, several, tries
from teams.rules.catalogue import Catalogue
from teams.rules.characteristics import Change, profile, values
from teams.rules.editions import Edition, Stat
from teams.rules.rosters import Position

MOST_ADVANCEMENTS = 6
MOST_GAINS = 2  # Per characteristic.


class Way(StrEnum):
    LEVEL = "level"  # Earned at a threshold, where SPP are never spent.
    RANDOM_PRIMARY = "random-primary"
    CHOSEN_PRIMARY = "chosen-primary"
    RANDOM_SECONDARY = "random-secondary"
    CHOSEN_SECONDARY = "chosen-secondary"
    CHARACTERISTIC = "characteristic"


CHOSEN = (Way.CHOSEN_PRIMARY, Way.CHOSEN_SECONDARY)
RANDOM = (Way.RANDOM_PRIMARY, Way.RANDOM_SECONDARY)


@dataclass(frozen=True)
class Learner:
    catalogue: Catalogue
    position: Position
    spp: int = 0
    taken: int = 0
    learnt: Sequence[str] = ()
    changes: Sequence[Change] = ()
    improved: Sequence[str] = ()

    @property
    def edition(self) -> Edition:
        return self.catalogue.edition

    def categories(self, way: Way) -> list[str]:
        """List the skill categories of this way in which he has something left to learn."""
        is_primary = way in (Way.RANDOM_PRIMARY, Way.CHOSEN_PRIMARY)
        access = self.position.primary if is_primary else self.position.secondary
        listed = self.catalogue.dice_table if way in RANDOM else self.catalogue.skills_in
        is_open = self.may_roll if way in RANDOM else self.may_learn
        return [category for category in access if any(map(is_open, listed(category)))]

    def may_learn(self, key: str) -> bool:
        skills = self.catalogue.skills
        held = {*self.position.skills, *self.learnt}
        if key in held or (skill := skills.get(key)) is None or skill.retired:
            return False
        clashes = held.intersection(skill.excludes) or any(key in skills[other].excludes for other in held)
        return not clashes and (not skill.needs or not held.isdisjoint(skill.needs))

    def can_use(self, key: str) -> bool:
        unusable = self.edition.advancing.unusable
        if any(key in unusable.with_skill.get(skill, ()) for skill in (*self.position.skills, *self.learnt)):
            return False
        if key in unusable.with_no_pa:
            return bool(self._value(Stat.PA))
        return key not in unusable.with_av_up_to or self._value(Stat.AV) > unusable.with_av_up_to[key]

    def may_roll(self, key: str) -> bool:
        """He may choose a skill that he cannot use, but the dice never leave him with one."""
        return self.may_learn(key) and self.can_use(key)

    def _value(self, stat: Stat) -> int:
        return values(self.edition, self.position.stats, self.changes)[stat]

    def may_improve(self, stat: str) -> bool:
        now = next(figure for figure in profile(self.edition, self.position.stats, self.changes) if figure.stat == stat)
        has_one = bool(now.value) or self.edition.advancing.gains_missing_pa
        return has_one and not now.at_best and self.improved.count(stat) < MOST_GAINS


@dataclass(frozen=True)
class AdvancementDice:
    """Holds what the dice of an advancement gave."""

    total: int = 0
    double: bool = False
    skills: Sequence[str] = ()


@dataclass(frozen=True)
class Gain:
    key: str  # A skill, or a characteristic.
    value: int
    is_stat: bool = False


def ways(learner: Learner) -> dict[Way, int]:
    """List the advancements that he can take now, with their cost in SPP."""
    rules = learner.edition.advancing
    if learner.taken >= MOST_ADVANCEMENTS:
        return {}
    if rules.levels:
        return {Way.LEVEL: 0} if learner.spp >= rules.levels[learner.taken] else {}
    costs = {
        Way(way): prices[learner.taken] for way, prices in rules.costs.items() if prices[learner.taken] <= learner.spp
    }
    return {way: cost for way, cost in costs.items() if way is Way.CHARACTERISTIC or learner.categories(way)}


def must_advance(learner: Learner) -> bool:
    """A level is always taken, and nobody may save past the price of a characteristic roll."""
    return not {Way.LEVEL, Way.CHARACTERISTIC}.isdisjoint(ways(learner))


def shortfall(learner: Learner) -> int:
    levels = learner.edition.advancing.levels
    return max((levels[min(learner.taken, len(levels)) - 1] if levels and learner.taken else 0) - learner.spp, 0)


def questions(edition: Edition, way: Way) -> dict[str, Die]:
    """List the dice to type in. A skill that he cannot learn or use is rolled again, under other questions."""
    rules = edition.advancing
    if way is Way.LEVEL:
        return several(2, D6, "improvement")
    if way is Way.CHARACTERISTIC:
        return {"improvement": Die.of(rules.die)}
    rolls = range(1, rules.random_rolls + 1) if way in RANDOM else ()
    return {f"{question}-{nth}": D6 for nth in rolls for question in ("skill_half", "skill_row")}


def roll(learner: Learner, way: Way, category: str, dice: Dice) -> AdvancementDice:
    """`category` matters to a random skill only, and must be one of `learner.categories(way)`."""
    if way in RANDOM:
        rolls = range(1, learner.edition.advancing.random_rolls + 1)
        return AdvancementDice(skills=[_random_skill(learner, category, dice, nth) for nth in rolls])
    faces = [dice.roll(die, question) for question, die in questions(learner.edition, way).items()]
    return AdvancementDice(sum(faces), double=len(faces) == 2 and faces[0] == faces[1])


def skill_at(learner: Learner, category: str, half: int, row: int) -> str:
    """The place may be empty, where a league has banned its skill."""
    return learner.catalogue.dice_table(category)[6 * (half > 3) + row - 1]


def _random_skill(learner: Learner, category: str, dice: Dice, nth: int) -> str:
    def throw(suffix: str) -> str:
        return skill_at(learner, category, dice.roll(D6, f"skill_half-{suffix}"), dice.roll(D6, f"skill_row-{suffix}"))

    return next(filter(learner.may_roll, map(throw, tries(str(nth)))))


def gains(learner: Learner, way: Way, fall: AdvancementDice | None = None) -> list[Gain]:
    """List all that he may choose from. A chosen skill needs no dice."""
    rules = learner.edition.advancing
    fall = fall or AdvancementDice()
    if way in CHOSEN:
        skills = [skill for category in learner.categories(way) for skill in learner.catalogue.skills_in(category)]
        return _skills(learner, way, skills)
    if way in RANDOM:
        return _skills(learner, way, list(dict.fromkeys(fall.skills)))
    row = rules.table[max((total for total in rules.table if int(total) <= fall.total), key=int)]
    instead = CHOSEN[: 1 + fall.double] if way is Way.LEVEL else tuple(map(Way, rules.declined_for))
    stats = [Gain(stat, rules.values[stat], is_stat=True) for stat in row if learner.may_improve(stat)]
    return stats + [gain for other in instead for gain in gains(learner, other)]


def _skills(learner: Learner, way: Way, skills: Sequence[str]) -> list[Gain]:
    added = learner.edition.advancing.values
    legal = filter(learner.may_learn, skills)
    return [Gain(skill, added[way] + added["elite"] * learner.catalogue.skills[skill].elite) for skill in legal]
