"""Making up a match, and reporting it through the same services as the pages."""

from datetime import datetime, time, timedelta

from django.utils import timezone

from leagues.access import Actor
from leagues.fields import MomentField
from leagues.models import Fixture, League, Revision
from leagues.models.league import new_token
from leagues.reports.drafts import open_draft
from leagues.services import reports
from leagues.services.drafts import Edit, save_values
from leagues.services.reports import file_report
from ledger.clock import as_of
from ledger.dice import chance
from referees.models import Referee
from referees.services.advances import roll_advance, take_advance
from referees.services.assignments import assign
from shootout.services.agreement import agree
from teams.report.match import MatchSection
from teams.rules.events import Act, By, Given, Happening
from teams.services.events import tap_all
from whistlebook.examples.develop import develop
from whistlebook.examples.inducing import induce
from whistlebook.examples.shootouts import shoot_out


def report(filer: Actor, fixture: Fixture, played_at: datetime, send_offs: int, **typed: object) -> Revision:
    values = {name: str(value) for name, value in typed.items()}
    values["played_at"] = timezone.localtime(played_at, filer.league.zone).strftime(MomentField.FORMAT)
    if not filer.league.house_rules.tracks_players:
        values |= {"home_score": str(_touchdowns()), "away_score": str(_touchdowns()), "send_offs": str(send_offs)}
    save_values(filer, fixture, Edit(new_token(), values, {}))
    is_level = fixture.agreements.exists()
    if filer.league.house_rules.tracks_players:
        induce(filer, fixture)
        _tap_events(filer, fixture, send_offs, [_touchdowns()] * 2 if is_level else [_touchdowns(), _touchdowns()])
    if is_level:
        shoot_out(filer, fixture)
    return file_report(filer, fixture, open_draft(fixture).score)


def _touchdowns() -> int:
    return chance().choice([0, 0, 1, 1, 2, 2, 3])


def _tap_events(filer: Actor, fixture: Fixture, send_offs: int, score: list[int]) -> None:
    luck = chance()
    squads = MatchSection.of(open_draft(fixture)).squads
    sides = [[player.pk for player in squad.fielded] for squad in squads]
    events = []
    for side, players in enumerate(sides):
        scorers = [luck.choice(players[1:7]) for _ in range(score[side])]
        stars = [hire.player for hire in squads[side].hires if hire.player]
        events += [Happening(Act.TOUCHDOWN, side, scorer) for scorer in [*stars, *scorers][: score[side]]]
        events += [Happening(Act.COMPLETION, side, luck.choice(players[3:7])) for _ in range(luck.randint(0, 2))]
        for victim in luck.sample(players, luck.randint(0, 2)):
            by = luck.choice([By.BLOCK] * 6 + [By.FOUL, By.CROWD, By.REFEREE])
            culprit = luck.choice(sides[1 - side]) if by is By.BLOCK else None
            given = Given({"casualty": luck.randint(1, 12)} if luck.random() < 0.3 else {})
            events.append(Happening(Act.CASUALTY, side, victim, by, culprit, given))
    everyone = [(side, player) for side, players in enumerate(sides) for player in players]
    events += [Happening(Act.SEND_OFF, side, player, By.REFEREE) for side, player in luck.sample(everyone, send_offs)]
    luck.shuffle(events)
    events += [Happening(Act.MVP, side, luck.choice(players)) for side, players in enumerate(sides)]
    tap_all(filer, fixture, events)


def evening(league: League, days_from_today: int) -> datetime:
    return datetime.combine(league.today() + timedelta(days=days_from_today), time(20), league.zone)


def coach_of(boss: Actor, fixture: Fixture, side: int) -> Actor:
    """The side's coach, or the commissioner for one without an account."""
    user = fixture.competitors[side].coach.user
    return Actor.of(user, boss.league) if user else boss


def agree_to_shootout(boss: Actor, fixture: Fixture) -> None:
    """Have both coaches agree to a shootout. Once played, this match will end level."""
    with as_of(evening(boss.league, min((fixture.round.deadline - boss.league.today()).days - 10, -1))):
        for side, team in enumerate(fixture.competitors):
            agree(coach_of(boss, fixture, side), fixture, team)


def play(boss: Actor, fixture: Fixture, referee: Referee, send_offs: int, **typed: object) -> None:
    days_ago = (boss.league.today() - fixture.round.deadline).days + chance().randint(1, 8)
    played_at = evening(boss.league, -days_ago)
    with as_of(played_at - timedelta(days=1)):
        assign(boss, fixture, referee)
    with as_of(played_at + timedelta(hours=3)):
        revision = report(coach_of(boss, fixture, 0), fixture, played_at, send_offs, **typed)
        reports.confirm(coach_of(boss, fixture, 1), fixture, revision.number)
    with as_of(played_at + timedelta(hours=4)):
        for side in (0, 1):
            develop(coach_of(boss, fixture, side), fixture, side)


def advance(boss: Actor, referee: Referee, leaving: int = 0) -> None:
    referee.refresh_from_db()
    while referee.advances_due > leaving:
        nth = referee.advances + 1
        offer = roll_advance(boss, referee, nth, {})
        take_advance(boss, referee, nth, {}, chance().choice(offer.stats or offer.skills))
        referee.refresh_from_db()
