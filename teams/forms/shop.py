"""Build what the line-up page offers one team: inducements, stars, mercenaries and Prayers."""

from collections import defaultdict
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from typing import Any

from django import forms
from django.utils.translation import gettext as _

from leagues.access import Actor
from leagues.fields import GoldField, NameField
from leagues.forms.actions import Action, Actions
from leagues.models import Fixture
from leagues.utils.formatting import gold, list_words, say
from leagues.utils.spelling import plain
from ledger.dice import D16
from teams.forms.adjustments import MOST_GOLD
from teams.report.purchases import objection_words
from teams.report.squads import Squad
from teams.rules import prayers, shop
from teams.rules.events import Hire, HireRole, price_of
from teams.rules.hires import Does, Inducement, Star
from teams.rules.rosters import Position, Skill
from teams.services import hiring
from teams.services import prayers as praying
from teams.terms import CATEGORIES, ROLES

CLOSES_SHELF = (shop.HireFault.NO_ROOM, shop.HireFault.CAP)


@dataclass(frozen=True)
class InducementOffer:
    inducement: Inducement
    price: int
    held: int
    most: int


@dataclass(frozen=True)
class StarOffer:
    stars: list[Star]
    price: int
    is_contested: bool

    @property
    def name(self) -> str:
        return list_words(star.name for star in self.stars)


@dataclass(frozen=True)
class MercenaryOffer:
    position: Position
    price: int
    action: Action


@dataclass
class Shelf:
    """Holds what the team may hire and can afford. The rest is only counted, with why."""

    offers: list[Any]
    too_dear: list[int]
    closed: str = ""

    @property
    def cheapest(self) -> int:
        return min(self.too_dear)


