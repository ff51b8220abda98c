"""Read and set what the teams of a fixture have hired, and their Prayers."""

from collections.abc import Sequence
from typing import Annotated, Literal

from django.core.exceptions import ValidationError
from django.http import HttpRequest
from django.utils.translation import gettext as _
from ninja import Router
from pydantic import BaseModel, ConfigDict, Field

from leagues.access import Actor, Need
from leagues.api.gate import in_league
from leagues.errors import Refused, blaming
from leagues.fields import NameField
from leagues.listings import Ref, Term
from leagues.models import Fixture
from leagues.models.league import new_token
from leagues.services.drafts import drafting, require_editable
from leagues.views.gates import load_own_fixture
from teams.forms.adjustments import MOST_GOLD
from teams.report.purchases import overspent_words
from teams.report.squads import Squad
from teams.rules import prayers, shop
from teams.rules.events import MOST_HIRES, Hire, HireRole, price_of
from teams.rules.hires import Does
from teams.services import affiliations, hiring, lineups
from teams.services import prayers as praying
from teams.services.events import tracked

router = Router(tags=["reports"])
PATH = "leagues/{slug}/fixtures/{int:pk}/inducements"
Key = Annotated[str, Field(max_length=40)]
Gold = Annotated[int, Field(ge=0, le=MOST_GOLD, multiple_of=1000)]
PrayerDice = Annotated[list[Annotated[int, Field(ge=1, le=16)] | None], Field(max_length=prayers.MOST_PRAYERS)]


class Wanted(BaseModel):
    """`key` is an inducement's, a star's, or a mercenary's position. Without one, give a `name` and a `price`."""

    model_config = ConfigDict(extra="forbid", strict=True)

    kind: Literal["inducement", "star", "mercenary"] = "inducement"
    key: Key = ""
    skill: Key = ""
    name: Annotated[str, Field(max_length=200)] = ""
    price: Gold | None = None
    dice: Annotated[list[Annotated[int, Field(ge=1, le=3)]], Field(max_length=2)] = []  # Of Riotous Rookies.


class WantedSide(BaseModel):
    """Each Prayer is the D16 that was rolled, or null for the server to roll it."""

    model_config = ConfigDict(extra="forbid", strict=True)

    choice: Key | None = None
    petty_cash: Gold = 0
    hires: Annotated[list[Wanted], Field(max_length=MOST_HIRES)] = []
    prayers: PrayerDice = []
    kick_off_prayers: PrayerDice = []


class WantedSides(BaseModel):
    model_config = ConfigDict(extra="forbid", strict=True)

    sides: Annotated[list[WantedSide], Field(min_length=2, max_length=2)]


class HiredRow(BaseModel):
    kind: str
    key: str
    name: str
    price: int
    skill: str
    player: int | None


class OfferRow(BaseModel):
    kind: str
    key: str
    price: int


class SideRow(BaseModel):
    """`offers` is what the team may still hire and can afford. `line_up` is whom the report's events can name."""

    team: Ref
    value: int
    budget: int
    left: int
    hires: list[HiredRow]
    prayers: list[Term]
    prayers_due: int
    offers: list[OfferRow]
    line_up: list[Ref]


class SidesRow(BaseModel):
    sides: list[SideRow]


def _side_row(squad: Squad) -> SideRow:
    hires = [
        HiredRow(kind=hire.role, key=hire.item, name=hire.name, price=hire.price, skill=hire.skill, player=hire.player)
        for hire in squad.hires
    ]
    shopper = squad.shopper
    offers = [
        OfferRow(kind=wanted[0].role, key=wanted[0].item, price=price_of(wanted))
        for role in shop.PRICING
        for wanted in shop.listed(shopper, role)
        if not shop.objection(shopper, wanted)
    ]
    return SideRow(
        team=Ref.to(squad.team),
        value=squad.value,
        budget=squad.budget,
        left=squad.left_to_spend,
        hires=hires,
        prayers=[Term.of(prayer.key, prayer.name) for prayer in squad.prayer_list],
        prayers_due=squad.prayers_due,
        offers=offers,
        line_up=[Ref.to(player, player.known_as) for player in squad.playing],
    )


def _sides_row(fixture: Fixture) -> SidesRow:
    return SidesRow(sides=list(map(_side_row, tracked(fixture).squads)))


@router.get(PATH, response=SidesRow, url_name="hires")
def get_inducements(request: HttpRequest, slug: str, pk: int) -> SidesRow:
    """What each team has hired for a match that is not filed yet, and what it still can."""
    with in_league(request, slug, Need.PLAY, "teams") as actor:
        fixture = load_own_fixture(actor, pk)
        require_editable(fixture.report)
        return _sides_row(fixture)


