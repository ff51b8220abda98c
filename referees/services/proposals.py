from dataclasses import dataclass, replace

from django.utils.functional import cached_property
from django.utils.translation import gettext as _

from leagues.access import Actor, require
from leagues.errors import Refused
from leagues.models import League, Round
from leagues.services.writing import writing
from leagues.utils.fingerprints import fingerprint_of
from referees.assignments.situation import SeasonBoard
from referees.models import Assignment
from referees.rules.board import BoardSituation
from referees.rules.proposals import RefereePick, propose


@dataclass
class Proposal:
    """Picks referees for one round, or with `onwards` for the rest of its season. Reading it stores nothing."""

    league: League
    first: Round
    onwards: bool = False

    @cached_property
    def board(self) -> SeasonBoard:
        return SeasonBoard(self.league, self.first.season)

    @cached_property
    def situation(self) -> BoardSituation:
        """Unless a pin says otherwise, a match under way has the referee whom its draft names."""
        board = self.board
        named = {pk: referee for pk, referee in board.drafted.items() if pk not in board.pinned}
        fixtures = (replace(row, referee=named.get(pk, row.referee)) for pk, row in board.engagements.items())
        return replace(board.situation, fixtures=tuple(fixtures))

    def holder(self, pick: RefereePick) -> int | None:
        return self.board.engagements[pick.fixture.key].referee

    @cached_property
    def picks(self) -> list[RefereePick]:
        first = self.first.number
        later = {fixture.round for fixture in self.situation.fixtures if self.onwards and fixture.round > first}
        return propose(self.situation, {first, *later})

    @property
    def changes(self) -> list[RefereePick]:
        return [pick for pick in self.picks if pick.referee != self.holder(pick)]

    @property
    def outcome(self) -> str:
        return fingerprint_of([(pick.fixture.key, pick.referee) for pick in self.picks])

    @property
    def fingerprint(self) -> str:
        """Digest all that the proposal rests on, then its picks."""
        situation = self.situation
        corps = [
            vars(official) | {"interests": sorted(official.interests)} for official in situation.officials.values()
        ]
        return f"{fingerprint_of(corps, situation.fixtures, situation.weights, situation.per_round)}.{self.outcome}"


def accept(actor: Actor, first: Round, seen: str, *, onwards: bool = False) -> None:
    """Save the proposal that was `seen`, unpinned, so that a later one may move its picks. A second tap is idle."""
    require(actor.runs(first.season.league_id))
    with writing(actor.league):
        proposal = Proposal(actor.league, first, onwards)
        if seen != proposal.fingerprint:
            if seen.endswith(f".{proposal.outcome}") and not proposal.changes:
                return
            raise Refused(
                _("Something has changed since this proposal was made, so it was not saved. Here is a new one.")
            )
        Assignment.objects.filter(fixture__in=[pick.fixture.key for pick in proposal.changes]).delete()
        Assignment.objects.bulk_create(
            Assignment(fixture_id=pick.fixture.key, referee_id=pick.referee, pinned=False)
            for pick in proposal.changes
            if pick.referee is not None
        )
