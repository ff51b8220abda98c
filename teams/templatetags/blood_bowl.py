from collections.abc import Iterable

from django import template

from leagues.games import Link
from leagues.models import League
from teams.display import careers
from teams.models import Player
from teams.rules.advancements import ways
from teams.rules.editions import Stat
from teams.rules.events import HireRole
from teams.terms import CATEGORIES, DEPARTURES, ROLES, STATS

register = template.Library()


@register.filter
def stat_name(stat: Stat) -> str:
    return str(STATS[stat])


@register.filter
def role_name(role: str) -> str:
    return str(ROLES[HireRole(role)])


@register.filter
def departure(why: str) -> str:
    return str(DEPARTURES[why])


@register.filter
def category_names(categories: Iterable[str]) -> str:
    return ", ".join(str(CATEGORIES[category]) for category in categories) or "–"


@register.filter
def may_advance(player: Player) -> bool:
    return bool(ways(player.learner))


@register.simple_tag
def further_pages(league: League) -> list[Link]:
    return [addition.page for addition in careers.additions_in(league)]
