"""A Blood Bowl league and a Mordheim campaign of any length, played through the services from a fixed seed."""

from collections.abc import Callable
from dataclasses import dataclass
from datetime import datetime, timedelta
from itertools import cycle

from django.utils import timezone

from accounts.models import User
from leagues.access import Actor
from leagues.fields import MomentField
from leagues.models import Fixture, Format, League, Revision, Role, Round, Status
from leagues.models.league import new_token
from leagues.reports.drafts import open_draft
from leagues.services import closing, people, reports, seasons
from leagues.services.drafts import Edit, save_values
from leagues.services.leagues import found_league
from ledger.clock import as_of
from ledger.dice import chance
from referees.models import CorpsRules
from referees.services.assignments import assign
from referees.services.corps import appoint
from teams.models import HouseRules
from teams.plugin import BLOOD_BOWL
from teams.rules.events import Act, By, Happening
from teams.services.events import tap_all, tracked
from teams.services.rosters import enter_team
from warbands.models import CampaignRules
from warbands.plugin import MORDHEIM
from whistlebook.examples import campaign, cast
from whistlebook.examples.develop import develop
from whistlebook.examples.inducing import induce
from whistlebook.examples.play import advance, coach_of, evening

LEAGUE = "Benchmark League"
DAYS = 7
COMMISSIONER = "commissioner"


@dataclass(frozen=True)
class Size:
    """Each season is a round robin of the same teams, under the same referees."""

    seasons: int = 1
    teams: int = 16
    referees: int = 12

    @property
    def rounds(self) -> int:
        return self.teams - 1


def _account(name: str) -> User:
    return User.objects.get_or_create(username=name, defaults={"is_founder": True})[0]


def full_match(fixture: Fixture) -> list[Happening]:
    """A 2–1 with three casualties, two completions, a sending-off and two MVPs."""
    luck = chance()
    squads = [luck.sample([player.pk for player in squad.fielded], 11) for squad in tracked(fixture).squads]
    won, lost = luck.sample([0, 1], 2)
    return [
        *(Happening(Act.TOUCHDOWN, side, luck.choice(squads[side])) for side in (won, lost, won)),
        *(Happening(Act.COMPLETION, side, luck.choice(squads[side])) for side in (won, lost)),
        *(
            Happening(Act.CASUALTY, side, squads[side][nth], By.BLOCK, squads[1 - side][-1])
            for side, nth in ((won, 0), (lost, 0), (lost, 1))
        ),
        Happening(Act.SEND_OFF, lost, squads[lost][2], By.REFEREE),
        *(Happening(Act.MVP, side, luck.choice(squads[side][3:])) for side in (won, lost)),
    ]


def _file(boss: Actor, fixture: Fixture, when: datetime) -> Revision:
    filer = coach_of(boss, fixture, 0)
    played_at = timezone.localtime(when, boss.league.zone).strftime(MomentField.FORMAT)
    typed = {"played_at": played_at, "turns_near": str(chance().randint(12, 28))}
    save_values(filer, fixture, Edit(new_token(), typed, {}))
    induce(filer, fixture)
    tap_all(filer, fixture, full_match(fixture))
    return reports.file_report(filer, fixture, open_draft(fixture).score)


def _evening_of(round_: Round) -> datetime:
    league = round_.season.league
    return evening(league, (round_.deadline - league.today()).days - 3)


def file_round(boss: Actor, round_: Round) -> None:
    when = _evening_of(round_)
    with as_of(when + timedelta(hours=3)):
        for fixture in round_.fixtures.with_details():
            _file(boss, fixture, when)


def finish_round(boss: Actor, round_: Round, *, developing: bool = True) -> None:
    """Confirm what is not confirmed yet. Then the coaches spend, and the referees advance."""
    with as_of(_evening_of(round_) + timedelta(hours=3)):
        for fixture in round_.fixtures.with_details():
            if fixture.report.status == Status.SUBMITTED:
                reports.confirm(coach_of(boss, fixture, 1), fixture, 1)
            for side in (0, 1) if developing else ():
                develop(coach_of(boss, fixture, side), fixture, side)
        for referee in boss.league.referees.all():
            advance(boss, referee)


def blood_bowl(size: Size, *, unplayed: int = 1, progress: Callable[[], object] = bool) -> League:
    """So many of its last rounds are still to play."""
    days_ago = DAYS * (size.seasons * size.rounds - 1)
    with as_of(evening(League(), -days_ago - DAYS)):
        league = League(name=LEAGUE, game_key=BLOOD_BOWL, is_example=True)
        boss = found_league(_account(COMMISSIONER), league, [HouseRules(ban_after=2), CorpsRules()])
        races = cycle(race for _name, race, _coach in cast.CUP_TEAMS)
        for nth in range(1, size.teams + 1):
            coach = people.join(_account(f"coach-{nth}"), people.invite(boss, Role.COACH))
            enter_team(boss, f"Example Team {nth}", next(races), coach)
        races = cycle(race for _name, race in cast.JOURNEYMEN)
        corps = cycle([appoint(boss, f"Example Referee {nth + 1}", next(races)) for nth in range(size.referees)])
    teams, left = list(league.competitors.order_by("pk")), size.seasons * size.rounds
    for nth in range(1, size.seasons + 1):
        season = seasons.draw_season(boss, f"Season {nth}", teams, league.today() - timedelta(DAYS * (left - 2)), DAYS)
        for round_ in season.rounds.all():
            for fixture in round_.fixtures.with_details():
                assign(boss, fixture, next(corps))
            if (left := left - 1) >= unplayed:
                file_round(boss, round_)
                finish_round(boss, round_)
            progress()
        if left:
            closing.close(boss, season)
    return league


def mordheim(size: Size) -> League:
    """Four warbands, each of which fights as often as a team of that size plays."""
    rounds = size.seasons * size.rounds
    with as_of(evening(League(), -DAYS * (rounds + 1))):
        league = League(name="Benchmark Campaign", game_key=MORDHEIM, is_example=True)
        boss = found_league(_account("campaigner"), league, [CampaignRules()])
        warbands = [
            campaign.found(boss, name, faction, _account(f"captain-{nth}").username, roster)
            for nth, (name, faction, _coach, roster) in enumerate(cast.WARBANDS, 1)
        ]
    for left in range(rounds, 0, -1):
        if left % size.rounds == 0:
            deadline, shape = league.today() - timedelta(DAYS * (left - size.rounds)), seasons.Shape(Format.OPEN)
            seasons.draw_season(boss, f"Season {league.seasons.count() + 1}", warbands, deadline, DAYS, shape)
        order = chance().sample(warbands, len(warbands))
        with as_of(evening(league, -DAYS * left) + timedelta(hours=2)):
            for pair in (order[:2], order[2:]):
                # A hero of each side falls and recovers, so that no warband runs out of warriors.
                campaign.fight(boss, pair, [(side, 1, {"serious-1": "45"}) for side in (0, 1)], DAYS * left)
            for warband in warbands if left > 1 else ():
                campaign.decide(boss, warband, ["advance", "explore", "wyrdstone", "upkeep"])
    return league
