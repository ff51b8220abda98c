"""Find what in a league's history names a row of its own content. Each search returns the first user's name."""

from collections.abc import Iterator
from typing import Any

from django.db.models import Q, QuerySet
from django.db.models.fields.json import KT
from django.utils.translation import gettext as _

from leagues.models import League, Revision
from leagues.models.content import overlay_of
from leagues.rules.content import Place, by_place
from teams.models import Player, Team, TeamSheet
from teams.report.sheet import PART
from teams.rules.events import HireRole

HIRED_AS = {"stars": HireRole.STAR, "inducements": HireRole.INDUCEMENT, "positions": HireRole.MERCENARY}


def use_of(league: League, edition_key: str, place: Place) -> str:
    return next(_users(league, edition_key, place), "")


def _users(league: League, edition_key: str, place: Place) -> Iterator[str]:
    table, key = place[-2:]
    teams = Team.objects.filter(league=league)
    if place[0] == "rosters":
        teams = teams.filter(race=place[1])
    if table == "rosters":
        yield from teams.values_list("name", flat=True)
        return
    quoted = f'"{key}"'  # As JSON has it.
    having = {
        "positions": Q(position_key=key) | Q(profile_key=key, role=HireRole.MERCENARY),
        "stars": Q(profile_key=key, role=HireRole.STAR),
        "skills": Q(bought_skill=key) | Q(learnt__icontains=quoted) | Q(rolled__icontains=quoted),
    }
    if table in having:
        yield from map(str, Player.objects.filter(having[table], team__in=teams).select_related("team")[:1])
    if table == "skills" and league.entries.filter(subject_type="player", data__icontains=quoted).exists():
        yield _("a player’s history")
    drafts = TeamSheet.objects.filter(report__fixture__sides__competitor__in=teams)
    for hires, journeymen in drafts.values_list("hires", "journeymen").distinct().iterator():
        if _is_hired(hires, table, key) or (table == "positions" and key in journeymen.values()):
            yield _("a line-up")
    filed = Revision.objects.filter(fixture__sides__competitor__in=teams)
    for lineups in filed.filter(parts__icontains=quoted).values_list(f"parts__{PART}__lineups", flat=True).iterator():
        if any(_is_hired(lineup.get("hires", ()), table, key) for lineup in lineups or ()):
            yield _("a filed report")
    if table == "positions" and _gave_journeymen(filed, edition_key, place):
        yield _("a filed report")


def _is_hired(hires: Any, table: str, key: str) -> bool:
    if table == "skills":
        return any(hire.get("skill") == key for hire in hires)
    return any((hire.get("role"), hire.get("item")) == (HIRED_AS[table], key) for hire in hires)


def _gave_journeymen(filed: QuerySet[Revision], edition_key: str, place: Place) -> bool:
    """A correction may need a journeyman of the position that gave them on the day."""
    versions = filter(None, filed.order_by().values_list(KT(f"parts__{PART}__content"), flat=True).distinct())
    return any(by_place(overlay_of(edition_key, version)).get(place, {}).get("journeyman") for version in versions)
