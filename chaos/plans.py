"""The two forms of the run."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from chaos import faults
from chaos.outcome import Fault


@dataclass(frozen=True)
class Plan:
    """The run fails unless it sees each fault that is `due`."""

    reports: int
    strikes: Sequence[Callable[[faults.Scene], None]]
    due: frozenset[Fault]
    clients: int = 20

    @property
    def visits(self) -> int:
        return sum(each in (faults.freeze_redis, faults.kill_redis) for each in self.strikes)


# Redis comes last, so that no restart by the run hides a worker or a beat that failed to recover from it.
LAP = [
    faults.kill_worker_that_has_rolled,
    faults.kill_every_try_of_one_report,
    faults.kill_web,
    faults.kill_worker_that_has_posted,
    faults.kill_web_but_not_its_child,
    faults.restart_postgres,
    faults.crash_postgres,
    faults.freeze_redis,
    faults.kill_redis,
    faults.flush_redis,
]
FULL = Plan(500, LAP * 2, frozenset(Fault))
SHORT = Plan(
    45,
    [
        faults.kill_worker_that_has_posted,
        faults.kill_web,
        faults.restart_postgres,
        faults.freeze_redis,
        faults.flush_redis,
    ],
    FULL.due - {Fault.HOUNDED, Fault.POSTGRES_CRASHED, Fault.REDIS_KILLED},
)
