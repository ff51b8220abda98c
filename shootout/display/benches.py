from dataclasses import dataclass

from leagues.models import Competitor
from shootout.report.section import ShootoutSection
from teams.queries import teams_of


@dataclass(frozen=True)
class Figure:
    pk: int
    number: int | str
    caption: str  # His name, or what he is.

    def __str__(self) -> str:
        return f"#{self.number} {self.caption}".strip()


@dataclass(frozen=True)
class Bench:
    side: int
    team: Competitor
    sweeper: Figure | None
    queue: list[Figure]
    able: list[tuple[Figure, int | None]]  # With his place, the Sweeper's being 0.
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


def figure(section: ShootoutSection, pk: int) -> Figure:
    if not section.match.rules.tracks_players:
        return Figure(pk, pk, "")
    if (player := section.match.players.get(pk)) is None:
        return Figure(pk, "?", section.name(pk))
    return Figure(pk, player.number, player.known_as.partition(" ")[2])


def benches(section: ShootoutSection) -> list[Bench]:
    card, fixture, found = section.card, section.draft.fixture, []
    teams, played = (card.shootout.teams, card.shootout.played) if card.shootout else (card.teams, ())
    rerolls = card.rerolls if card.begun else [team.rerolls for team in teams_of(fixture).values()]
    for side, team in enumerate(teams):
        places = {pk: place for place, pk in enumerate(card.picks[side])}
        found.append(
            Bench(
                side,
                fixture.competitors[side],
                None if team.sweeper is None else figure(section, team.sweeper),
                [figure(section, pk) for pk in team.queue],
                [(figure(section, pk), places.get(pk)) for pk in section.able(side)],
                rerolls[side],
                card.ready[side],
                card.late[side],
                [end.succeeds for duel, end in played if duel.side == side],
            )
        )
    return found
