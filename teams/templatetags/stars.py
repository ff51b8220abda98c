"""Link to a star's page from where a filed report names him."""

import re
from collections.abc import Iterable, Mapping

from django import template
from django.urls import reverse
from django.utils.html import format_html, format_html_join
from django.utils.safestring import SafeString

from leagues.models import League
from teams.report.purchases import Purchase
from teams.report.squads import Squad
from teams.rules.events import HireRole

register = template.Library()

Links = Mapping[str, str]  # Addresses, by the words that lead to them.


def _link(league: League, key: str) -> str:
    return reverse("star", args=[league.slug, key]) if league.house_rules.tracks_players else ""


@register.simple_tag
def star_shirts(league: League, squads: Iterable[Squad]) -> Links:
    """List the stars who played, by shirt: the number tells each from a namesake."""
    stars = (player for squad in squads for player in squad.playing if player.role == HireRole.STAR)
    return {str(player.shirt): _link(league, player.profile_key) for player in stars if player.profile_key}


@register.simple_tag
def linking(words: object, links: Links | None) -> SafeString:
    known = sorted((name for name, url in (links or {}).items() if url), key=len, reverse=True)
    parts = re.split(f"({'|'.join(map(re.escape, known))})", str(words)) if known else [str(words)]
    return format_html_join("", "{}", ([_mention(part, (links or {}).get(part))] for part in parts))


def _mention(words: str, url: str | None) -> str:
    return format_html('<a class="quiet" href="{}">{}</a>', url, words) if url else words


@register.simple_tag
def linking_purchase(league: League, purchase: Purchase) -> SafeString:
    stars = (hire for hire in purchase.hires if hire.role is HireRole.STAR and hire.item)
    return linking(purchase, {hire.name: _link(league, hire.item) for hire in stars})
