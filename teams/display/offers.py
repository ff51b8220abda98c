"""Word a team's league or god, and show a star as he is offered."""

from collections.abc import Iterable
from dataclasses import dataclass

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from leagues.utils.formatting import list_words, say
from teams.rules.catalogue import Catalogue, packaged
from teams.rules.characteristics import Characteristic, profile
from teams.rules.hires import ANY_TEAM, Star, Terms
from teams.rules.offers import opened_by
from teams.rules.rosters import Roster

UNCAPPED = 99  # The tables' way of writing "no cap".


def cap_words(terms: Terms) -> str:
    return f"0–{terms.most}" if terms.most < UNCAPPED else _("no cap")


def key_words(catalogue: Catalogue, key: str) -> str:
    """Name a league, a special rule or a roster."""
    if key in catalogue.affiliations:
        return say(catalogue.affiliations[key])
    return say(catalogue.rosters[key].name) if key in catalogue.rosters else key


def group_words(catalogue: Catalogue, keys: Iterable[str]) -> str:
    return list_words(key_words(catalogue, key) for key in keys)


@dataclass(frozen=True)
class ChoiceWords:
    """How to speak of what a roster has to pick."""

    name: str
    to_pick: str
    prompt: str


def choice_words(catalogue: Catalogue, roster: Roster) -> ChoiceWords:
    """Speak only of leagues, or only of gods, if the roster is offered nothing else."""
    keys = set(roster.choosable)
    if keys.issubset(catalogue.tables.get("leagues", ())):
        prompt = _("Pick its regional league: it decides which stars and inducements it can hire.")
        return ChoiceWords(_("Regional league"), _("League, to pick:"), prompt)
    if all(key.startswith("favoured_of_") for key in keys):
        prompt = _("Pick its god: it decides which stars and inducements it can hire.")
        return ChoiceWords(_("God"), _("God, to pick:"), prompt)
    prompt = _("Pick its league or god: it decides which stars and inducements it can hire.")
    return ChoiceWords(_("League or god"), _("League or god, to pick:"), prompt)


def opening_lines(catalogue: Catalogue, roster: Roster, choice: str) -> list[str]:
    """Say what picking this league or god opens."""
    opened = opened_by(catalogue, roster, choice)
    lines = []
    if count := len(opened.stars):
        words = ngettext("Opens %(count)s star: %(names)s.", "Opens %(count)s stars: %(names)s.", count)
        lines.append(words % {"count": count, "names": list_words(star.name for star in opened.stars)})
    if opened.inducements:
        names = list_words(say(inducement.name) for inducement in opened.inducements)
        lines.append(_("Inducements: %(names)s.") % {"names": names})
    return lines or [_("Opens no further star or inducement.")]


@dataclass(frozen=True)
class StarCard:
    catalogue: Catalogue
    star: Star

    @property
    def characteristics(self) -> list[Characteristic]:
        return profile(self.catalogue.edition, self.star.profile.stats, ())

    @property
    def partner(self) -> Star | None:
        return self.catalogue.stars.get(self.star.hired_with)

    @property
    def price(self) -> int:
        """For one of a pair, it is the price of both."""
        return self.star.cost + (self.partner.cost if self.partner else 0)

    @property
    def has_printed_rule(self) -> bool:
        """The packaged special rules are named in English only. A league may name its own in any language."""
        printed = packaged(self.catalogue.edition.key).stars.values()
        return any(star.special_rule == self.star.special_rule for star in printed)

    @property
    def plays_for(self) -> str:
        star = self.star
        whom = _("Any team") if ANY_TEAM in star.plays_for else group_words(self.catalogue, star.plays_for)
        if not star.not_for:
            return whom
        return _("%(teams)s, except %(others)s") % {"teams": whom, "others": group_words(self.catalogue, star.not_for)}


def star_cards(catalogue: Catalogue, stars: Iterable[Star]) -> list[StarCard]:
    """Sort stars from the cheapest."""
    return sorted((StarCard(catalogue, star) for star in stars), key=lambda card: (card.price, card.star.name))
