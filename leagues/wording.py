"""A season's entries and scoring, and odds, in the reader's language."""

from collections.abc import Iterable, Mapping
from fractions import Fraction
from typing import Any

from django.utils.formats import number_format
from django.utils.text import capfirst, get_text_list
from django.utils.translation import gettext, gettext_lazy

from leagues import results
from leagues.addresses import address
from leagues.games import Game, registered, showdown
from leagues.models import Entrant, Stage
from leagues.rules.scoring import Bonus, Test
from leagues.rules.standings import FORFEITS, HEAD_TO_HEAD, OPPOSITION, WON, Outcome
from ledger.models import Entry
from ledger.registry import Kind, SubjectType, register_kinds, register_subject

TESTS = {
    Test.AT_LEAST: gettext_lazy("at least"),
    Test.AT_MOST: gettext_lazy("at most"),
    Test.EXACTLY: gettext_lazy("exactly"),
}
PODIUM = {"1": gettext_lazy("Champions"), "2": gettext_lazy("Runners-up"), "3": gettext_lazy("Third place")}
TOP = "top"
OUTCOMES = {Outcome.WIN: gettext_lazy("Win"), Outcome.DRAW: gettext_lazy("Draw"), Outcome.LOSS: gettext_lazy("Loss")}


def list_words(items: Iterable[object]) -> str:
    """As in "A, B and C"."""
    # Translators: before the last item of a list.
    return str(get_text_list([str(each) for each in items], gettext("and")))


def percent_words(chance: Fraction | int) -> str:
    hundredths = 100 * Fraction(chance)
    shown = number_format(round(float(hundredths), 1), 0 if hundredths.denominator == 1 else 1)
    return gettext("%(share)s%%") % {"share": shown}


def chance_words(chance: Fraction | int) -> str:
    """Rounded, then exact."""
    return percent_words(chance) + f" ({chance})" * (0 < chance < 1)


def figure_labels(game: Game) -> dict[str, str]:
    """Every tie-break that a season of this game can use."""
    return {column.key: str(column.label) for column in game.columns} | {
        HEAD_TO_HEAD: gettext("head-to-head results"),
        WON: gettext("wins"),
        OPPOSITION: gettext("opponents’ points"),
        FORFEITS: gettext("fewest forfeits"),
    }


def _column_labels() -> dict[str, str]:
    return {column.key: str(column.label) for game in registered.values() for column in game.columns}


def bonus_words(bonus: Bonus) -> str:
    parts = {"figure": _column_labels()[bonus.figure], "test": TESTS[bonus.test], "threshold": bonus.threshold}
    points = f"{bonus.points:+}".replace("-", "−")
    return str(capfirst(gettext("%(figure)s, %(test)s %(threshold)s: %(points)s") % (parts | {"points": points})))


def honour_words(honour: str, division: str = "") -> str:
    awards = {column.key: column.award for game in registered.values() for column in game.columns}
    words = {**awards, **PODIUM, TOP: gettext("Top of the table")}[honour]
    return f"{words} · {division}" if division else str(words)


def decider_words(result: Mapping[str, Any]) -> str:
    """How a level score came to have a winner, if it did."""
    if "forfeit" in result or result["scored"] != result["conceded"] or result["outcome"] == Outcome.DRAW:
        return ""
    return str(showdown(result["decider"]).mark) if "decider" in result else gettext("after a decider")


def _result_words(entry: Entry, other: str) -> str:
    data = entry.data
    words = {
        Outcome.WIN: gettext("Won %(scored)s–%(conceded)s"),
        Outcome.DRAW: gettext("Drew %(scored)s–%(conceded)s"),
        Outcome.LOSS: gettext("Lost %(scored)s–%(conceded)s"),
    }[data["outcome"]]
    if "scoreless" in data:
        words = str(OUTCOMES[data["outcome"]])
    if "forfeit" in data:
        words = gettext("Lost by forfeit") if results.is_absence(data) else gettext("Won by forfeit")
    elif mark := decider_words(data):
        words += f" ({mark})"
    counted = ((label, data["tallies"].get(key)) for key, label in _column_labels().items())
    return " · ".join([words % data, *(f"{label} {count}" for label, count in counted if count)])


def _result_rule(entry: Entry) -> str:
    if not results.counts(entry.data):
        if entry.data["stage"] == Stage.FRIENDLY:
            return gettext("A friendly does not count in the table.")
        return gettext("A knock-out match does not count in the table.")
    bonuses = [Bonus(**each | {"test": Test(each["test"])}) for each in entry.data.get("bonuses", ())]
    return " · ".join(map(bonus_words, bonuses))


def register() -> None:
    register_subject(
        SubjectType(
            key="entrant",
            model=Entrant,
            rows=lambda league_id: Entrant.objects.filter(season__league=league_id).select_related("competitor"),
            tally=results.tally,
            link=lambda entrant, slug: address("entrant", slug, entrant.pk),
        )
    )
    unit, one = gettext_lazy("pts"), gettext_lazy("pt")
    register_kinds(
        Kind(
            results.RESULT, gettext_lazy("Result"), _result_rule, unit, _result_words, unit_of_one=one, hides_zero=True
        ),
        Kind(
            results.BYE,
            gettext_lazy("Bye"),
            unit=unit,
            words=lambda entry, other: gettext("Bye in round %(round)s") % entry.data,
            unit_of_one=one,
        ),
        Kind(results.ADJUSTED, gettext_lazy("Points given or taken away"), unit=unit, unit_of_one=one),
        Kind(results.HONOUR, gettext_lazy("Honour"), words=lambda entry, other: honour_words(**entry.data)),
    )
