"""Pages, taps and settlements on the real server, against a bare view of the same stack."""

import gzip
import re
import time
from collections.abc import Iterator
from itertools import cycle, islice
from statistics import median

import psutil

from benchmarks.figures import Figure, at_most
from benchmarks.site import hosting
from benchmarks.site.asking import ROUNDS_IN_ORDER, Ask, Browser, Jobs, Work, visit, work_of
from rig.servers import Process

BASELINE = visit("/baseline/benchmark-league/")
READINGS, WARMING, BULK_READINGS = 40, 2, 5
SETTLED_SECONDS = 0.5
# Times the baseline, and queries.
TARGETS: dict[str, tuple[float, int | None]] = {
    "first read": (5, 20),
    "warm": (1, None),
    "tap": (6, None),
    "settling": (15, None),
}
GROWTH, TENFOLD = 1.5, 10
FIRST_VISIT_KB, WORKER_MB = 100, 150


def _turns(jobs: list[Jobs], name: str) -> Iterator[tuple[Work, ...]]:
    """One piece of work for each size."""
    turns = zip(*(sized[name] for sized in jobs), strict=True)
    return turns if jobs[0][name][0]["timed"][0]["body"] else islice(cycle(turns), READINGS)


def _timed(name: str, browsers: list[Browser], turns: Iterator[tuple[Work, ...]]) -> Iterator[Figure]:
    """The baseline and the two sizes take turns, so that whatever else the machine does falls on all alike.

    Each server gets the baseline first: one that has just worked is quicker than one that has slept.
    """
    counts = [max(map(Browser.queries, browsers, turn)) for turn in islice(turns, WARMING)]
    times = [
        [seconds for browser, work in zip(browsers, turn, strict=True) for seconds in browser.against(BASELINE, work)]
        for turn in turns
    ]
    baseline, usual, _again, large = (1000 * median(column) for column in zip(*times, strict=True))
    most, most_queries = next(target for kind, target in TARGETS.items() if f": {kind}" in name)
    yield at_most(f"{name}: {usual:.1f} ms, baseline {baseline:.1f} ms", usual / baseline, most, "× baseline")
    yield at_most(f"{name}: {large:.1f} ms at ten times the size", large / usual, GROWTH, "× the usual size")
    if most_queries:
        yield at_most(f"{name}, at either size", counts[-1], most_queries, "queries")


def _already_warm(name: str, browser: Browser, confirmations: list[Work]) -> Figure:
    """A visitor's read of a cached page takes one query, to find the league."""
    counts = []
    for work in confirmations:
        browser.seconds(work)
        time.sleep(SETTLED_SECONDS)
        counts += [browser.queries(work_of(ask)) for ask in work["after"]]
    return at_most(
        f"{name}: overview, table and match, {SETTLED_SECONDS} s after a settlement", max(counts), 1, "query"
    )


def _first_visit(browser: Browser, ask: Ask) -> int:
    """The bytes of a page and of every file that it names, as sent."""
    page = browser.send(ask)[1]
    files = set(re.findall(r'"(/static/[^"]+)"', gzip.decompress(page).decode()))
    return len(page) + sum(len(browser.send(visit(file))[1]) for file in files)


def _megabytes(server: Process) -> float:
    return psutil.Process(server.pid).memory_info().rss / 2**20


def _served(database: str, sites: list[hosting.Site]) -> Iterator[Figure]:
    with hosting.served(sites) as servers:
        browsers = [Browser(server.url) for server in servers]

        def prepare(stage: str) -> list[Jobs]:
            jobs = [site.ask(stage) for site in sites]
            for browser in browsers:  # The server has hung up meanwhile.
                browser.connection.close()
            return jobs

        first_round = prepare("settling")
        for browser, sized in zip(browsers, first_round, strict=True):
            yield _already_warm(database, browser, sized["settling"])
        rounds = (turn for _round in range(ROUNDS_IN_ORDER - 1) for turn in _turns(prepare("settling"), "settling"))
        yield from _timed(f"{database}: settling", browsers, rounds)
        for stage in ("overlapping", "reading", "tapping"):
            jobs = prepare(stage)
            for name in jobs[0]:
                yield from _timed(f"{database}: {name}", browsers, _turns(jobs, name))
            if stage == "reading":
                heaviest = max(_first_visit(browsers[-1], works[0]["timed"][0]) for works in jobs[-1].values())
                yield at_most(f"{database}: the heaviest first visit", heaviest / 1000, FIRST_VISIT_KB, "KB")
        if undone := sum(site.ask("undone") for site in sites):
            raise RuntimeError(f"{undone} of the timed writes were refused.")
        yield at_most(f"{database}: the web worker after the run", max(map(_megabytes, servers)), WORKER_MB, "MB")


def _bulk(database: str, sites: list[hosting.Site], stage: str) -> Iterator[Figure]:
    """The sizes take turns here too."""
    turns = [[site.ask(stage) for site in sites] for _turn in range(BULK_READINGS)]
    for name in turns[0][0]:
        usual, large = (median(reading[name] for reading in readings) for readings in zip(*turns, strict=True))
        words = f"{database}: {name}: {usual:.3f} s, and {large:.3f} s at ten times the size"
        yield at_most(words, large / usual, GROWTH * TENFOLD, "× the usual size")


def measure() -> Iterator[Figure]:
    for database, sites in hosting.databases():
        yield from _served(database, sites)
        yield from _bulk(database, sites, "bulk")


def measure_inside(stage: str) -> Iterator[Figure]:
    for database, sites in hosting.databases():
        yield from _bulk(database, sites, stage)
