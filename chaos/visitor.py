"""What someone with a browser gets while Redis or the database is away, or the disk is full."""

import secrets
from collections.abc import Iterator
from contextlib import closing

import requests
from django.db import connection

from accounts.models import User
from chaos.cast import Job, round_robin
from chaos.clients import Clients, session
from leagues.models import Report, Status
from teams.plugin import BLOOD_BOWL

# A page that waits this long is waiting for the server that is away.
TIMEOUT = 25
MATCHES_A_VISIT = 4


class Visitor:
    """A site admin, with matches of his own. Each visit yields what was wrong."""

    def __init__(self, clients: Clients, visits: int) -> None:
        self.clients, self.password = clients, secrets.token_urlsafe()
        self.user = User.objects.create_superuser("admin", password=self.password)
        # A league each, so that no match is held back by one of an earlier visit.
        self.leagues = [round_robin(self.user, BLOOD_BOWL, f"Visit {n}", MATCHES_A_VISIT) for n in range(visits)]

    def _read(self, browser: requests.Session, path: str, words: str, status: int = 200) -> Iterator[str]:
        try:
            page = browser.get(self.clients.url + path, timeout=TIMEOUT)
        except requests.RequestException as error:
            yield f"{path} did not answer: {type(error).__name__}."
        else:
            if page.status_code != status or words not in page.text:
                yield f"{path} answered {page.status_code}, where {status} with “{words}” was due."

    def _send_password(self, browser: requests.Session) -> requests.Response:
        form = {"login": "admin", "password": self.password, "csrfmiddlewaretoken": browser.cookies.get("csrftoken")}
        return browser.post(f"{self.clients.url}/accounts/login/", form, timeout=TIMEOUT, allow_redirects=False)

    def _sign_in(self, browser: requests.Session) -> Iterator[str]:
        yield from self._read(browser, "/accounts/login/", "Sign in")
        self._send_password(browser)
        yield from self._read(browser, "/accounts/", "Sign out")

    def _see_one_wait(self, browser: requests.Session, jobs: list[Job]) -> list[str]:
        """A worker may still hold a sweep that it took before Redis went. If that settles a match, play the next."""
        for job in jobs:
            self.clients.play(job)
            wrong = list(self._read(browser, job.page, "Its settlement is waiting"))
            with closing(connection):  # PostgreSQL will be restarted.
                if not (wrong and Report.objects.filter(fixture=job.fixture, status=Status.SETTLED).exists()):
                    break
        return wrong

    def without_redis(self) -> Iterator[str]:
        jobs = self.leagues.pop()
        with session() as browser:
            yield from self._sign_in(browser)
            yield from self._read(browser, f"/leagues/{jobs[0].slug}/", "Visit")
            yield from self._read(browser, f"{jobs[0].page}report/", "Save the draft")
            yield from self._see_one_wait(browser, jobs)
            yield from self._read(browser, "/status/", "Restart Redis")

    def without_database(self) -> Iterator[str]:
        with session() as browser:
            yield from self._read(browser, "/", "cannot reach its database", 503)

    def without_room(self) -> Iterator[str]:
        with session() as browser:
            yield from self._read(browser, "/accounts/login/", "Sign in")
            answer = self._send_password(browser)
        if answer.status_code != 503 or "disk is full" not in answer.text:
            yield f"Signing in answered {answer.status_code}, where a 503 that names the full disk was due."
        yield from self.finds_health("disk full", 503)

    def finds_health(self, words: str, status: int) -> Iterator[str]:
        with session() as browser:
            yield from self._read(browser, "/healthz", words, status)
