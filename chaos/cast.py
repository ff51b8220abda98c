"""The leagues that the clients play in, set up through the services."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from datetime import datetime, timedelta
from itertools import count, cycle, islice
from math import ceil, comb

from django.utils import timezone

from accounts.models import User
from accounts.tokens import issue
from duels.models import DuelRules
from duels.plugin import DUELS
from duels.rules.oeil_noir.sheet import STATS, Hero
from duels.services import fighters
from leagues.access import Actor
from leagues.models import Competitor, League, Member, Role
from leagues.services import people, seasons
from leagues.services.leagues import found_league
from ledger.clock import as_of
from referees.models import CorpsRules
from referees.services.corps import appoint
from teams.models import HouseRules
from teams.plugin import BLOOD_BOWL
from teams.services.rosters import enter_team
from warbands.models import CampaignRules
from warbands.plugin import MORDHEIM
from warbands.services import recruiting

LARGEST_LEAGUE = 14
WEEK = timedelta(days=7)  # Between rounds: time enough for a duellist to heal.


@dataclass(frozen=True)
class Job:
    """A match to report. `filer` and `opponent` are its coaches' tokens."""

    game: str
    slug: str
    fixture: int
    played_at: datetime
    filer: str
    opponent: str
    referee: int | None

    @property
    def api(self) -> str:
        return f"/api/v1/leagues/{self.slug}/fixtures/{self.fixture}"

    @property
    def page(self) -> str:
        return f"/leagues/{self.slug}/matches/{self.fixture}/"


def _team(boss: Actor, name: str, coach: Member) -> Competitor:
    return enter_team(boss, name, "human", coach)


def _warband(boss: Actor, name: str, coach: Member) -> Competitor:
    warband = recruiting.found(boss, name, "reikland", coach, "Captain")
    for profile, models in (("champion", 1), ("youngblood", 1), ("warrior", 5), ("marksman", 5)):
        recruiting.recruit(boss, warband, profile, name=profile.title(), count=models)
    return warband


def _fighter(boss: Actor, name: str, coach: Member) -> Competitor:
    return fighters.enter(boss, name, Hero(dict.fromkeys(STATS, 10)), coach)


ENTER: dict[str, Callable[[Actor, str, Member], Competitor]] = {
    BLOOD_BOWL: _team,
    MORDHEIM: _warband,
    DUELS: _fighter,
}


def _found(founder: User, game: str, name: str) -> Actor:
    league = League(name=name, game_key=game)
    if game == BLOOD_BOWL:
        return found_league(founder, league, [HouseRules(edition_key="bb2025"), CorpsRules()])
    return found_league(founder, league, [CampaignRules() if game == MORDHEIM else DuelRules(system="oeil-noir")])


def round_robin(founder: User, game: str, name: str, matches: int) -> list[Job]:
    """So many matches of a new league, in the order of play. Referees are shared, as teams are."""
    size = next(size for size in count(2) if comb(size, 2) >= matches)
    began = timezone.now() - WEEK * (size + 2)
    with as_of(began):
        boss = _found(founder, game, name)
        league, invitation = boss.league, people.invite(boss, Role.COACH)
        coaches = [User.objects.get_or_create(username=f"coach-{nth}")[0] for nth in range(size)]
        entrants = [ENTER[game](boss, f"Side of {coach}", people.join(coach, invitation)) for coach in coaches]
        seasons.draw_season(boss, "One", entrants, (began + WEEK).date(), WEEK.days)
        corps = [appoint(boss, f"Referee {nth}", "dwarf").pk for nth in range(size // 2) if game == BLOOD_BOWL]
    tokens = {entrant.pk: issue(coach, name) for entrant, coach in zip(entrants, coaches, strict=True)}
    jobs, referees = [], cycle(corps)
    for fixture in league.fixtures.with_details()[:matches]:
        filer, opponent = (tokens[competitor.pk] for competitor in fixture.competitors)
        played_at = began + WEEK * fixture.round.number
        jobs.append(Job(game, league.slug, fixture.pk, played_at, filer, opponent, next(referees, None)))
    return jobs


def _shares(total: int, parts: int) -> Iterator[int]:
    return (len(range(nth, total, parts)) for nth in range(parts))


def cast(founder: User, reports: int) -> list[Job]:
    """As many leagues of each game as it takes, playing in turn."""
    leagues = len(ENTER) * ceil(reports / len(ENTER) / comb(LARGEST_LEAGUE, 2))
    games = zip(islice(cycle(ENTER), leagues), _shares(reports, leagues), strict=True)
    queues = [round_robin(founder, game, f"{game} {nth}", share) for nth, (game, share) in enumerate(games, 1)]
    return [queues[nth % leagues][nth // leagues] for nth in range(reports)]
