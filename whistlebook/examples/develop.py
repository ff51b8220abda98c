"""What the example coaches do after a match, and the example commissioner's one correction."""

from contextlib import suppress

from leagues.access import Actor
from leagues.errors import Refused
from leagues.models import Fixture
from leagues.models.league import new_token
from leagues.services import corrections
from ledger.dice import chance
from teams.aftermath import aftermath
from teams.models import Player, Team
from teams.report.events import DraftEvent, event_taps
from teams.rules.advancements import Way, gains, ways
from teams.rules.events import Act, Happening
from teams.services import advancements, events, market
from teams.services import aftermath as decisions
from whistlebook.examples import cast

FAVOURITES = ("block", "dodge", "guard", "mighty_blow", "sure_hands", "tackle")


def _name() -> str:
    return f"{chance().choice(cast.GIVEN_NAMES)} {chance().choice(cast.BYNAMES)}"


def develop(coach: Actor, fixture: Fixture, side: int) -> None:
    team = Team.objects.get(pk=fixture.competitors[side].pk)
    if (after := aftermath(fixture, team)) is None:
        return
    for player in after.learners:
        if player.hired and Way.CHOSEN_PRIMARY in ways(player.learner):
            _learn(coach, player)
    with suppress(Refused):  # For want of gold, or of a place.
        if after.corpses:
            decisions.raise_dead(coach, fixture, team, after.corpses[0], after.risen_positions[0].key, _name())
        if team.players.on_books().count() < 12 and team.treasury > 100_000:
            market.hire(coach, team, team.roster.linemen[0].key, _name())
        elif team.roster.apothecary and not team.apothecary:
            market.change_staff(coach, team, "apothecary", 1)
        elif team.treasury > 200_000:
            market.change_staff(coach, team, "rerolls", 1)
    decisions.finish(coach, fixture, team, {})


def _learn(coach: Actor, player: Player) -> None:
    offered = [gain.key for gain in gains(player.learner, Way.CHOSEN_PRIMARY)]
    skill = chance().choice([key for key in FAVOURITES if key in offered] or offered)
    advancements.take(coach, player, player.advances + 1, Way.CHOSEN_PRIMARY, skill)


def correct_mvp(boss: Actor, fixture: Fixture, reason: str) -> None:
    corrections.begin(boss, fixture)
    wrong = DraftEvent.of(event_taps(fixture.report).get(data__act=Act.MVP, data__side=0))
    right = next(
        player for player in events.tracked(fixture).squads[0].playing[::-1] if player.pk != wrong.happening.player
    )
    events.remove(boss, fixture, wrong)
    events.tap(boss, fixture, new_token(), Happening(Act.MVP, 0, right.pk))
    corrections.correct(boss, fixture, reason)
