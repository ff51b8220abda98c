"""Lays out a proposal's picks, each with the referees whom a commissioner could choose instead."""

from collections.abc import Iterator
from dataclasses import dataclass

from leagues import limits
from leagues.models import Fixture
from referees.assignments.reasons import STAKES, reasons
from referees.models import Referee
from referees.services.proposals import Picks, Proposal, pick_field

MOST_CHANGEABLE = limits.FIXTURES_PER_ROUND


@dataclass(frozen=True)
class PickLine:
    fixture: Fixture
    field: str
    proposed: Referee | None
    chosen: Referee | None
    before: Referee | None
    choices: list[Referee] | None  # None: the page has too many picks to offer this one.
    stakes: str
    reasons: list[str]


def pick_lines(proposal: Proposal, own: Picks) -> Iterator[PickLine]:
    """`own` has the picks that the commissioner has changed on the page."""
    board = proposal.board
    corps, officials = board.referees, board.situation.officials
    for index, pick in enumerate(proposal.picks):
        key, choices = pick.fixture.key, None
        chosen = corps.get(own.get(key, pick.referee) or 0)
        if index < MOST_CHANGEABLE:
            choices = [row for pk, row in corps.items() if row == chosen or not officials[pk].bar(pick.fixture)]
        yield PickLine(
            board.fixture(key),
            pick_field(key),
            corps.get(pick.referee or 0),
            chosen,
            corps.get(pick.fixture.referee or 0),
            choices,
            str(STAKES[pick.fixture.stakes]),
            reasons(board, pick),
        )
