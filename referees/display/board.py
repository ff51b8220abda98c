from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, replace

from django.utils.translation import gettext as _

from leagues.models import Competitor, Fixture, Round
from leagues.models.reports import EDITABLE
from referees.assignments.reasons import BARS, REFUSALS, STAKES, refusal
from referees.assignments.situation import SeasonBoard
from referees.models import Commitment, Referee
from referees.rules.board import Bar, Engagement, Merits, Official


@dataclass(frozen=True)
class Post:
    fixture: Fixture
    engagement: Engagement
    referee: Referee | None
    clash: str
    stakes: str
    is_pinned: bool
    is_marked: bool
    is_drafted: bool  # The coaches' draft has overruled the assignment.
    notes: list[str]  # What the referees' players have answered.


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


def _answers(board: SeasonBoard, round_: Round) -> dict[int, list[str]]:
    found = defaultdict(list)
    for row in Commitment.objects.filter(fixture__round=round_, fixture__report__status__in=EDITABLE):
        name = {"name": board.referees[row.referee_id]}
        if row.state == Commitment.State.DECLINED:
            found[row.fixture_id].append(REFUSALS[Bar.DECLINED] % name)
        elif row.fixture_id in board.engagements and row.accepts(board.fixture(row.fixture_id).scheduled_at):
            found[row.fixture_id].append(_("%(name)s has accepted this match.") % name)
    return found


def posts(board: SeasonBoard, round_: Round) -> Iterator[Post]:
    answers = _answers(board, round_)
    for pk, engagement in board.engagements.items():
        if engagement.round == round_.number:
            bar = board.clashes.get(pk)
            posting = board.postings[pk]
            yield Post(
                board.fixture(pk),
                engagement,
                board.referees.get(engagement.referee or 0),
                refusal(board, bar, engagement.referee, pk) if bar and engagement.referee else "",
                str(STAKES[engagement.stakes]),
                pk in board.pinned,
                pk in board.marked,
                is_drafted=posting.status in EDITABLE and posting.assigned != engagement.referee,
                notes=answers.get(pk, []),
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
