from dataclasses import dataclass

from leagues.models import Competitor
from shootout.report.section import ShootoutSection


@dataclass(frozen=True)
class BenchPlayer:
    pk: int
    number: int | str
    caption: str  # His name, or what he is.

    def __str__(self) -> str:
        return f"#{self.number} {self.caption}".strip()


@dataclass(frozen=True)
class ShootoutBench:
    side: int
    team: Competitor
    sweeper: BenchPlayer | None
    queue: list[BenchPlayer]
    able: list[tuple[BenchPlayer, int | None]]  # With his place, the Sweeper's being 0.
    rerolls: int
    is_ready: bool
    is_late: bool
    marks: list[bool]  # Whether each of its attempts succeeded.

    @property
    def numbers(self) -> str:
        return ", ".join(str(player.number) for player in self.queue)

    @property
    def rest(self) -> list[int]:
        return [figure.pk for figure, place in self.able if place is None]


def figure(section: ShootoutSection, pk: int) -> BenchPlayer:
    if not section.match.rules.tracks_players:
        return BenchPlayer(pk, pk, "")
    if (player := section.match.players.get(pk)) is None:
        return BenchPlayer(pk, "?", section.name(pk))
    return BenchPlayer(pk, player.number, player.known_as.partition(" ")[2])


def bench_of(section: ShootoutSection, side: int, rerolls: int) -> ShootoutBench:
    card = section.card
    team = (card.shootout or card).teams[side]
    places = {pk: place for place, pk in enumerate(card.picks[side])}
    return ShootoutBench(
        side,
        section.draft.fixture.competitors[side],
        None if team.sweeper is None else figure(section, team.sweeper),
        [figure(section, pk) for pk in team.queue],
        [(figure(section, pk), places.get(pk)) for pk in section.able(side)],
        rerolls,
        card.ready[side],
        card.late[side],
        [end.succeeds for duel, end in card.shootout.played if duel.side == side] if card.shootout else [],
    )
