from collections.abc import Mapping
from dataclasses import dataclass, replace

from django.utils.functional import cached_property
from django.utils.translation import gettext as _

from leagues.access import Actor, require
from leagues.errors import Refused
from leagues.models import League, Round
from leagues.services.writing import writing
from leagues.utils.fingerprints import fingerprint_of
from referees.assignments.changes import give, journalled
from referees.assignments.reasons import refusal
from referees.assignments.situation import SeasonBoard
from referees.journal import Why
from referees.rules.proposals import RefereePick, propose
from referees.services.assignments import give_by_hand

Picks = Mapping[int, int | None]  # A referee, or none, for each fixture.


class Outdated(Refused):
    """The proposal that was shown is no longer the one that the league gives."""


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
    def picks(self) -> list[RefereePick]:
        situation, first = self.board.situation, self.first.number
        later = {fixture.round for fixture in situation.fixtures if self.onwards and fixture.round > first}
        return propose(situation, {first, *later})

    @property
    def changes(self) -> list[RefereePick]:
        return [pick for pick in self.picks if pick.referee != pick.fixture.referee]

    @property
    def outcome(self) -> str:
        return fingerprint_of([(pick.fixture.key, pick.referee) for pick in self.picks])

    @property
    def fingerprint(self) -> str:
        """Digest all that the proposal rests on, then its picks."""
        situation = self.board.situation
        corps = [
            [sorted(value) if isinstance(value, frozenset) else value for value in vars(official).values()]
            for official in situation.officials.values()
        ]
        return f"{fingerprint_of(corps, situation.fixtures, situation.weights, situation.per_round)}.{self.outcome}"

    def is_saved(self, seen: str, chosen: Picks) -> bool:
        """Whether the league already stands as that page would leave it."""
        holders = {pick.fixture.key: pick.fixture.referee for pick in self.picks}
        if not chosen.items() <= holders.items() or any(pick.fixture.key not in chosen for pick in self.changes):
            return False
        return bool(chosen) or seen.endswith(f".{self.outcome}")


def pick_field(fixture: int) -> str:
    return f"pick-{fixture}"


def _require_allowed(board: SeasonBoard, outcome: Picks, own: Picks) -> None:
    """Check the commissioner's `own` picks against the hard limits, with every other pick in place."""
    fixtures = {pk: replace(row, referee=outcome.get(pk, row.referee)) for pk, row in board.engagements.items()}
    situation = replace(board.situation, fixtures=tuple(fixtures.values()))
    workload = situation.workload()
    for pk, referee in own.items():
        if referee is None:
            continue
        if referee not in situation.officials:
            raise Refused(_("That referee is not in this league."), pick_field(pk))
        workload.add(fixtures[pk], referee, -1)
        if bar := situation.bar(situation.officials[referee], fixtures[pk], workload):
            raise Refused(refusal(board, bar, referee, pk), pick_field(pk))
        workload.add(fixtures[pk], referee)


def accept(actor: Actor, first: Round, seen: str, chosen: Picks | None = None, *, onwards: bool = False) -> None:
    """Save the proposal that was `seen`, with the picks `chosen` on its page. A second tap is idle.

    A pick that differs from the proposal's is a choice by hand, and pinned. A later proposal may move the others.
    """
    require(actor.runs(first.season.league_id))
    chosen = chosen or {}
    with writing(actor.league):
        proposal = Proposal(actor.league, first, onwards)
        if seen != proposal.fingerprint:
            if proposal.is_saved(seen, chosen):
                return
            raise Outdated(
                _("Something has changed since this proposal was made, so it was not saved. Here is a new one.")
            )
        proposed = {pick.fixture.key: pick.referee for pick in proposal.picks}
        own = {pk: chosen[pk] for pk, referee in proposed.items() if chosen.get(pk, referee) != referee}
        _require_allowed(proposal.board, proposed | own, own)
        taken = {pick.fixture.key: pick.referee for pick in proposal.changes if pick.fixture.key not in own}
        with journalled(actor, taken, Why.PROPOSAL):
            give(taken, pinned=False)
        give_by_hand(actor, own)
