"""The prepared queries that most pages begin with."""

from collections import defaultdict
from collections.abc import Iterable

from django.db.models import FilteredRelation, Q, QuerySet

from leagues import games
from leagues.models import Bracket, Competitor, Entrant, Fixture, League, Member, Report, Round, Season, Side, Tap
from leagues.models.reports import AHEAD
from ledger.memory import lasting, remembered
from ledger.prepared import first, prepared


def _rules(prefix: str = "") -> list[str]:
    """The ways from a league to the rules of every game."""
    forms = (form for game in games.registered.values() for form in game.rules_forms)
    return [prefix + form._meta.model._meta.get_field("league").related_query_name() for form in forms]


@prepared
def _league(slug: str, user: int | None) -> QuerySet[League]:
    leagues = League.objects.filter(slug=slug).select_related(*_rules()).order_by()
    if user is None:
        return leagues
    own = FilteredRelation("members", condition=Q(members__user=user))
    return leagues.annotate(own=own).select_related("own")  # type: ignore[misc]


def league_and_member(slug: str, user: int | None) -> tuple[League | None, Member | None]:
    league = first(_league(slug, user))
    return league, getattr(league, "own", None)


@prepared
def memberships(user: int) -> QuerySet[Member]:
    return Member.objects.filter(user=user).select_related(*_rules("league__")).order_by("league__name")


@remembered
def _seasons(league: int) -> QuerySet[Season]:
    return Season.objects.filter(league=league)


def seasons_of(league: League) -> list[Season]:
    """The latest first."""
    seasons = _seasons(league.pk)
    for season in seasons:
        season.league = league
    return seasons


@remembered
def competitors_of(league: int) -> QuerySet[Competitor]:
    return Competitor.objects.filter(league=league)


@remembered
def entrants_of(season: int) -> QuerySet[Entrant]:
    entered = Entrant.objects.filter(season=season).select_related("competitor__coach", "former_coach", "division")
    return entered.order_by("competitor__name")


@lasting
def _sides(fixtures: list[int]) -> QuerySet[Side]:
    return Side.objects.filter(fixture__in=fixtures).select_related("competitor__coach", "former_coach")


def in_full(league: League, fixtures: Iterable[Fixture]) -> list[Fixture]:
    """Give fixtures their league and their sides. The same fixture may come twice."""
    fixtures, seats = list(fixtures), defaultdict(list)
    for side in _sides(sorted({each.pk for each in fixtures})):
        seats[side.fixture_id].append(side)
    for fixture in fixtures:
        fixture._state.fields_cache["league"], fixture.seats = league, seats[fixture.pk]
        if (report := fixture._state.fields_cache.get("report")) and report.revision:
            report.revision._state.fields_cache["fixture"] = fixture
        for side in fixture.seats:
            side._state.fields_cache["fixture"] = fixture
    return fixtures


@prepared
def _fixture(league: int, pk: int) -> QuerySet[Fixture]:
    return Fixture.objects.filter(league=league, pk=pk).with_reports()


def fixture_in(league: League, pk: int) -> Fixture | None:
    return first(in_full(league, _fixture(league.pk, pk)))


@prepared
def _in_round(round_: int) -> QuerySet[Fixture]:
    return Fixture.objects.filter(round=round_).with_reports()


def fixtures_of_round(league: League, round_: int) -> list[Fixture]:
    return in_full(league, _in_round(round_))


@prepared
def _fixtures_of(competitor: int, every_season: bool) -> QuerySet[Fixture]:
    own = Fixture.objects.filter(sides__competitor=competitor).in_outline()
    latest = Season.objects.filter(entrants__competitor=competitor).values("pk")[:1]
    # As lists of ids, these spare its older fixtures every join.
    rounds, ahead = Round.objects.filter(season=latest), Report.objects.filter(status__in=AHEAD).values("fixture")
    shown = Q() if every_season else Q(round__in=rounds) | Q(pk__in=ahead)
    return own.filter(shown).order_by("round__season", "round_id", "id")


def latest_fixtures(league: League, competitor: int, *, every_season: bool = False) -> list[Fixture]:
    """The latest season first. Of its earlier seasons, only what is unfinished, unless `every_season`."""
    return in_full(league, _fixtures_of(competitor, every_season))


@remembered
def taps_of(report: int) -> QuerySet[Tap]:
    return Tap.objects.filter(report=report).select_related("author")


def taps_on(report: Report, screen: str) -> list[Tap]:
    return [each for each in taps_of(report.pk) if each.screen == screen]


@prepared
def _brackets(season: int) -> QuerySet[Bracket, int]:
    return Bracket.objects.filter(season=season).values_list("pk", flat=True)


def has_brackets(season: int) -> bool:
    return bool(_brackets(season))
