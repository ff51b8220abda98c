"""Hire inducements, stars and mercenaries for one match, on its draft."""

from collections.abc import Callable, Mapping
from dataclasses import replace

from django.utils.translation import gettext as _

from leagues.access import Actor
from leagues.errors import Refused, within_limit
from leagues.models import Fixture
from leagues.reports.drafts import open_draft
from leagues.reports.match import occasion
from leagues.services.dice import rolling
from leagues.utils.formatting import say
from teams.models import Player, TeamSheet
from teams.report.purchases import objection_words
from teams.report.rolled import is_rolled_for
from teams.report.squads import HIRES, Squad, free_number
from teams.rules import shop
from teams.rules.events import MOST_HIRES, Hire, HireRole
from teams.rules.hires import Does
from teams.rules.star_names import star_meant
from teams.services.dealing import require_room
from teams.services.lineups import editing
from teams.services.prayers import store_prayers

FIRST_GUEST_NUMBER = 80


def hire(
    actor: Actor,
    fixture: Fixture,
    side: int,
    item: str,
    batch: str,
    *,
    role: HireRole,
    skill: str = "",
    name: str = "",
) -> list[Hire]:
    """Hire from the catalogue, and return what came. `item` is an inducement, a star, or a mercenary's position."""

    def priced(squad: Squad) -> list[Hire]:
        shopper = squad.shopper
        if role is HireRole.MERCENARY:
            if skill and shop.mercenary(shopper, item) and not shop.mercenary(shopper, item, skill=skill):
                position = {"position": say(shopper.roster.positions[item].name)}
                raise Refused(_("%(position)s: pick a primary skill that he lacks and can learn.") % position, "skill")
            return shop.mercenary(shopper, item, batch, skill, name)
        return (shop.star if role is HireRole.STAR else shop.inducement)(shopper, item, batch)

    return _buy(actor, fixture, side, batch, priced)


def hire_other(actor: Actor, fixture: Fixture, side: int, role: HireRole, name: str, price: int, batch: str) -> None:
    """Hire what the catalogue lacks. It has a name and a price, and does nothing by itself."""

    def priced(squad: Squad) -> list[Hire]:
        if listed := star_meant(squad.team.catalogue, name, role):
            words = _(
                "%(star)s is in the league’s list of stars, at a set price and for certain teams. "
                "For someone else, type a name that is less alike."
            )
            raise Refused(words % {"star": listed.name}, "name")
        return [Hire(batch, role, name, price)]

    _buy(actor, fixture, side, batch, priced)


def _buy(actor: Actor, fixture: Fixture, side: int, batch: str, priced: Callable[[Squad], list[Hire]]) -> list[Hire]:
    with editing(actor, fixture, side) as (squad, sheet):
        if bought := [other for other in squad.hires if other.key == batch]:
            return bought
        if not (wanted := priced(squad)):
            raise Refused(_("This team cannot hire that."))
        within_limit(len(squad.hires) + len(wanted) - 1, MOST_HIRES, _("inducements for a team"))
        if found := shop.objection(squad.shopper, wanted):
            is_typed_price = found.fault is shop.HireFault.TOO_DEAR and not found.hire.item
            raise Refused(objection_words(squad.team, found), "price" if is_typed_price else None)
        hires = list(squad.hires)
        for new in wanted:
            hires.append(new if new.role is HireRole.INDUCEMENT else _with_shirt(fixture, squad, hires, new))
        _store(sheet, hires)
        return hires[len(squad.hires) :]


def _store(sheet: TeamSheet, hires: list[Hire]) -> None:
    sheet.hires = HIRES.dump_python(tuple(hires), mode="json")


def _with_shirt(fixture: Fixture, squad: Squad, hires: list[Hire], new: Hire) -> Hire:
    """One who was dropped and is hired again gets his row back, and with it what the draft says that he did."""
    guests = Player.objects.filter(team=squad.team, fixture=fixture, position_key="")
    present = [other.player for other in hires if other.player]
    worn = [player.number for player in [*squad.playing, *squad.absent, *guests.filter(pk__in=present)]]
    identity = {"name": new.name, "role": new.role, "profile_key": new.item, "bought_skill": new.skill}
    guest = guests.filter(**identity).exclude(pk__in=present).exclude(number__in=worn).first()
    if guest is None:
        require_room(squad.team)
        number = free_number(worn, FIRST_GUEST_NUMBER)
        guest = Player.objects.create(team=squad.team, fixture=fixture, number=number, **identity)
    return replace(new, player=guest.pk)


def drop(actor: Actor, fixture: Fixture, side: int, hire: str) -> None:
    """Drop the purchase whose key is `hire`. A coach cannot get his gold back for dice that he dislikes."""
    with editing(actor, fixture, side) as (squad, sheet):
        if (gone := next((other for other in squad.hires if other.key == hire), None)) is None:
            return
        if not actor.commissions and is_rolled_for(open_draft(fixture), squad, gone):
            raise Refused(_("The server has rolled for this, so only a commissioner can remove it."))
        _store(sheet, [other for other in squad.hires if other.key != hire])
        if gone.does is Does.PRAYER:
            before = [one for one in squad.answered if not one.won][: squad.prayers_due - 1]
            store_prayers(sheet, [one for one in squad.answered if one.won or one in before])


def roll_rookies(actor: Actor, fixture: Fixture, side: int, typed: Mapping[str, int]) -> None:
    """Find how many journeymen the first Riotous Rookies that are not rolled yet bring."""
    with editing(actor, fixture, side) as (squad, sheet):
        bought = [other for other in squad.hires if other.does is Does.JOURNEYMEN]
        if (waiting := next((other for other in bought if not other.rookies), None)) is None:
            return
        within_limit(len(squad.journeymen), shop.MOST_JOURNEYMEN, _("journeymen in a line-up"))
        asked = occasion(fixture, squad.team, "rookies", bought.index(waiting) + 1)
        with rolling(actor.league, asked, typed, fixture.pk) as dice:
            rolled = replace(waiting, rookies=shop.rookies(dice))
        _store(sheet, [rolled if other is waiting else other for other in squad.hires])
