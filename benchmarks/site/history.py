"""An auditor's reads and a commissioner's correction, timed inside the site, with nothing cached."""

from collections.abc import Callable, Mapping
from datetime import timedelta
from functools import partial

from django.core.cache import caches
from django.db import transaction
from django.test import Client
from django.urls import reverse

from accounts.models import User
from accounts.tokens import issue
from benchmarks.figures import seconds
from benchmarks.leagues import COMMISSIONER, LEAGUE
from leagues.access import Actor
from leagues.models import Fixture, League
from leagues.models.league import new_token
from leagues.services import corrections
from leagues.utils.addresses import address
from leagues.views.gates import load_fixture
from teams.rules.events import Act, Happening
from teams.services.events import tap


def read(browser: Client, path: str) -> None:
    caches["pages"].clear()
    if (status := browser.get(path).status_code) != 200:
        raise RuntimeError(f"{path} answered {status}.")


def signed_in(account: User) -> Client:
    """Give a browser that may also call the API."""
    browser = Client(SERVER_NAME="127.0.0.1", headers={"Authorization": f"Bearer {issue(account, 'Benchmark')}"})
    browser.force_login(account)
    return browser


def timed(works: Mapping[str, Callable[[], object]], runs: int) -> dict[str, float]:
    """Do all the works once to warm the process up, then time each."""
    for work in works.values():
        work()
    return {name: seconds(work, runs) for name, work in works.items()}


def _turn_round(boss: Actor, fixture: Fixture) -> None:
    """Draft a correction that gives the loser two more touchdowns, and so the match."""
    assert fixture.report.revision
    score = fixture.report.revision.score
    corrections.begin(boss, fixture)
    for _nth in range(2):
        tap(boss, load_fixture(boss, fixture.pk), new_token(), Happening(Act.TOUCHDOWN, score.index(min(score))))


def _apply(boss: Actor, pk: int) -> None:
    with transaction.atomic():
        corrections.correct(boss, load_fixture(boss, pk), "The score was the other way round.")
        transaction.set_rollback(True)


@transaction.atomic
def history() -> dict[str, float]:
    """The correction is of the first match of the last season. All is rolled back."""
    league = League.objects.get(name=LEAGUE)
    User.objects.filter(username=COMMISSIONER).update(is_superuser=True, is_staff=True)
    boss, slug = Actor.of(User.objects.get(username=COMMISSIONER), league), league.slug
    browser = signed_in(boss.account)
    season = league.seasons.latest("pk")
    first = league.fixtures.filter(round__season=season).with_details().earliest("pk")
    _turn_round(boss, first)
    day = f"?on={league.today() - timedelta(weeks=8)}"
    paths = {
        "Audit page": address("audit", slug),
        "Audit page as CSV": address("audit", slug) + "?format=csv",
        "journal by API": address("api:journal", slug),
        "table on a past date": address("past_season", slug, season.pk) + day,
        "roster on a past date": address("past_team", slug, first.competitors[0].pk) + day,
        "career on a past date": address("past_referee", slug, first.assignment.referee_id) + day,
        "referees of all leagues": reverse("oversight"),
        "review of a correction": address("correction", slug, first.pk),
    }
    works: dict[str, Callable[[], object]] = {name: partial(read, browser, path) for name, path in paths.items()}
    works["applying it"] = partial(_apply, boss, first.pk)
    times = timed(works, runs=1)
    transaction.set_rollback(True)
    return times
