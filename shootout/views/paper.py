from dataclasses import dataclass, field
from itertools import zip_longest

from django.http import HttpRequest, HttpResponse

from leagues.access import Actor, Need
from leagues.models import Fixture
from leagues.reports.drafts import open_draft
from leagues.reports.sheets import Sheet
from leagues.reports.summary import ruling
from leagues.views.gates import league_view, load_fixture
from leagues.views.paper import print_page
from shootout.report import filed
from shootout.report import sheet as part
from shootout.report.section import ShootoutSection
from shootout.rules.card import ShootoutCard, moves_of
from shootout.terms import OUTCOMES, Namer, tell
from teams.report import sheet as match_part

PLACES, ATTEMPTS = 16, 14  # The fewest rows.


@dataclass(frozen=True)
class Filling:
    """`able` are each team's players, as the report knows them."""

    card: ShootoutCard = field(default_factory=ShootoutCard)
    name: Namer = str
    able: tuple[list[int], ...] = ([], [])


def _filling(actor: Actor, fixture: Fixture) -> Filling:
    if revision := fixture.report.filed:
        sheet = Sheet.of(revision)
        card = ShootoutCard()
        for move in moves_of(record) if (record := part.read(sheet)) else ():
            card.play(move)
        lineups = match_part.lineups_of(sheet)
        able = tuple([shirt.player for shirt in lineup.playing] for lineup in lineups)
        return Filling(card, filed.namer(sheet), able) if able else Filling()
    section = ShootoutSection.of(open_draft(fixture))
    if not (actor.reports_on(fixture) or actor.audits):  # What a draft holds is not public.
        able = tuple([player.pk for player in squad.playing] for squad in section.match.squads)
        return Filling(ShootoutCard(), section.name, able or ([], []))
    return Filling(section.card, section.name, (section.able(0), section.able(1)))


def _padded(rows: list[object], fewest: int) -> list[object]:
    return [row for row, _nth in zip_longest(rows, range(fewest))]


@league_view(Need.READ, when_off=Need.PLAY)
def print_shootout(request: HttpRequest, actor: Actor, pk: int) -> HttpResponse:
    fixture = load_fixture(actor, pk)
    is_blank = "blank" in request.GET
    filling = Filling() if is_blank else _filling(actor, fixture)
    revision = None if is_blank else fixture.report.filed
    card = filling.card
    teams = []
    for side, team in enumerate(fixture.competitors):
        picks = card.picks[side]
        players = (
            picks if card.ready[side] else [*picks, *(player for player in filling.able[side] if player not in picks)]
        )
        rows: list[object] = [
            (filling.name(player), picks.index(player) if player in picks else None) for player in players
        ]
        teams.append((team, _padded(rows, PLACES), card.begun.rerolls[side] if card.begun else ""))
    told = tell(card.shootout, card.attempts, fixture.competitors, filling.name) if card.shootout else []
    return print_page(
        request,
        "shootout/paper.html",
        fixture=fixture,
        is_blank=is_blank,
        is_agreed=card.begun or (not is_blank and fixture.agreements.count() == len(teams)),
        teams=teams,
        first=card.shootout and fixture.competitors[card.shootout.first],
        attempts=_padded(list(told), ATTEMPTS),
        outcomes=OUTCOMES.items(),
        revision=revision,
        ruling=revision and ruling(fixture, Sheet.of(revision)),
        back=fixture.get_absolute_url(),
    )