class Shop:
    def __init__(self, actions: Actions, actor: Actor, fixture: Fixture, squad: Squad) -> None:
        self.squad, self.shopper, self.catalogue = squad, squad.shopper, squad.team.catalogue
        self._actions, self._arguments = actions, (actor, fixture, squad.side)
        self.buy = self._add("buy", "shop", self._hiring(HireRole.INDUCEMENT), once=True, item=NameField())
        chosen = self.catalogue.inducements.get(self.buy.data.get("item", ""))
        if chosen and chosen.does is Does.JOURNEYMEN:  # Their dice come next.
            self.buy.anchor = f"hires-{squad.side}"
        self.star = self._add("star", "hires", self._hiring(HireRole.STAR), once=True, item=NameField())
        self.drop = self._add("drop", "hires", partial(hiring.drop, *self._arguments), hire=NameField())
        roles = [(role.value, label) for role, label in ROLES.items() if role is not HireRole.JOURNEYMAN]
        self.other = self._add(
            "induce",
            "hires",
            partial(hiring.hire_other, *self._arguments),
            once=True,
            role=forms.TypedChoiceField(label=_("Kind"), choices=roles, coerce=HireRole),
            name=NameField(label=_("Name")),
            price=GoldField(0, MOST_GOLD, label=_("Price (k)")),
        )
        self.inducements = self._shelf(HireRole.INDUCEMENT, self._inducement)
        self.stars = self._shelf(HireRole.STAR, self._star)
        self.mercenaries = self._shelf(HireRole.MERCENARY, self._mercenary)
        if any(bought.awaits_dice for bought in squad.purchases):
            roll = partial(hiring.roll_rookies, *self._arguments)
            self.rookies = self._add("rookies", "hires", roll, dice=shop.ROOKIE_DICE)
        if self.catalogue.prayers:
            self._add_prayers()

    def _add(self, key: str, anchor: str, run: Any, /, **more: Any) -> Action:
        return self._actions.add(f"{key}-{self.squad.side}", f"{anchor}-{self.squad.side}", run, **more)

    def _hiring(self, role: HireRole, **given: Any) -> Any:
        return partial(hiring.hire, *self._arguments, role=role, **given)

    def _shelf(self, role: HireRole, offer: Callable[[list[Hire]], object]) -> Shelf:
        shelf = Shelf([], [])
        for wanted in sorted(shop.listed(self.shopper, role), key=price_of, reverse=role is HireRole.STAR):
            found = shop.objection(self.shopper, wanted)
            if found is None:
                shelf.offers.append(offer(wanted))
            elif found.fault is shop.HireFault.TOO_DEAR:
                shelf.too_dear.append(price_of(wanted))
            elif found.fault in CLOSES_SHELF and role is not HireRole.INDUCEMENT:
                no_room = _("Stars and mercenaries cannot take a team past %(figure)s players.") % {
                    "figure": found.figure
                }
                shelf.closed = (
                    no_room if found.fault is shop.HireFault.NO_ROOM else objection_words(self.squad.team, found)
                )
        return shelf

    def _inducement(self, wanted: list[Hire]) -> InducementOffer:
        listed = self.catalogue.inducements[wanted[0].item]
        terms = self.shopper.terms(listed.key) or listed.terms
        held = sum((hire.role, hire.item) == (HireRole.INDUCEMENT, listed.key) for hire in self.squad.hires)
        return InducementOffer(listed, terms.cost, held, terms.most)

    def _star(self, wanted: list[Hire]) -> StarOffer:
        stars = [self.catalogue.stars[hire.item] for hire in wanted]
        is_contested = bool(shop.contested(self.catalogue, wanted, self.squad.opponent.hires))
        return StarOffer(stars, price_of(wanted), is_contested)

    def _mercenary(self, wanted: list[Hire]) -> MercenaryOffer:
        position = self.shopper.roster.positions[wanted[0].item]
        action = self._add(
            f"mercenary-{position.key}",
            "hires",
            self._hiring(HireRole.MERCENARY, item=position.key),
            once=True,
            skill=self._skill_field(position, price_of(wanted)),
            name=NameField(label=_("Name (optional)"), required=False),
        )
        return MercenaryOffer(position, price_of(wanted), action)

    def _skill_field(self, position: Position, price: int) -> forms.ChoiceField:
        heading = self.shopper.heading(HireRole.MERCENARY)
        cost = heading.skill_cost if heading else 0
        groups = defaultdict(list)
        for skill in map(self.catalogue.skills.__getitem__, shop.mercenary_skills(self.catalogue, position)):
            groups[CATEGORIES[skill.category]].append((skill.key, say(skill.name)))
        choices = [(group, sorted(options, key=lambda option: plain(option[1]))) for group, options in groups.items()]
        return forms.ChoiceField(
            label=_("One more skill (+%(gold)s)") % {"gold": gold(cost)},
            choices=[("", _("No skill")), *choices],
            required=False,
            widget=forms.Select if choices and price + cost <= self.shopper.left else forms.HiddenInput,
        )

    def _add_prayers(self) -> None:
        squad = self.squad
        answered = {one.label: one for one in squad.answered}

        def forget(prayer: str) -> None:
            praying.forget(*self._arguments, answered[prayer].nth, won=answered[prayer].won)

        choices = [(label, label) for label in answered]
        self.forget = self._add("forget", "prayers", forget, prayer=forms.ChoiceField(choices=choices))
        if due := squad.prayers_to_roll:
            dice = {prayers.question(nth): D16 for nth in due}
            self.pray = self._add("pray", "prayers", partial(praying.pray, *self._arguments), dice=dice)
        if self.catalogue.edition.inducing.kick_off_prayers:
            nth = squad.next_won_prayer
            win = partial(praying.win, *self._arguments, nth)
            self.win = self._add(f"win-{nth}", "prayers", win, dice={prayers.question(nth): D16})

    @property
    def is_bare(self) -> bool:
        """Tell whether the lists have nothing to show: no offer, and no refusal."""
        return not (
            any(shelf.offers for shelf in (self.inducements, self.stars, self.mercenaries))
            or self.buy.errors
            or self.star.errors
        )

    @property
    def mercenary_skills(self) -> list[Skill]:
        """List once each skill that some mercenary may be hired with."""
        skilled = (offer.position for offer in self.mercenaries.offers if not offer.action["skill"].is_hidden)
        keys = {key for position in skilled for key in shop.mercenary_skills(self.catalogue, position)}
        return sorted((self.catalogue.skills[key] for key in keys), key=lambda skill: plain(say(skill.name)))

    @property
    def has_mercenary_errors(self) -> bool:
        return any(offer.action.errors for offer in self.mercenaries.offers)
