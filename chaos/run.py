"""The run: a wave of reports for each fault, then the checks."""

import time
from collections import Counter
from collections.abc import Sequence
from contextlib import closing

from django.db import connection

from chaos import checks
from chaos.cast import ENTER, Job, cast
from chaos.clients import Clients
from chaos.echo import Echo
from chaos.faults import Scene
from chaos.outcome import Fault, Outcome
from chaos.plans import Plan
from chaos.recovery import recovery
from chaos.site import Site
from chaos.visitor import Visitor
from chaos.witness import Witness


def _waves(jobs: Sequence[Job], count: int, clients: int) -> list[Sequence[Job]]:
    """The first has work for every client, however few reports there are."""
    first = max(clients, len(jobs) // count)
    ends = [first + (len(jobs) - first) * nth // (count - 1) for nth in range(count)]
    return [jobs[start:end] for start, end in zip([0, *ends], ends, strict=False)]


def _tally(outcome: Outcome, clients: Clients, jobs: Sequence[Job]) -> None:
    acknowledged = set(clients.acknowledged)
    games = Counter(job.game for job in jobs if job in acknowledged)
    dice = Counter(checks.rolled_at_settlement().values_list("league__game_key", flat=True))
    for label, counts in (("Reports acknowledged", games), ("Dice rolled at settlement", dice)):
        outcome.figures[label] = f"{counts.total()} ({', '.join(f'{game} {counts[game]}' for game in ENTER)})"
        outcome.problems += [f"{label}: none in {game}." for game in ENTER if not counts[game]]
    outcome.figures |= {
        "Reports by the visitor": len(acknowledged) - games.total(),
        "Most clients at once": clients.most_busy,
        "Answers": ", ".join(f"{key}: {clients.answers[key]}" for key in sorted(clients.answers, key=str)),
    }
    if errors := clients.answers[500]:
        outcome.problems.append(f"{errors} request(s) got a 500.")


def run(site: Site, plan: Plan) -> Outcome:
    outcome = Outcome(plan.due)
    with closing(Clients(site.url, plan.clients)) as clients:
        visitor = Visitor(clients, plan.visits)
        jobs = cast(visitor.user, plan.reports)
        connection.close()
        began = time.monotonic()
        with closing(Witness(site)) as witness, closing(Echo(site)) as echo:
            for fault, share in zip(plan.strikes, _waves(jobs, len(plan.strikes), plan.clients), strict=True):
                print(f"{time.monotonic() - began:4.0f} s  {fault.__name__.replace('_', ' ')}", flush=True)
                wave = clients.begin(share)
                fault(Scene(site, clients, visitor, outcome, wave))
                outcome.problems += [f"A client gave up: {error}" for future in wave if (error := future.exception())]
                if outcome.problems:
                    break
            outcome.problems += recovery(site)
            outcome.faults[Fault.DELIVERED_TWICE] = echo.ran_twice()
    outcome.figures["Seconds of faults"] = round(time.monotonic() - began)
    _tally(outcome, clients, jobs)
    outcome.problems += checks.audit([job.fixture for job in clients.acknowledged], witness.seen)
    return outcome
