"""Says when a referee earns an advance, and what he may take."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass

from ledger.dice import D6, Dice, Die
from referees.rules.catalogue import Catalogue, Race, SkillGroup
from referees.rules.duty import Duty, Earnings, Verdict, earnings, verdict
from teams.rules.advancements import MOST_GAINS
from teams.rules.characteristics import Change, profile
from teams.rules.editions import Stat

THRESHOLDS = {"crp": (6, 16, 31, 51, 76, 176), "third-edition": (6, 11, 26, 51, 101, 151, 251)}
STATS_BY_TOTAL = {10: (Stat.MA, Stat.AV), 11: (Stat.AG,), 12: (Stat.ST,)}
MOST_XP = 100_000


def advances_earned(xp: int, thresholds: str) -> int:
    return sum(xp >= threshold for threshold in THRESHOLDS[thresholds])


def brings_racial_skill(nth: int) -> bool:
    return nth % 2 == 1


@dataclass(frozen=True)
class Assessment:
    """Sums up what one match brings a referee. `advances` holds their numbers, 1 being his first."""

    duty: Duty
    earnings: Earnings
    struck_off: bool
    advances: range

    @property
    def racial_skills(self) -> int:
        return sum(map(brings_racial_skill, self.advances))


def assess(duty: Duty, xp_before: int, thresholds: str) -> Assessment:
    earned = earnings(duty)
    before, after = advances_earned(xp_before, thresholds), advances_earned(xp_before + earned.total, thresholds)
    return Assessment(duty, earned, verdict(duty) is Verdict.STRUCK_OFF, range(before + 1, after + 1))


def racial_options(race: Race, skills: Collection[str], nth: int) -> list[str]:
    """List the racial skills that this advance might bring, in the order of the die's faces."""
    return [skill for skill in race.racial if skill not in skills] if brings_racial_skill(nth) else []


def skill_choices(catalogue: Catalogue, race: Race, skills: Collection[str], *, double: bool) -> list[str]:
    """List every skill that he may take, and on a double every secret weapon."""
    groups = {SkillGroup.REFEREEING, *race.groups, *([SkillGroup.WEAPON] if double else [])}
    return [
        skill.key
        for skill in catalogue.skills.values()
        if (skill.group in groups or skill.key in race.racial)
        and skill.key not in skills
        and skill.excludes not in skills
        and (skill.needs is None or skill.needs in skills)
    ]


@dataclass(frozen=True)
class AdvanceOffer:
    racial_skill: str | None
    skills: tuple[str, ...]
    stats: tuple[Stat, ...]


def offer(
    catalogue: Catalogue, race: Race, skills: Sequence[str], changes: Sequence[Change], nth: int, dice: Dice
) -> AdvanceOffer:
    """Roll an advance. The racial skill comes before the choice, so it is not among the choices."""
    first, second = dice.roll(D6, "advance"), dice.roll(D6, "advance_again")
    options = racial_options(race, skills, nth)
    if len(options) > 1:
        options = [options[dice.roll(Die.of(len(options)), "racial") - 1]]
    stats = [
        figure.stat
        for figure in profile(catalogue.players.edition, catalogue.stats(race), changes)
        if figure.stat in STATS_BY_TOTAL.get(first + second, ())
        and changes.count((figure.stat, 1)) < MOST_GAINS
        and not figure.at_best
    ]
    choices = skill_choices(catalogue, race, [*skills, *options], double=first == second)
    return AdvanceOffer(options[0] if options else None, tuple(choices), tuple(stats))
