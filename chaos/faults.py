"""The faults. Each strikes while a wave of reports is under way, and counts only what it saw happen."""

import signal
import time
from collections.abc import Sequence
from concurrent.futures import Future, wait
from contextlib import ExitStack
from dataclasses import dataclass

from chaos import aiming
from chaos.clients import CUT_OFF, Clients
from chaos.echo import QUEUE
from chaos.outcome import Fault, Outcome
from chaos.site import Site, send
from chaos.visitor import Visitor
from leagues.services.dispatch import SETTLE_TASK
from leagues.services.settlement import MOST_TRIES

FREEZE_SECONDS = 5  # At least: longer than any socket waits for Redis.
# Any commit puts the unfinished transactions on disk too. Without one, a crash could forget their very numbers.
FLUSH_LOG = "SELECT pg_logical_emit_message(true, 'chaos', '')"


@dataclass(frozen=True)
class Scene:
    site: Site
    clients: Clients
    visitor: Visitor
    outcome: Outcome
    wave: Sequence[Future[None]]

    def count(self, fault: Fault, times: int = 1) -> None:
        self.outcome.faults[fault] += times

    def await_a_confirmation(self) -> None:
        wait(self.wave, return_when="FIRST_COMPLETED")


def _kill_worker(scene: Scene, table: str) -> None:
    with scene.site.database() as database:
        if settling := aiming.stop_after_writing(scene.site, database, table):
            settling.worker.kill()
            scene.count(Fault.WORKER_KILLED)
            scene.count(Fault.SETTLEMENT_KILLED, settling.was_cut_short(database))
            settling.worker.start()


def kill_worker_that_has_rolled(scene: Scene) -> None:
    _kill_worker(scene, "ledger_roll")


def kill_worker_that_has_posted(scene: Scene) -> None:
    _kill_worker(scene, "ledger_entry")


def kill_every_try_of_one_report(scene: Scene) -> None:
    """Only the worker's child, as the system does when memory runs out."""
    hits = 0
    with aiming.snare(scene.site) as snare:
        while hits < MOST_TRIES and (settling := snare.caught()):
            send(signal.SIGKILL, settling.worker.children)
            scene.count(Fault.WORKER_KILLED)
            hits += settling.was_cut_short(snare.watcher)
    scene.count(Fault.SETTLEMENT_KILLED, hits)
    scene.count(Fault.HOUNDED, hits == MOST_TRIES)


def kill_web(scene: Scene) -> None:
    scene.await_a_confirmation()
    cut_before = scene.clients.answers[CUT_OFF]
    scene.site.web.kill()
    scene.count(Fault.WEB_KILLED)
    scene.site.web.start()
    scene.count(Fault.REQUEST_KILLED, scene.clients.answers[CUT_OFF] - cut_before)


def _restart_postgres(scene: Scene, how: signal.Signals, fault: Fault) -> None:
    with aiming.snare(scene.site) as snare:
        settling = snare.caught()
        snare.watcher.execute(FLUSH_LOG)
        scene.site.postgres.stop(how)
    scene.outcome.problems += scene.visitor.without_database()
    scene.site.postgres.start()
    scene.count(fault)
    with scene.site.database() as database:
        scene.count(Fault.SETTLEMENT_DISCONNECTED, bool(settling and settling.was_cut_short(database)))


def restart_postgres(scene: Scene) -> None:
    _restart_postgres(scene, signal.SIGINT, Fault.POSTGRES_RESTARTED)


def crash_postgres(scene: Scene) -> None:
    """It quits with no checkpoint, and recovers from its log."""
    _restart_postgres(scene, signal.SIGQUIT, Fault.POSTGRES_CRASHED)


def freeze_redis(scene: Scene) -> None:
    with scene.site.redis.frozen():
        thaw = time.monotonic() + FREEZE_SECONDS
        scene.outcome.problems += scene.visitor.without_redis()
        time.sleep(max(0, thaw - time.monotonic()))
    scene.count(Fault.REDIS_FROZEN)


def kill_redis(scene: Scene) -> None:
    scene.site.redis.kill()
    scene.outcome.problems += scene.visitor.without_redis()
    scene.site.redis.start()
    scene.count(Fault.REDIS_KILLED)


def flush_redis(scene: Scene) -> None:
    """The workers take nothing until the wave is confirmed, so its messages are lost and only a sweep can settle it."""
    with ExitStack() as stack, scene.site.broker() as broker:
        for worker in scene.site.workers.values():
            stack.enter_context(worker.frozen())
        wait(scene.wave)
        queued, _flushed = broker.pipeline().lrange(QUEUE, 0, -1).flushall().execute()
    scene.count(Fault.REDIS_FLUSHED)
    scene.count(Fault.MESSAGE_LOST, sum(SETTLE_TASK.encode() in message for message in queued))
