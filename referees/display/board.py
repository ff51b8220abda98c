from collections.abc import Iterator
from dataclasses import dataclass, replace

from leagues.models import Competitor, Fixture, Round
from referees.assignments.reasons import BARS, STAKES, refusal
from referees.assignments.situation import SeasonBoard
from referees.models import Referee
from referees.rules.board import Engagement, Merits, Official


@dataclass(frozen=True)
class Post:
    fixture: Fixture
    engagement: Engagement
    referee: Referee | None
    clash: str
    stakes: str
    is_pinned: bool
    is_marked: bool
    drafted: Referee | None  # If the coaches' draft names someone else.


@dataclass(frozen=True)
class Candidate:
    """Shows a referee beside the chosen fixture. `swaps` are his fixtures of the round that he could give up for it."""

    referee: Referee
    merits: Merits
    history: list[tuple[Competitor, int]]
    bar: str
    elsewhere: list[Fixture]
    same_day: list[Fixture]  # In other rounds.
    swaps: list[Fixture]
    has_it: bool


def posts(board: SeasonBoard, round_: Round) -> Iterator[Post]:
    for pk, engagement in board.engagements.items():
        if engagement.round == round_.number:
            bar = board.clashes.get(pk)
            drafted = board.drafted.get(pk)
            yield Post(
                board.fixture(pk),
                engagement,
                board.referees.get(engagement.referee or 0),
                refusal(board, bar, engagement.referee, pk) if bar and engagement.referee else "",
                str(STAKES[engagement.stakes]),
                pk in board.pinned,
                pk in board.marked,
                board.referees[drafted] if drafted and drafted != engagement.referee else None,
            )


def candidates(board: SeasonBoard, chosen: Engagement) -> list[Candidate]:
    """List the active referees: first the free, then those who could swap, each ranked by the soft aims."""
    situation = board.situation
    others = board.situation.workload(chosen)
    same_round = tuple(other for other in situation.fixtures if other.round == chosen.round)
    that_day = [other for other in situation.fixtures if other.day == chosen.day and other.round != chosen.round]
    that_day = [other for other in that_day if not other.fixed and board.fixture(chosen.key).scheduled_at]
    local = replace(situation, fixtures=same_round)

    def may_swap(referee: int, other: Engagement) -> bool:
        workload = local.workload(chosen, other)
        moves = [(referee, chosen)] + ([(chosen.referee, other)] if chosen.referee else [])
        return not (other.fixed or any(local.bar(local.officials[who], where, workload) for who, where in moves))

    def candidate(key: int, official: Official) -> Candidate:
        bar = situation.bar(official, chosen, others)
        merits = Merits.of(official, chosen, others)
        elsewhere = [other for other in same_round if other.referee == key and other is not chosen]
        return Candidate(
            board.referees[key],
            merits,
            list(zip(board.fixture(chosen.key).competitors, merits.times, strict=True)),
            str(BARS[bar]) if bar else "",
            [board.fixture(other.key) for other in elsewhere],
            [board.fixture(other.key) for other in that_day if other.referee == key],
            [board.fixture(other.key) for other in elsewhere if key != chosen.referee and may_swap(key, other)],
            has_it=key == chosen.referee,
        )

    found = [candidate(key, official) for key, official in situation.officials.items() if not official.gone]
    found.sort(key=lambda row: (row.merits.cost(situation.weights), row.referee.name))
    return sorted(found, key=lambda row: bool(row.bar) + bool(row.bar and not row.swaps))
