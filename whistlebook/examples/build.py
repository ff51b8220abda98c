"""The example leagues, played from a fixed seed up to the middle of their season."""

from collections.abc import Sequence
from datetime import timedelta

from accounts.models import User
from leagues.access import Actor
from leagues.models import Fixture, League, Member, Role
from leagues.models.league import new_token
from leagues.services import people, seasons
from leagues.services.leagues import found_league
from ledger.clock import as_of
from ledger.dice import chance, seeded
from referees.models import CorpsRules, Referee
from referees.services import answers, players
from referees.services.assignments import assign
from referees.services.availability import declare_absence
from referees.services.corps import adjust_xp, appoint
from teams.models import HouseRules
from teams.plugin import BLOOD_BOWL
from teams.services.rosters import enter_team, name_team
from whistlebook.examples import cast, earlier
from whistlebook.examples.campaign import campaign
from whistlebook.examples.develop import correct_mvp
from whistlebook.examples.play import advance, agree_to_shootout, coach_of, evening, play, report
from whistlebook.examples.tournaments import tournaments

SEED = 2016
DAYS_PER_ROUND = 14
ROUNDS_PLAYED = 4


def build_examples() -> None:
    with seeded(SEED):
        commissioner = User.objects.create_user(cast.DEMO_ACCOUNTS["commissioner"], is_founder=True)
        _cup(commissioner)
        _tavern(commissioner)
        campaign(commissioner)
        tournaments(commissioner)


def _found(user: User, name: str, rules: HouseRules, thresholds: str) -> Actor:
    league = League(name=name, game_key=BLOOD_BOWL, time_zone="Europe/Paris", is_example=True)
    return found_league(user, league, [rules, CorpsRules(thresholds=thresholds, per_round=1)])


def _join(boss: Actor, name: str, role: Role) -> Member:
    return people.join(User.objects.create_user(name), people.invite(boss, role))


def _enter(boss: Actor, teams: Sequence[tuple[str, str, Member]]) -> None:
    for name, race, coach in teams:
        choices = boss.league.house_rules.races[race].choices if boss.league.house_rules.tracks_players else ()
        team = enter_team(boss, name, race, coach, affiliation=choices[0][0] if choices else "")
        given = chance().sample(cast.GIVEN_NAMES, team.players.count())
        names = {player.pk: f"{given.pop()} {chance().choice(cast.BYNAMES)}" for player in team.players.all()}
        name_team(boss, team, name, names)


def _season(boss: Actor, rounds_past: int) -> list[list[Fixture]]:
    first_deadline = boss.league.today() - timedelta(days=DAYS_PER_ROUND * (rounds_past - 1) + 5)
    entrants = list(boss.league.competitors.order_by("pk"))
    season = seasons.draw_season(boss, str(first_deadline.year), entrants, first_deadline, DAYS_PER_ROUND)
    return [list(boss.league.fixtures.filter(round=round_).with_details()) for round_ in season.rounds.all()]


