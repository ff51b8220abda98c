"""Hiring, the stars, the glossary and a league's own content, timed inside the site with nothing cached."""

from collections.abc import Callable
from functools import partial
from typing import Any

from django.db import transaction
from django.http.response import HttpResponseBase
from django.urls import reverse

from accounts.models import User
from benchmarks.leagues import COMMISSIONER, LEAGUE
from benchmarks.site.history import read, signed_in, timed
from leagues.access import Actor
from leagues.models import League
from leagues.models.league import new_token
from leagues.services import content
from leagues.utils.addresses import address
from teams.models import Player, Team
from teams.services.adjustments import adjust_team

RUNS = 3
ROSTERS, POSITIONS, SKILLS, STARS = 6, 6, 10, 15  # Of its own, for each season. Ten seasons reach the limits.


def _own_content(seasons: int) -> dict[str, Any]:
    player = {"cost": 50_000, "stats": [6, 3, 3, 4, 9], "skills": ["block", "own_0"]}
    position = player | {"max": 16, "primary": ["general"], "journeyman": True}
    positions = {f"own_{nth}": position | {"en": f"Example Position {nth}"} for nth in range(POSITIONS)}
    rows: dict[str, tuple[int, str, dict[str, Any]]] = {
        "rosters": (ROSTERS, "en", {"reroll_cost": 50_000, "apothecary": True, "positions": positions}),
        "skills": (SKILLS, "en", {"category": "general", "effect": "An example of what a skill may do."}),
        "stars": (STARS, "name", player | {"plays_for": ["any"]}),
    }
    return {
        table: {f"own_{nth}": row | {name: f"Example {nth}"} for nth in range(count * seasons)}
        for table, (count, name, row) in rows.items()
    }


def _undone(request: Callable[[], HttpResponseBase]) -> None:
    with transaction.atomic():
        if (status := request().status_code) not in (200, 302):
            raise RuntimeError(f"A write answered {status}.")
        transaction.set_rollback(True)


@transaction.atomic
def catalogue() -> dict[str, float]:
    """The underdog can afford anything. All is rolled back."""
    league = League.objects.get(name=LEAGUE)
    boss, slug = Actor.of(User.objects.get(username=COMMISSIONER), league), league.slug
    browser = signed_in(boss.account)
    content.amend(boss, _own_content(league.seasons.count()))
    fixture = league.fixtures.filter(report__revision=None).with_details().earliest("pk")
    adjust_team(boss, Team.objects.get(pk=fixture.competitors[1].pk), {"rerolls": 30}, "For the benchmark.")
    star = Player.objects.filter(team__league=league, role="star").earliest("pk").profile_key
    line_ups, inducements = address("line_ups", slug, fixture.pk), address("api:hires", slug, fixture.pk)
    paths = {
        "line-ups, with all on offer": line_ups,
        "the offers by API": inducements,
        "stars": address("stars", slug),
        "stars by API": address("api:stars", slug),
        "a star's career": reverse("star", args=[slug, star]),
        "glossary": address("skills", slug),
        "list of rosters": reverse("content_listing", args=[slug, "rosters"]),
        "catalogue by API": address("api:catalogue", slug),
        "own content as a file": address("content_file", slug),
        "printed match sheet": address("print_match", slug, fixture.pk),
        "rules desk, inducements": reverse("desk_inducements") + "?edition=bb2025&race=human",
    }
    file = browser.get(paths["own content as a file"]).content.replace(b"cost = 50000", b"cost = 60000")
    hires = {"sides": [{"hires": [{"kind": "star", "key": "own_1"}, {"key": "bribe"}, {"key": "keg"}]}, {}]}
    writes = {
        "hiring a star": partial(browser.post, line_ups, {"do": "star-0", "item": "own_1", "batch": new_token()}),
        "three hires by API": partial(browser.put, inducements, hires, content_type="application/json"),
        "repricing all own content by API": partial(
            browser.put, address("api:content", slug), file, "application/toml"
        ),
    }
    works: dict[str, Callable[[], object]] = {name: partial(read, browser, path) for name, path in paths.items()}
    works |= {name: partial(_undone, request) for name, request in writes.items()}
    times = timed(works, RUNS)
    transaction.set_rollback(True)
    return times
