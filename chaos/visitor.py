"""What someone with a browser gets while Redis or the database is away."""

import secrets
from collections.abc import Iterator

import requests

from accounts.models import User
from chaos.cast import Job, round_robin
from chaos.clients import Clients, session
from teams.game import BLOOD_BOWL

# A page that waits this long is waiting for the server that is away.
TIMEOUT = 25


class Visitor:
    """A site admin, with matches of his own. Each visit yields what was wrong."""

    def __init__(self, clients: Clients, visits: int) -> None:
        self.clients, self.password = clients, secrets.token_urlsafe()
        self.user = User.objects.create_superuser("admin", password=self.password)
        # A league each, so that no match is held back by an earlier one.
        self.jobs: list[Job] = [round_robin(self.user, BLOOD_BOWL.key, f"Visit {nth}", 1)[0] for nth in range(visits)]

    def _read(self, browser: requests.Session, path: str, words: str, status: int = 200) -> Iterator[str]:
        try:
            page = browser.get(self.clients.url + path, timeout=TIMEOUT)
        except requests.RequestException as error:
            yield f"{path} did not answer: {type(error).__name__}."
        else:
            if page.status_code != status or words not in page.text:
                yield f"{path} answered {page.status_code}, where {status} with “{words}” was due."

    def _sign_in(self, browser: requests.Session) -> Iterator[str]:
        yield from self._read(browser, "/accounts/login/", "Sign in")
        form = {"login": "admin", "password": self.password, "csrfmiddlewaretoken": browser.cookies.get("csrftoken")}
        browser.post(f"{self.clients.url}/accounts/login/", form, timeout=TIMEOUT, allow_redirects=False)
        yield from self._read(browser, "/accounts/", "Sign out")

    def without_redis(self) -> Iterator[str]:
        job = self.jobs.pop()
        with session() as browser:
            yield from self._sign_in(browser)
            yield from self._read(browser, f"/leagues/{job.slug}/", "Visit")
            yield from self._read(browser, f"{job.page}report/", "Save the draft")
            self.clients.play(job)
            yield from self._read(browser, job.page, "Its settlement is waiting")
            yield from self._read(browser, "/status/", "Redis does not answer")

    def without_database(self) -> Iterator[str]:
        with session() as browser:
            yield from self._read(browser, "/", "cannot reach its database", 503)
