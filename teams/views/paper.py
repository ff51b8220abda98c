from collections.abc import Iterable

from django.http import HttpRequest, HttpResponse

from leagues.access import Actor, Need
from leagues.models import Fixture
from leagues.page_cache import cached_page
from leagues.plugins import settlement_of
from leagues.reports.drafts import open_draft, switched_off_for
from leagues.reports.sheets import Sheet
from leagues.views.gates import league_view, load_fixture
from leagues.views.paper import print_page
from leagues.views.seasons import load_round, round_url
from teams.display import reminders
from teams.report import sheet as part
from teams.report.checks import acts_of
from teams.report.match import MatchSection
from teams.report.squads import Squad, filed_squads
from teams.rules.events import Act
from teams.terms import TALLIES
from teams.views.gates import require_players
from teams.views.teams import load_team


@league_view(Need.READ)
@cached_page
def print_roster(request: HttpRequest, actor: Actor, pk: int) -> HttpResponse:
    team = load_team(actor, pk)
    require_players(actor)
    players = team.on_books
    context = {"team": team, "players": players, "reminders": reminders.for_roster(team, players)}
    return print_page(request, "teams/paper/roster.html", back=team.get_absolute_url(), **context)


def _squads(fixture: Fixture) -> list[Squad]:
    if revision := fixture.report.filed:
        sheet = Sheet.of(revision)
        return filed_squads(fixture, part.read(sheet)) if part.lineups_of(sheet) else []
    return MatchSection.of(open_draft(fixture)).squads


def _sections(fixture: Fixture) -> list[str]:
    off = switched_off_for(fixture)
    sections = settlement_of(fixture.league).sections
    return [section.on_paper(fixture) for section in sections if section.switch not in off]


def _sheets(request: HttpRequest, actor: Actor, fixtures: Iterable[Fixture], back: str) -> HttpResponse:
    edition = actor.league.house_rules.edition
    reminds = request.GET.get("reminders") != "no"
    sheets = []
    for fixture in fixtures:
        squads = _squads(fixture)
        sheets.append((fixture, squads, _sections(fixture), reminders.for_match(squads) if reminds else None))
    tallies = [TALLIES[act] for act in TALLIES if act in acts_of(edition) and act is not Act.AWARDED]
    context = {"sheets": sheets, "tallies": tallies, "edition": edition, "reminds": reminds}
    return print_page(request, "teams/paper/sheets.html", back=back, **context)


@league_view(Need.READ)
def print_match(request: HttpRequest, actor: Actor, pk: int) -> HttpResponse:
    fixture = load_fixture(actor, pk)
    return _sheets(request, actor, [fixture], fixture.get_absolute_url())


@league_view(Need.READ)
def print_round(request: HttpRequest, actor: Actor, pk: int) -> HttpResponse:
    round_ = load_round(actor, pk)
    fixtures = actor.league.fixtures.filter(round=round_).uncancelled().with_details()
    return _sheets(request, actor, fixtures, round_url(actor.league.slug, round_))
