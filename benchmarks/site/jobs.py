"""The requests to time on a filled site, in stages.

They are by the name of the work. One that reads is asked again and again; one that writes is a list, sent once.
"""

import json
from itertools import cycle, islice
from typing import Any
from urllib.parse import urlencode

from django.conf import settings
from django.db.models import Count
from django.test import Client

from accounts.models import User
from benchmarks.leagues import COMMISSIONER, LEAGUE, file_round, finish_round
from benchmarks.site.asking import UNCACHED, Ask, Jobs, visit
from leagues.access import Actor
from leagues.models import Fixture, League, Status
from leagues.models.league import new_token
from leagues.models.reports import UNSETTLED
from leagues.reports.drafts import open_draft
from leagues.utils.addresses import address
from teams.services.events import tracked
from warbands.models import Warband

TAPS = 16  # In each of four matches, on each of two screens.
CSRF = "b" * 32


def _headers(user: Any) -> dict[str, str]:
    browser = Client()
    browser.force_login(user)
    session = browser.cookies[settings.SESSION_COOKIE_NAME].value
    return {"Cookie": f"{settings.SESSION_COOKIE_NAME}={session}; {settings.CSRF_COOKIE_NAME}={CSRF}"}


def _get(path: str, headers: dict[str, str]) -> list[Ask]:
    return [visit(path, 200, **headers)]


def _post(path: str, user: dict[str, str], status: int = 200, **data: object) -> Ask:
    sent = {"X-CSRFToken": CSRF, "Content-Type": "application/x-www-form-urlencoded"}
    htmx = {"HX-Request": "true"} if status == 200 else {}
    return Ask(path=path, headers=user | sent | htmx, body=urlencode(data), status=status)


def _coach(fixture: Fixture, side: int = 0) -> dict[str, str]:
    return _headers(fixture.competitors[side].coach.user)


def _fixtures(**chosen: object) -> list[Fixture]:
    fixtures = Fixture.objects.filter(league__name=LEAGUE, **chosen).with_details().select_related("league")
    return list(fixtures.order_by("round__season_id", "round__number", "pk"))


def _confirmations(rounds: int) -> list[Ask]:
    """File so many more rounds, and confirm all but the last."""
    boss = Actor.of(User.objects.get(username=COMMISSIONER), League.objects.get(name=LEAGUE))
    finish_round(boss, _fixtures(report__status=Status.SETTLED)[-1].round)
    coming = list(dict.fromkeys(each.round for each in _fixtures(report__revision=None)))[:rounds]
    for round_ in coming:
        file_round(boss, round_)
    for round_ in coming[:-1]:
        finish_round(boss, round_, developing=False)
    return [
        _post(address("confirm", each.league.slug, each.pk), _coach(each, 1), 302, revision=1)
        for each in _fixtures(report__status=Status.SUBMITTED)
    ]


def settling() -> Jobs:
    return {"settling": _confirmations(1)}


def overlapping() -> Jobs:
    """Reports filed before the last ones were settled field injured players, which is a conflict."""
    return {"settling with conflicts": _confirmations(2)}


def reading() -> Jobs:
    """As the coach whose team, match and warband these are."""
    last = _fixtures(report__status=Status.SETTLED)[-1]
    slug, own = last.league.slug, _coach(last)
    warband = Warband.objects.annotate(size=Count("warriors")).latest("size", "pk")
    pages = {
        "home": "/",
        "table": address("table", slug),
        "fixtures": address("fixtures", slug),
        "team": address("team", slug, last.competitors[0].pk),
        "match": last.get_absolute_url(),
        "career": address("career", slug, last.assignment.referee_id),
    }
    return {
        **{name: _get(path, own | UNCACHED) for name, path in pages.items()},
        "warband": _get(warband.get_absolute_url(), _headers(warband.coach.user) | UNCACHED),
        "again, visitor": _get(pages["table"], {}),
        "again, signed in": _get(pages["table"], own),
    }


def tapping() -> Jobs:
    to_play, taps, turns = _fixtures(report__revision=None), list[Ask](), list[Ask]()
    for fixture in to_play[::2]:
        path, own = address("tap", fixture.league.slug, fixture.pk, "completion"), _coach(fixture)
        shirts = islice(cycle(tracked(fixture).squads[0].playing), TAPS)
        taps += [_post(path, own, token=new_token(), who=f"0:{each.pk}") for each in shirts]
    for fixture in to_play[1::2]:
        path, own = address("companion", fixture.league.slug, fixture.pk), _coach(fixture)
        turns += [_post(path, own, token=new_token(), do="turn:near") for _each in range(TAPS)]
    tapped = to_play[0]
    page = urlencode({"page": new_token(), "seen": json.dumps(open_draft(tapped).values), "edits": 0})
    poll = _get(f"{address('draft', tapped.league.slug, tapped.pk)}?{page}", _coach(tapped) | {"HX-Request": "true"})
    return {"report tap": taps, "the preview after it": poll, "companion tap": turns}


def undone() -> int:
    """A refusal is a page too, so the writes are counted afterwards."""
    to_play = _fixtures(report__revision=None)
    made = sum(each.report.taps.count() for each in to_play)
    return len(_fixtures(report__status__in=UNSETTLED)) + TAPS * len(to_play) - made
