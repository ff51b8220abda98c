from django import template

from teams.rules.editions import Stat
from teams.wording import STATS

register = template.Library()


@register.filter
def stat_name(stat: Stat) -> str:
    return str(STATS[stat])
