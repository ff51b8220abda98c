"""A finished season of the example league: Swiss rounds, then play-offs, with referees as proposed."""

from datetime import date, datetime, timedelta

from leagues.access import Actor
from leagues.models import Format, League, Round
from leagues.seasons.table import Table
from leagues.services import closing, playoffs, seasons, swiss
from leagues.services.forfeits import forfeit
from ledger.clock import as_of
from ledger.dice import chance
from referees.models import Assignment
from referees.services.proposals import Proposal, accept
from whistlebook.examples.play import advance, agree_to_shootout, evening, play

TEAMS, SWISS_ROUNDS, QUALIFIERS, DAYS_PER_ROUND = 5, 3, 4, 14
DAYS = DAYS_PER_ROUND * 6


def founders_cup(boss: Actor, days_ago: int) -> None:
    """Play a whole season, which ends that many days ago."""
    league = boss.league
    teams, start = list(league.competitors.order_by("pk")[:TEAMS]), league.today() - timedelta(days=days_ago + DAYS)
    shape = seasons.Shape(Format.SWISS, rounds=SWISS_ROUNDS)
    first_deadline = start + timedelta(days=DAYS_PER_ROUND)
    with as_of(_eve(league, first_deadline)):
        season = seasons.draw_season(boss, "Founders’ Cup", teams, first_deadline, DAYS_PER_ROUND, shape)
    for round_ in season.rounds.all():
        with as_of(_eve(league, round_.deadline)):
            swiss.pair_next(boss, season, round_.number)
        _round(boss, round_, has_forfeit=round_.number == 2)
    seeds = playoffs.qualifiers(Table(league, season), QUALIFIERS)
    deadline = first_deadline + SWISS_ROUNDS * timedelta(days=DAYS_PER_ROUND)
    with as_of(_eve(league, deadline)):
        playoffs.draw(boss, season, seeds, deadline, third_place=True)
    for round_ in season.rounds.filter(to_final__isnull=False):
        _round(boss, round_)
    with as_of(evening(league, -days_ago)):
        closing.close(boss, season)


def _eve(league: League, deadline: date) -> datetime:
    """Give the first evening of the round with this deadline."""
    return evening(league, (deadline - league.today()).days - DAYS_PER_ROUND + 1)


def _round(boss: Actor, round_: Round, *, has_forfeit: bool = False) -> None:
    with as_of(_eve(boss.league, round_.deadline)):
        accept(boss, round_, Proposal(boss.league, round_).fingerprint)
    fixtures = list(boss.league.fixtures.filter(round=round_).with_details())
    last_evening = evening(boss.league, (round_.deadline - boss.league.today()).days)
    absent = fixtures.pop() if has_forfeit else None
    if round_.to_final == 1:
        agree_to_shootout(boss, fixtures[0])
    for fixture in fixtures:
        referee = Assignment.objects.get(fixture=fixture).referee
        play(boss, fixture, referee, chance().randint(0, 1), turns_near=chance().randint(12, 26), winner=0)
    with as_of(last_evening):
        if absent:
            forfeit(boss, absent, [1], "Snowed in. Bloqué par la neige.", rewarded=True)
        for referee in boss.league.referees.all():
            advance(boss, referee)
