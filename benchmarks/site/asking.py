"""Requests to the benchmark's site, over one connection, as a browser sends them."""

from http.client import HTTPConnection, HTTPResponse
from time import perf_counter
from typing import TypedDict
from urllib.parse import urlsplit

QUERIES = "X-Queries"  # Comes back with the count. Such a request is not timed.
UNCACHED = {"X-Uncached": "1"}  # Empties the cache of pages first.
ROUNDS_IN_ORDER = 3  # Whose confirmations are timed.


class Ask(TypedDict):
    path: str
    headers: dict[str, str]
    body: str
    status: int


Jobs = dict[str, list[Ask]]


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

    def seconds(self, ask: Ask) -> float:
        start = perf_counter()
        if self.send(ask)[0].will_close:  # As the server does after a 204 or a 304. That answer pays for it.
            self.connection.connect()
        return perf_counter() - start

    def queries(self, ask: Ask) -> int:
        return int(self.send(ask, **{QUERIES: "1"})[0].headers[QUERIES])
