"""Put a squad's hires into words."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import groupby

from django.utils.translation import gettext as _

from leagues.utils.formatting import gold, list_words, say
from teams.models import Team
from teams.rules.events import Hire, HireRole, price_of
from teams.rules.hires import Does
from teams.rules.shop import HireFault, Objection
from teams.terms import ROLES


def hire_name(team: Team, hire: Hire) -> str:
    """Name it in the reader's language, or as it was typed."""
    catalogue = team.catalogue
    if hire.role is HireRole.INDUCEMENT and hire.item in catalogue.inducements:
        return say(catalogue.inducements[hire.item].name)
    if hire.role is HireRole.MERCENARY and hire.item in team.roster.positions:
        name = " · ".join(filter(None, [hire.name, say(team.roster.positions[hire.item].name)]))
        return f"{name} + {say(catalogue.skills[hire.skill].name)}" if hire.skill in catalogue.skills else name
    return hire.name


@dataclass(frozen=True)
class Purchase:
    """One line of a squad's bill: a hire, or a pair of stars."""

    team: Team
    hires: list[Hire]
    is_contested: bool

    @property
    def first(self) -> Hire:
        return self.hires[0]

    @property
    def name(self) -> str:
        return list_words(hire_name(self.team, hire) for hire in self.hires)

    @property
    def price(self) -> int:
        return price_of(self.hires)

    @property
    def is_other(self) -> bool:
        """Tell whether it was typed in rather than picked from a list."""
        return not self.first.item and not self.team.edition.hires_are_typed

    @property
    def about(self) -> str:
        listed = self.team.catalogue.inducements.get(self.first.item)
        if self.first.role is HireRole.INDUCEMENT and listed:
            return say(listed.effect)
        role = str(ROLES[self.first.role])
        return _("%(role)s, typed in") % {"role": role} if self.is_other else role

    @property
    def remarks(self) -> list[str]:
        remarks = [_("typed in")] if self.is_other else []
        remarks += [_("%(count)s journeymen") % {"count": self.first.rookies}] if self.first.rookies else []
        return remarks + ([_("hired by both teams, so neither gets him")] if self.is_contested else [])

    @property
    def awaits_dice(self) -> bool:
        return self.first.does is Does.JOURNEYMEN and not self.first.rookies

    def __str__(self) -> str:
        return f"{self.name} ({', '.join([gold(self.price), *self.remarks])})"


def purchases(team: Team, hires: Iterable[Hire], contested: set[str]) -> Iterator[Purchase]:
    for key, together in groupby(hires, lambda hire: hire.key):
        yield Purchase(team, list(together), key in contested)


def objection_words(team: Team, objection: Objection) -> str:
    hire = objection.hire
    caps = {
        HireRole.STAR: _("Star players: %(figure)s at most."),
        HireRole.MERCENARY: _("Mercenaries: %(figure)s at most."),
    }
    words = {
        HireFault.NOT_OFFERED: _("This team cannot hire %(what)s."),
        HireFault.TWICE: _("%(what)s is hired already."),
        HireFault.CAP: caps.get(hire.role, _("%(what)s: %(figure)s at most.")),
        HireFault.CLASH: _("%(what)s cannot come both as a player and on the sidelines."),
        HireFault.NO_ROOM: _("%(what)s: stars and mercenaries cannot take a team past %(figure)s players."),
        HireFault.POSITION: _("%(what)s: %(figure)s at most."),
        HireFault.BIG_GUYS: _("Big Guys: %(figure)s at most."),
        HireFault.TOO_DEAR: _("This team has %(gold)s left for inducements."),
    }
    is_position = objection.fault is HireFault.POSITION
    what = say(team.roster.positions[hire.item].name) if is_position else hire_name(team, hire)
    return words[objection.fault] % {"what": what, "figure": objection.figure, "gold": gold(objection.figure)}


def overspent_words(team: Team, excess: int) -> str:
    return _("%(team)s has %(gold)s more of inducements than it can pay for.") % {"team": team, "gold": gold(excess)}
