"""The league table: the entries behind it, and its order."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import partial

from django.urls import reverse
from django.utils.translation import gettext, gettext_lazy

from leagues.games import Column, registered
from leagues.match import Match
from leagues.models import Entrant, League, Season
from leagues.rules.standings import POINTS, Outcome, outcome, rank
from ledger.models import Entry
from ledger.posting import effect
from ledger.registry import Kind, SubjectType, register_kinds, register_subject

RESULT = "table.result"


@dataclass
class Record:
    won: int = 0
    drawn: int = 0
    lost: int = 0
    scored: int = 0
    conceded: int = 0
    tallies: dict[str, int] = field(default_factory=dict)


def tally(entries: Sequence[Entry]) -> Record:
    results = [entry.data for entry in entries if entry.kind == RESULT]
    outcomes = Counter(result["outcome"] for result in results)
    tallies = sum((Counter(result["tallies"]) for result in results), Counter[str]())
    return Record(
        won=outcomes[Outcome.WIN],
        drawn=outcomes[Outcome.DRAW],
        lost=outcomes[Outcome.LOSS],
        scored=sum(result["scored"] for result in results),
        conceded=sum(result["conceded"] for result in results),
        tallies=dict(tallies),
    )


def results(match: Match, tallies: Sequence[Mapping[str, int]]) -> Iterator[Entry]:
    """Each side's result, measured against the best of the others."""
    season_id, competitors = match.fixture.round.season_id, match.fixture.competitors
    entrants = {
        each.competitor_id: each for each in Entrant.objects.filter(season=season_id, competitor__in=competitors)
    }
    score = match.sheet.score
    for side, competitor in enumerate(competitors):
        scored, conceded = score[side], max(score[:side] + score[side + 1 :])
        result = outcome(scored, conceded)
        yield effect(
            entrants[competitor.pk],
            RESULT,
            POINTS[result],
            outcome=result.value,
            scored=scored,
            conceded=conceded,
            tallies=dict(tallies[side]),
        )


@dataclass(frozen=True)
class Row:
    place: int
    entrant: Entrant
    figures: list[tuple[Column, int]]


def _figure(key: str, entrant: Entrant) -> int:
    return int(getattr(entrant, key, entrant.tallies.get(key, 0)))


def standings(league: League, season: Season) -> list[Row]:
    entrants = list(season.entrants.select_related("competitor__coach").order_by("competitor__name"))
    metrics = [partial(_figure, key) for key in ("points", *league.game.tie_breaks(league))]
    return [
        Row(place, entrant, [(column, _figure(column.key, entrant)) for column in league.game.columns])
        for place, entrant in rank(entrants, metrics)
    ]


def _result_words(entry: Entry, other: str) -> str:
    words = {
        Outcome.WIN: gettext("Won %(scored)s–%(conceded)s"),
        Outcome.DRAW: gettext("Drew %(scored)s–%(conceded)s"),
        Outcome.LOSS: gettext("Lost %(scored)s–%(conceded)s"),
    }
    labels = {column.key: column.label for game in registered.values() for column in game.columns}
    tallies = [f"{labels[key]} {count}" for key, count in entry.data["tallies"].items() if count]
    return " · ".join([words[entry.data["outcome"]] % entry.data, *tallies])


def register() -> None:
    register_subject(
        SubjectType(
            key="entrant",
            model=Entrant,
            rows=lambda league_id: Entrant.objects.filter(season__league=league_id).select_related("competitor"),
            tally=tally,
            link=lambda entrant, slug: reverse("table", args=[slug], query={"season": entrant.season_id}),
        )
    )
    rule = gettext_lazy("A win is worth 3 points, a draw 1.")
    register_kinds(
        Kind(RESULT, gettext_lazy("Result"), rule, gettext_lazy("pts"), _result_words, unit_of_one=gettext_lazy("pt"))
    )
