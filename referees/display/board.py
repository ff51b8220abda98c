"""One round as the assignment board shows it."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

from leagues.models import Competitor, Fixture, Round
from referees.assignments.reasons import BARS, STAKES, refusal
from referees.assignments.situation import Board
from referees.models import Referee
from referees.rules.board import Bar, Engagement, Merits


@dataclass(frozen=True)
class Post:
    """A fixture, and who has it."""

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
    """A referee beside the chosen fixture. `swaps` are his other fixtures of the round that he could come from."""

    referee: Referee
    merits: Merits
    history: list[tuple[Competitor, int]]
    bar: str
    elsewhere: list[Fixture]
    same_day: list[Fixture]  # In other rounds.
    swaps: list[Fixture]
    has_it: bool


def posts(board: Board, round_: Round) -> Iterator[Post]:
    for pk, each in board.engagements.items():
        if each.round == round_.number:
            bar = board.clashes.get(pk)
            yield Post(
                board.fixture(pk),
                each,
                board.referees.get(each.referee or 0),
                refusal(board, bar, each.referee, pk) if bar and each.referee else "",
                str(STAKES[each.stakes]),
                pk in board.pinned,
                pk in board.marked,
                board.referees[drafted] if (drafted := board.drafted.get(pk)) and drafted != each.referee else None,
            )


def candidates(board: Board, chosen: Engagement) -> list[Candidate]:
    """The active referees: those who are free first, then those who could swap, each by the soft aims."""
    situation, others = board.situation, board.situation.workload(chosen)
    same_round = tuple(each for each in situation.fixtures if each.round == chosen.round)
    that_day = [each for each in situation.fixtures if each.day == chosen.day and each.round != chosen.round]
    that_day = [each for each in that_day if not each.fixed and board.fixture(chosen.key).scheduled_at]
    local = replace(situation, fixtures=same_round)

    def may_swap(referee: int, other: Engagement) -> bool:
        workload = local.workload(chosen, other)
        moves = [(referee, chosen)] + ([(chosen.referee, other)] if chosen.referee else [])
        return not (other.fixed or any(local.bar(local.officials[who], where, workload) for who, where in moves))

    found = []
    for key, official in situation.officials.items():
        if not official.gone:
            bar: Bar | None = situation.bar(official, chosen, others)
            merits, has_it = Merits.of(official, chosen, others), key == chosen.referee
            elsewhere = [each for each in same_round if each.referee == key and each is not chosen]
            found.append(
                Candidate(
                    board.referees[key],
                    merits,
                    list(zip(board.fixture(chosen.key).competitors, merits.times, strict=True)),
                    str(BARS[bar]) if bar else "",
                    [board.fixture(each.key) for each in elsewhere],
                    [board.fixture(each.key) for each in that_day if each.referee == key],
                    [board.fixture(each.key) for each in elsewhere if not has_it and may_swap(key, each)],
                    has_it,
                )
            )
    found.sort(key=lambda each: (each.merits.cost(situation.weights), each.referee.name))
    return sorted(found, key=lambda each: bool(each.bar) + bool(each.bar and not each.swaps))