@router.put(PATH, response=SidesRow, url_name="hires")
def put_inducements(request: HttpRequest, slug: str, pk: int, body: WantedSides) -> SidesRow:
    """Set both teams' hires and Prayers, all or none. Then file the report, whose events can name the hired players."""
    with in_league(request, slug, Need.PLAY, "teams") as actor:
        fixture = load_own_fixture(actor, pk)
        require_editable(fixture.report)
        with drafting(actor, fixture, under_way=False):
            missing = [_clear(actor, fixture, squad, body.sides[squad.side]) for squad in tracked(fixture).squads]
            for squad in sorted(tracked(fixture).squads, key=lambda squad: -squad.value):  # The favourite spends first.
                for index in missing[squad.side]:
                    with blaming(f"sides.{squad.side}.hires.{index}"):
                        _hire(actor, fixture, squad.side, body.sides[squad.side].hires[index])
            for squad in tracked(fixture).squads:
                with blaming(f"sides.{squad.side}.hires"):
                    _require_paid_for(squad)
                _pray(actor, fixture, squad, body.sides[squad.side])
        return _sides_row(fixture)


def _is(wanted: Wanted, hires: Sequence[Hire]) -> bool:
    first = hires[0]
    if (wanted.kind, wanted.skill) != (first.role, first.skill) or wanted.key not in [hire.item for hire in hires]:
        return False
    is_named = not first.item or first.role is HireRole.MERCENARY
    return (not is_named or wanted.name == first.name) and wanted.price in (None, price_of(hires))


def _clear(actor: Actor, fixture: Fixture, squad: Squad, wanted: WantedSide) -> list[int]:
    """Drop what is not wanted, and keep the rest with its players and its dice. Returns what is left to hire."""
    side = squad.side
    if wanted.choice and wanted.choice not in squad.team.chosen_group:
        with blaming(f"sides.{side}.choice"):
            affiliations.choose(actor, squad.team, wanted.choice)
    missing = list(range(len(wanted.hires)))
    for bought in squad.purchases:
        if (same := next((index for index in missing if _is(wanted.hires[index], bought.hires)), None)) is not None:
            missing.remove(same)
        else:
            with blaming(f"sides.{side}.hires"):
                hiring.drop(actor, fixture, side, bought.first.key)
    if wanted.petty_cash != squad.petty_cash:
        with blaming(f"sides.{side}.petty_cash"):
            lineups.set_petty_cash(actor, fixture, side, wanted.petty_cash)
    return missing


def _hire(actor: Actor, fixture: Fixture, side: int, wanted: Wanted) -> None:
    role, batch = HireRole(wanted.kind), new_token()
    try:
        name = NameField(required=not wanted.key).clean(wanted.name)
    except ValidationError as error:
        raise Refused(f"name: {error.messages[0]}") from error
    if wanted.skill and not (wanted.key and role is HireRole.MERCENARY):
        raise Refused(_("Only a mercenary from the roster has a skill."))
    if not wanted.key:
        if wanted.price is None:
            raise Refused(_("Give a key, or a name and a price."))
        hiring.hire_other(actor, fixture, side, role, name, wanted.price, batch)
        return
    bought = hiring.hire(actor, fixture, side, wanted.key, batch, role=role, skill=wanted.skill, name=name)
    if wanted.price not in (None, price_of(bought)):
        raise Refused(_("Its price is %(price)s.") % {"price": price_of(bought)})
    if bought[0].does is Does.JOURNEYMEN:
        hiring.roll_rookies(actor, fixture, side, dict(zip(shop.ROOKIE_DICE, wanted.dice, strict=False)))


def _require_paid_for(squad: Squad) -> None:
    """What a team has kept may have depended on what the other has just dropped."""
    if squad.left_to_spend < 0:
        raise Refused(overspent_words(squad.team, -squad.left_to_spend))


def _pray(actor: Actor, fixture: Fixture, squad: Squad, wanted: WantedSide) -> None:
    side, table = squad.side, squad.team.catalogue.prayers
    with blaming(f"sides.{side}.prayers"):
        if wanted.prayers and len(wanted.prayers) != squad.prayers_due:
            raise Refused(_("Prayers that this team is due: %(count)s.") % {"count": squad.prayers_due})
        for one in squad.answered:
            dice = wanted.kick_off_prayers if one.won else wanted.prayers
            if one.nth > len(dice) or ((die := dice[one.nth - 1]) and table[die - 1].key != one.key):
                praying.forget(actor, fixture, side, one.nth, won=one.won)
        if wanted.prayers:
            praying.pray(actor, fixture, side, _typed(wanted.prayers))
    for nth in range(1, len(wanted.kick_off_prayers) + 1):
        with blaming(f"sides.{side}.kick_off_prayers"):
            praying.win(actor, fixture, side, nth, _typed(wanted.kick_off_prayers))


def _typed(dice: Sequence[int | None]) -> dict[str, int]:
    return {prayers.question(nth): die for nth, die in enumerate(dice, 1) if die}
