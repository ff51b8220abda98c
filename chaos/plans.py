"""The two forms of the run."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from chaos import faults
from chaos.connections import stall_cut_and_chunk_posts
from chaos.disk import fill_disk
from chaos.mail import hang_mail_server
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
        with_matches = (faults.freeze_redis, faults.kill_redis, stall_cut_and_chunk_posts, hang_mail_server)
        return sum(strike in with_matches for strike in self.strikes)


# Redis comes last, so that no restart by the run hides a worker or a beat that failed to recover from it.
LAP = [
    faults.kill_worker_that_has_rolled,
    faults.kill_every_try_of_one_report,
    faults.kill_web,
    faults.kill_worker_that_has_posted,
    stall_cut_and_chunk_posts,
    fill_disk,
    hang_mail_server,
    faults.restart_postgres,
    faults.crash_postgres,
    faults.freeze_redis,
    faults.kill_redis,
    faults.flush_redis,
]
FULL = Plan(500, LAP * 2, frozenset(Fault))
SHORT = Plan(
    51,
    [
        faults.kill_worker_that_has_posted,
        faults.kill_web,
        stall_cut_and_chunk_posts,
        faults.restart_postgres,
        faults.freeze_redis,
        faults.flush_redis,
    ],
    FULL.due - {Fault.HOUNDED, Fault.POSTGRES_CRASHED, Fault.REDIS_KILLED, Fault.REFUSED_FOR_ROOM, Fault.MAIL_HUNG},
)
