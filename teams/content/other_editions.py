"""What changes when a row is copied from one edition to another."""

from collections.abc import Iterable, Sequence

from teams.content.specs import stat_range
from teams.rules.editions import Edition, Stat

# The keys that editions give to much the same skill, category or roster.
NAMESAKES = (
    ("pogo", "pogo_stick"),
    ("no_ball", "no_hands"),
    ("fumblerooski", "fumblerooskie"),
    ("give_and_go", "running_pass"),
    ("bloodlust", "blood_lust"),
    ("sidestep", "side_step"),
    ("on_the_ball", "kick_off_return"),
    ("on_the_ball", "pass_block"),
    ("unchannelled_fury", "wild_animal"),
    ("plague_ridden", "nurgles_rot"),
    ("trait", "extraordinary"),
)


def namesake(key: str, offered: Iterable[str]) -> str:
    others = {other for names in NAMESAKES if key in names for other in names}
    return next((other for other in offered if other in others), "")


def rescaled(figures: Sequence[int], source: Edition, target: Edition) -> list[int]:
    """Go between plain figures and targets: AG 3 is 3+, AV 8 is 9+, and a PA starts one worse than the AG."""
    stats = dict(zip(source.stats, figures, strict=True))
    if source.targets != target.targets:
        stats[Stat.AG] = 6 - stats[Stat.AG]
        stats[Stat.AV] += 1 if target.targets else -1
        stats.setdefault(Stat.PA, stats[Stat.AG] + 1)
    ranges = {stat: stat_range(target, stat) for stat in target.stats}
    return [min(max(stats[stat], allowed[0]), allowed[-1]) for stat, allowed in ranges.items()]
