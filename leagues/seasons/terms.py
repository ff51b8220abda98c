"""A season's scoring and honours, in the reader's language."""

from django.utils.text import capfirst
from django.utils.translation import gettext, gettext_lazy

from leagues.games import Game, registered, showdown
from leagues.rules.scoring import Bonus, Test
from leagues.rules.standings import FORFEITS, HEAD_TO_HEAD, OPPOSITION, WON, Outcome
from leagues.seasons.results import MatchResult

TESTS = {
    Test.AT_LEAST: gettext_lazy("at least"),
    Test.AT_MOST: gettext_lazy("at most"),
    Test.EXACTLY: gettext_lazy("exactly"),
}


PODIUM = {"1": gettext_lazy("Champions"), "2": gettext_lazy("Runners-up"), "3": gettext_lazy("Third place")}


TOP = "top"


OUTCOMES = {Outcome.WIN: gettext_lazy("Win"), Outcome.DRAW: gettext_lazy("Draw"), Outcome.LOSS: gettext_lazy("Loss")}


def figure_labels(game: Game) -> dict[str, str]:
    """Every tie-break that a season of this game can use."""
    return {column.key: str(column.label) for column in game.columns} | {
        HEAD_TO_HEAD: gettext("head-to-head results"),
        WON: gettext("wins"),
        OPPOSITION: gettext("opponents’ points"),
        FORFEITS: gettext("fewest forfeits"),
    }


def column_labels() -> dict[str, str]:
    return {column.key: str(column.label) for game in registered.values() for column in game.columns}


def bonus_words(bonus: Bonus) -> str:
    parts = {"figure": column_labels()[bonus.figure], "test": TESTS[bonus.test], "threshold": bonus.threshold}
    points = f"{bonus.points:+}".replace("-", "−")
    return str(capfirst(gettext("%(figure)s, %(test)s %(threshold)s: %(points)s") % (parts | {"points": points})))


def honour_words(honour: str, division: str = "") -> str:
    awards = {column.key: column.award for game in registered.values() for column in game.columns}
    words = {**awards, **PODIUM, TOP: gettext("Top of the table")}[honour]
    return f"{words} · {division}" if division else str(words)


def decider_words(result: MatchResult) -> str:
    """How a level score came to have a winner, if it did."""
    if result.forfeit or result.scored != result.conceded or result.outcome is Outcome.DRAW:
        return ""
    return str(showdown(result.decider).mark) if result.decider else gettext("after a decider")
