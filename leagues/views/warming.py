"""Renders the pages that everyone opens after a match, before they do. It runs in the web process."""

import inspect
import threading

from django.conf import settings
from django.db.models import Max
from django.urls import resolve, reverse
from django.utils import translation

from leagues.models import Fixture, Settlement
from leagues.page_cache import shared_page
from leagues.reader_parts import SharedRequest
from leagues.services.settlement import match_settled
from leagues.utils import jobs
from leagues.utils.outages import is_outage
from leagues.views.gates import league_locale

POLL_SECONDS = 1  # How often it looks for what a Celery worker has settled.


def warm(fixture: Fixture) -> None:
    league = fixture.league
    paths = [fixture.get_absolute_url(), league.get_absolute_url(), reverse("table", args=[league.slug])]
    for language, _name in settings.LANGUAGES:
        for path in paths:
            route = resolve(path)
            arguments = {name: value for name, value in route.kwargs.items() if name != "slug"}
            with translation.override(language), league_locale(league):
                shared_page(inspect.unwrap(route.func), SharedRequest(path, "", league), **arguments)


class Warmer:
    def __init__(self) -> None:
        self._wake = threading.Event()
        self._place: int | None = None  # In the ledger, of the last settlement seen.

    def catch_up(self) -> None:
        """Warm the last match of each league that has settled one since the previous call."""
        settled = Settlement.objects.filter(place__gt=self._place or 0)
        last = list(
            settled.values("revision__fixture__league").annotate(last=Max("place")).values_list("last", flat=True)
        )
        is_first_call = self._place is None
        self._place = max(last, default=self._place or 0)
        if last and not is_first_call:
            for fixture in Fixture.objects.filter(report__revision__settlement__place__in=last).select_related(
                "league"
            ):
                warm(fixture)

    def _catch_up_unless_away(self) -> None:
        try:
            self.catch_up()
        except Exception as error:
            if not is_outage(error):  # Requests report that already.
                raise

    def _run(self) -> None:
        while True:
            jobs.run(self._catch_up_unless_away)
            self._wake.wait(POLL_SECONDS if settings.REDIS_URL else None)
            self._wake.clear()

    def start(self) -> None:
        match_settled.connect(lambda **_: self._wake.set(), weak=False)
        threading.Thread(target=self._run, name="warming", daemon=True).start()
