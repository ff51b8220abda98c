"""Pages, taps and settlements on the real server, against a bare view of the same stack."""

import gzip
import re
from collections.abc import Iterator
from itertools import cycle, islice
from statistics import median

import psutil

from benchmarks.figures import Figure, at_most
from benchmarks.site import hosting
from benchmarks.site.asking import ROUNDS_IN_ORDER, Ask, Browser, Jobs, visit
from rig.servers import Process

BASELINE = visit("/baseline/benchmark-league/")
READINGS, WARMING, BULK_READINGS = 100, 2, 5
# Times the baseline, and queries.
PAGE = (3.0, 15)
TARGETS: dict[str, tuple[float, int | None]] = {
    "again, visitor": (0.5, None),
    "again, signed in": (0.5, None),
    "report tap": (2, None),
    "companion tap": (2, None),
    "settling": (15, 80),
    "settling with conflicts": (15, 80),
}
GROWTH, TENFOLD = 1.3, 10
FIRST_VISIT_KB, WORKER_MB = 100, 150


def _turns(jobs: list[Jobs], name: str) -> Iterator[tuple[Ask, ...]]:
    """One request for each size."""
    turns = zip(*(each[name] for each in jobs), strict=True)
    return turns if jobs[0][name][0]["body"] else islice(cycle(turns), READINGS)


def _timed(name: str, browsers: list[Browser], turns: Iterator[tuple[Ask, ...]]) -> Iterator[Figure]:
    """The baseline and the two sizes take turns, so that whatever else the machine does falls on all alike.

    Each server gets the baseline first: one that has just worked is quicker than one that has slept.
    """
    counts = [max(map(Browser.queries, browsers, turn)) for turn in islice(turns, WARMING)]
    times = [
        [browser.seconds(each) for browser, ask in zip(browsers, turn, strict=True) for each in (BASELINE, ask)]
        for turn in turns
    ]
    baseline, usual, _again, large = (1000 * median(each) for each in zip(*times, strict=True))
    most, most_queries = TARGETS.get(name.partition(": ")[2], PAGE)
    yield at_most(f"{name}: {usual:.1f} ms, baseline {baseline:.1f} ms", usual / baseline, most, "× baseline")
    yield at_most(f"{name}: {large:.1f} ms at ten times the size", large / usual, GROWTH, "× the usual size")
    if most_queries:
        yield at_most(f"{name}, at either size", counts[-1], most_queries, "queries")


def _revalidated(name: str, browser: Browser, ask: Ask) -> Figure:
    again = visit(ask["path"], 304, **ask["headers"], **{"If-None-Match": browser.send(ask)[0].headers["ETag"]})
    times = [(browser.seconds(BASELINE), browser.seconds(again)) for _turn in range(READINGS)]
    baseline, usual = (1000 * median(each) for each in zip(*times, strict=True))
    return at_most(f"{name}: 304 in {usual:.1f} ms", usual / baseline, 0.5, "× baseline")


def _first_visit(browser: Browser, ask: Ask) -> int:
    """The bytes of a page and of every file that it names, as sent."""
    page = browser.send(ask)[1]
    files = set(re.findall(r'"(/static/[^"]+)"', gzip.decompress(page).decode()))
    return len(page) + sum(len(browser.send(visit(each))[1]) for each in files)


def _megabytes(server: Process) -> float:
    return psutil.Process(server.pid).memory_info().rss / 2**20


def _served(database: str, sites: list[hosting.Site]) -> Iterator[Figure]:
    with hosting.served(sites) as servers:
        browsers = [Browser(each.url) for each in servers]

        def prepare(stage: str) -> list[Jobs]:
            jobs = [each.ask(stage) for each in sites]
            for each in browsers:  # The server has hung up meanwhile.
                each.connection.close()
            return jobs

        rounds = (turn for _round in range(ROUNDS_IN_ORDER) for turn in _turns(prepare("settling"), "settling"))
        yield from _timed(f"{database}: settling", browsers, rounds)
        for stage in ("overlapping", "reading", "tapping"):
            jobs = prepare(stage)
            for name in jobs[0]:
                yield from _timed(f"{database}: {name}", browsers, _turns(jobs, name))
            if stage == "reading":
                yield _revalidated(database, browsers[0], jobs[0]["again, visitor"][0])
                heaviest = max(_first_visit(browsers[-1], asks[0]) for asks in jobs[-1].values())
                yield at_most(f"{database}: the heaviest first visit", heaviest / 1000, FIRST_VISIT_KB, "KB")
        if undone := sum(each.ask("undone") for each in sites):
            raise RuntimeError(f"{undone} of the timed writes were refused.")
        yield at_most(f"{database}: the web worker after the run", max(map(_megabytes, servers)), WORKER_MB, "MB")


def _bulk(database: str, sites: list[hosting.Site]) -> Iterator[Figure]:
    """The sizes take turns here too."""
    turns = [[each.ask("bulk") for each in sites] for _turn in range(BULK_READINGS)]
    for name in turns[0][0]:
        usual, large = (median(each[name] for each in readings) for readings in zip(*turns, strict=True))
        words = f"{database}: {name}: {usual:.2f} s, and {large:.2f} s at ten times the size"
        yield at_most(words, large / usual, GROWTH * TENFOLD, "× the usual size")


def measure() -> Iterator[Figure]:
    for database, sites in hosting.databases():
        yield from _served(database, sites)
        yield from _bulk(database, sites)
