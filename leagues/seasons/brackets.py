"""A season's knock-outs as they stand: who is seated where, and who has gone through."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import groupby

from django.utils.functional import cached_property

from leagues.models import Bracket, Entrant, Round, Tie
from leagues.rules.knockout import FINAL, NOBODY, THIRD_PLACE, Place, Slot, Verdict, comes_from
from leagues.rules.standings import Outcome
from leagues.seasons.table import Table
from leagues.seasons.terms import decider_words


@dataclass(frozen=True)
class Seat:
    """One line of a tie, as the bracket shows it."""

    entrant: Entrant | None
    is_empty: bool
    is_bye: bool
    seed: int | None
    score: int | None
    through: bool
    forfeited: bool
    mark: str = ""  # How it won a level match.


@dataclass(frozen=True)
class Box:
    tie: Tie
    seats: list[Seat]

    @property
    def had_decider(self) -> bool:
        first, second = self.seats
        return first.score is not None and first.score == second.score


@dataclass
class Tree:
    table: Table
    bracket: Bracket
    ties: dict[Slot, Tie]  # The first round first.

    def verdict(self, slot: Slot) -> Verdict:
        tie = self.ties.get(slot)
        if tie is None:
            return Verdict(NOBODY, NOBODY)
        if tie.walkover is not None:
            return Verdict(tie.walkover, NOBODY)
        sides = {result.outcome: entrant for entrant, result in self.table.results_in(tie.fixture_id).items()}
        if Outcome.WIN in sides:
            return Verdict(sides[Outcome.WIN], sides[Outcome.LOSS])
        return Verdict(NOBODY, NOBODY) if sides else Verdict()

    def fed(self) -> Iterator[tuple[Tie, int, Place]]:
        """Each place that an earlier tie fills, with whoever has earned it."""
        for slot, tie in self.ties.items():
            for side in (0, 1) if slot.feeder(0) in self.ties else ():
                yield tie, side, comes_from(self.verdict(slot.feeder(side)), slot)

    @property
    def is_over(self) -> bool:
        return all(self.verdict(slot).winner is not None for slot in self.ties)

    @property
    def podium(self) -> list[Place]:
        final = self.verdict(FINAL)
        return [final.winner, final.loser, self.verdict(THIRD_PLACE).winner]

    def _box(self, tie: Tie) -> Box:
        results = self.table.results_in(tie.fixture_id)
        seeds, winner = self.bracket.seeds, self.verdict(tie.slot).winner
        seats = []
        for place in tie.places:
            result = results.get(place)
            seats.append(
                Seat(
                    self.table.entrants.get(place),
                    place == NOBODY,
                    place == NOBODY and tie.slot.feeder(0) not in self.ties,
                    seeds.index(place) + 1 if place in seeds else None,
                    result.scored if result else None,
                    through=bool(winner) and place == winner,
                    forfeited=bool(result and result.forfeit) and place != winner,
                    mark=decider_words(result) if result and place == winner else "",
                )
            )
        return Box(tie, seats)

    @cached_property
    def columns(self) -> list[tuple[Round, list[Box]]]:
        ties = (tie for tie in self.ties.values() if not tie.is_for_third)
        return [
            (round_, list(map(self._box, round_ties))) for round_, round_ties in groupby(ties, lambda tie: tie.round)
        ]

    @property
    def third_place(self) -> Box | None:
        return self._box(self.ties[THIRD_PLACE]) if THIRD_PLACE in self.ties else None


def trees(table: Table) -> list[Tree]:
    ties = Tie.objects.filter(bracket__season=table.season).select_related("bracket__division", "round")
    grouped = groupby(ties, lambda tie: tie.bracket)
    return [Tree(table, bracket, {tie.slot: tie for tie in bracket_ties}) for bracket, bracket_ties in grouped]