def _cup(commissioner: User) -> None:
    days_ago = DAYS_PER_ROUND * (ROUNDS_PLAYED + 1)
    with as_of(evening(League(), -days_ago - earlier.DAYS)):
        boss = _found(commissioner, "Old Bridge League", HouseRules(edition_key="bb2025", ban_after=2), "crp")
        _join(boss, cast.DEMO_ACCOUNTS["auditor"], Role.AUDITOR)
        _enter(boss, [(name, race, _join(boss, coach, Role.COACH)) for name, race, coach in cast.CUP_TEAMS])
        others = [appoint(boss, *referee) for referee in cast.JOURNEYMEN]
    earlier.founders_cup(boss, days_ago)
    with as_of(evening(boss.league, -days_ago)):
        rounds = _season(boss, ROUNDS_PLAYED)
        veteran, dawdler, unlucky = (appoint(boss, *referee) for referee in (cast.VETERAN, cast.DAWDLER, cast.UNLUCKY))

    def is_demo_coach(member: Member) -> bool:
        return member.name == cast.DEMO_ACCOUNTS["coach"]

    for number, fixtures in enumerate(rounds[:ROUNDS_PLAYED], 1):
        fixtures.sort(key=lambda fixture: not any(is_demo_coach(team.coach) for team in fixture.competitors))
        if number in (2, 3):
            agree_to_shootout(boss, fixtures[3 * (number - 2)])
        play(boss, fixtures[0], veteran, 2, turns_near=chance().randint(25, 30))
        if number <= 3:
            play(boss, fixtures[1], dawdler, number % 2, turns_near=(14, 9, 6)[number - 1])
        else:
            assign(boss, fixtures[1], others[0])  # Never played: this one is overdue.
        if number <= 2:
            fate = {"injury": "dice", "casualty": 16, "turns": 19} if number == 2 else {}
            play(boss, fixtures[2], unlucky, 1, turns_near=13, **fate)
        else:
            play(boss, fixtures[2], others[3], 1, turns_near=chance().randint(5, 7), shaken="on")
        mishap = {"injury": "loses-MA"} if number == 2 else {}
        play(
            boss, fixtures[3], others[number % 3], chance().randint(0, 2), turns_near=chance().randint(15, 27), **mishap
        )
        with as_of(evening(boss.league, (fixtures[0].round.deadline - boss.league.today()).days)):
            for referee in (dawdler, unlucky, *others):
                advance(boss, referee)
            advance(boss, veteran, leaving=int(number == ROUNDS_PLAYED))
    adjust_xp(boss, others[1], -2, "Counted twice on the paper sheet. Comptés deux fois sur la feuille.", new_token())
    correct_mvp(boss, rounds[ROUNDS_PLAYED - 1][0], "Wrong MVP. Erreur de JPV.")

    # The round under way: one report waits for the demo coach, and one fixture for a referee.
    current = sorted(
        rounds[ROUNDS_PLAYED], key=lambda fixture: not any(is_demo_coach(team.coach) for team in fixture.competitors)
    )
    for fixture, referee in zip(current, (others[2], veteran, others[1]), strict=False):
        assign(boss, fixture, referee)
    opponent = next(side for side, team in enumerate(current[0].competitors) if not is_demo_coach(team.coach))
    report(coach_of(boss, current[0], opponent), current[0], evening(boss.league, -1), 1, turns_near=7)
    seasons.schedule(boss, current[1], evening(boss.league, 3))
    agree_to_shootout(boss, current[1])
    for fixture, referee in zip(rounds[ROUNDS_PLAYED + 1], (veteran, others[0], others[1], others[3]), strict=True):
        assign(boss, fixture, referee)
    _give_a_player(boss, veteran, current[1])


def _give_a_player(boss: Actor, referee: Referee, accepted: Fixture) -> None:
    """The player has accepted the referee's next match, and has yet to answer for the one after."""
    member = _join(boss, cast.DEMO_ACCOUNTS["referee"], Role.COACH)
    players.link(boss, referee, member)
    player, today = Actor(boss.league, member.user, member), boss.league.today()
    answers.accept(player, referee, accepted)
    declare_absence(player, referee, today + timedelta(days=6), today + timedelta(days=8))


def _tavern(commissioner: User) -> None:
    """Bare scores under the 2009 rules, with coaches who have no account. It can take on a struck-off referee."""
    with as_of(evening(League(), -DAYS_PER_ROUND * 3)):
        boss = _found(
            commissioner, "Ligue de la Taverne", HouseRules(edition_key="crp", tracks_players=False), "third-edition"
        )
        _enter(boss, [(name, race, people.add_coach(boss, coach)) for name, race, coach in cast.TAVERN_TEAMS])
        rounds = _season(boss, 2)
        corps = [appoint(boss, *referee) for referee in cast.TAVERN_REFEREES]
    for fixtures in rounds[:2]:
        for fixture, referee in zip(fixtures, corps, strict=True):
            play(boss, fixture, referee, chance().randint(0, 1), turns_near=chance().randint(12, 28))
    for referee in corps:
        advance(boss, referee)
    for fixtures in rounds[2:]:
        for fixture, referee in zip(fixtures, corps, strict=True):
            assign(boss, fixture, referee)
