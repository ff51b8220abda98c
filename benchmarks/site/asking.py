"""Requests to the benchmark's site, over one connection, as a browser sends them."""

from collections.abc import Sequence
from http.client import HTTPConnection, HTTPResponse
from time import perf_counter, sleep
from typing import TypedDict
from urllib.parse import urlsplit

QUERIES = "X-Queries"  # Comes back with the count. Such a request is not timed.
UNCACHED = {"X-Uncached": "1"}  # Empties the cache of pages first.
ROUNDS_IN_ORDER = 3  # One shows that pages are warm after a settlement, and the others are timed.
WARMING_SECONDS = 0.5


class Ask(TypedDict):
    path: str
    headers: dict[str, str]
    body: str
    status: int


class Work(TypedDict):
    """Requests that are timed together, between some that are not."""

    before: list[Ask]
    timed: list[Ask]
    after: list[Ask]  # The pages that it leaves the server warming.


Jobs = dict[str, list[Work]]


def work_of(*timed: Ask, before: Sequence[Ask] = (), after: Sequence[Ask] = ()) -> Work:
    return Work(before=list(before), timed=list(timed), after=list(after))


def visit(path: str, status: int = 200, **headers: str) -> Ask:
    return Ask(path=path, headers=headers, body="", status=status)


class Browser:
    def __init__(self, url: str) -> None:
        self.connection = HTTPConnection(urlsplit(url).netloc, timeout=120)

    def send(self, ask: Ask, **more: str) -> tuple[HTTPResponse, bytes]:
        headers = {"Accept-Encoding": "gzip", **ask["headers"], **more}
        self.connection.request("POST" if ask["body"] else "GET", ask["path"], ask["body"].encode() or None, headers)
        response = self.connection.getresponse()
        content = response.read()
        if response.status != ask["status"]:
            raise RuntimeError(f"{ask['path']} answered {response.status}, not {ask['status']}.")
        return response, content

    def seconds(self, work: Work) -> float:
        for ask in work["before"]:
            self.send(ask)
        start = perf_counter()
        for ask in work["timed"]:
            if self.send(ask)[0].will_close:  # As the server does after a 204 or a 304. That answer pays for it.
                self.connection.connect()
        return perf_counter() - start

    def against(self, baseline: Ask, work: Work) -> tuple[float, float]:
        """The seconds of the baseline, then of the work."""
        seconds = self.seconds(work_of(baseline)), self.seconds(work)
        sleep(WARMING_SECONDS if work["after"] else 0)  # Or the warming would slow the next baseline down.
        return seconds

    def queries(self, work: Work) -> int:
        for ask in work["before"]:
            self.send(ask)
        return sum(int(self.send(ask, **{QUERIES: "1"})[0].headers[QUERIES]) for ask in work["timed"])
