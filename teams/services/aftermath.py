"""Record a coach's decisions about his last match."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager

from django.utils.translation import gettext as _

from leagues.access import Actor
from leagues.errors import Refused
from leagues.models import Fixture
from leagues.reports.match import occasion
from leagues.services.corrections import amend
from leagues.services.dice import rolling
from leagues.utils.formatting import say
from ledger.models import Cause
from ledger.posting import effect
from teams.aftermath import TeamAftermath, aftermath, journeyman_price, owes_advancement
from teams.entries import kinds
from teams.models import Player, Team
from teams.rules.aftermath import comes_to_hate, infected_price
from teams.rules.medics import Treatment
from teams.rules.rosters import Position
from teams.services import market, mistakes
from teams.services.dealing import dealing, post_deal
from teams.settlement.treatments import CALLS


@contextmanager
def _after(actor: Actor, fixture: Fixture, team: Team) -> Iterator[TeamAftermath]:
    with dealing(actor, team):
        found = aftermath(fixture, team)
        if found is None:
            raise Refused(_("This is no longer the team’s last match."))
        if not found.is_last:
            raise Refused(_("Another of the team’s matches has been settled since."))
        yield found


def _require(is_open: bool) -> None:
    if not is_open:
        raise Refused(_("That is already done, or no longer possible. Here is how things stand."))


def call_apothecary(
    actor: Actor,
    fixture: Fixture,
    team: Team,
    player: Player,
    nth: int = 1,
    treatment: Treatment = Treatment.APOTHECARY,
) -> None:
    """The server rolls the casualty a second time, and the milder result stands. Or it rolls Regeneration again."""
    with _after(actor, fixture, team) as after:
        _require(((player.pk, nth), treatment) in [(hurt.case, offered) for hurt, offered in after.treatable])
        call = kinds.ApothecaryCall(fixture=fixture.pk, casualty=(player.pk, nth))
        post_deal(actor, [effect(team, CALLS[treatment], 0, call, mentions=player)], Cause.DECISION)
        steps = ("injuries", "later")
        subject = ("player", player.pk)
        amend(actor, fixture, lambda entry: entry.step in steps and (entry.subject_type, entry.subject_id) == subject)


def reroll_winnings(actor: Actor, fixture: Fixture, team: Team) -> None:
    with _after(actor, fixture, team) as after:
        _require(after.may_reroll)
        post_deal(actor, [effect(team, kinds.REROLLED, 0, kinds.AboutMatch(fixture=fixture.pk))], Cause.DECISION)
        money = (kinds.WINNINGS, kinds.SPIRALLED)
        amend(actor, fixture, lambda entry: entry.kind in money and entry.subject_id == team.pk)


def roll_hatred(
    actor: Actor, fixture: Fixture, team: Team, player: Player, keyword: str, typed: Mapping[str, int]
) -> None:
    with _after(actor, fixture, team) as after:
        keywords = after.grudges.get(player, set())
        _require(bool(keywords))
        if keyword not in keywords:
            raise Refused(_("Pick one of the culprit’s keywords that he does not hate yet."), "keyword")
        with rolling(actor.league, occasion(fixture, player, "hatred"), typed, fixture.pk) as dice:
            hates = comes_to_hate(dice)
        rolled = kinds.HatredRoll(fixture=fixture.pk, keyword=keyword, hates=hates, culprits=after.culprits_of(player))
        post_deal(actor, [effect(player, kinds.HATRED, 0, rolled, throws=dice.throws)], Cause.DECISION)


def raise_dead(actor: Actor, fixture: Fixture, team: Team, corpse: Player, position: str, name: str = "") -> Player:
    with _after(actor, fixture, team) as after:
        _require(corpse in after.corpses)
        risen = _position(position, after.risen_positions)
        return market.sign(actor, team, risen, 0, name, "", how="raised", fixture=fixture.pk, corpse=corpse.pk)


def hire_infected(actor: Actor, fixture: Fixture, team: Team, corpse: Player, position: str, name: str = "") -> Player:
    """Take on the player that Nurgle's Rot or Plague Ridden brings."""
    with _after(actor, fixture, team) as after:
        _require(corpse in after.infected)
        rookie = _position(position, after.infected_positions)
        price = infected_price(team.edition, rookie)
        return market.sign(actor, team, rookie, price, name, "", how="infected", fixture=fixture.pk, corpse=corpse.pk)


def _position(key: str, offered: Sequence[Position]) -> Position:
    found = next((position for position in offered if position.key == key), None)
    if found is None:
        names = ", ".join(say(position.name) for position in offered)
        raise Refused(_("He can only join as: %(positions)s.") % {"positions": names}, "position")
    return found


def hire_journeyman(actor: Actor, fixture: Fixture, team: Team, player: Player, name: str = "") -> None:
    """He keeps what he has earned and suffered, and loses Loner."""
    with _after(actor, fixture, team) as after:
        _require(player in after.journeymen)
        player = after.players[player.pk]
        if owes_advancement(player) and not team.edition.journeyman_at_base_price:
            raise Refused(_("He must take an advancement."))
        market.sign(actor, team, player, journeyman_price(player), name, "", how="journeyman", fixture=fixture.pk)


def finish(actor: Actor, fixture: Fixture, team: Team, typed: Mapping[str, int]) -> None:
    with _after(actor, fixture, team) as after:
        if after.closing:
            return
        if overdue := after.overdue:
            names = {"players": ", ".join(str(player.shirt) for player in overdue)}
            raise Refused(_("These players must take an advancement first: %(players)s.") % names)
        post_deal(actor, [mistakes.closing(team, after.settlement, team.treasury, typed)], Cause.DECISION)
