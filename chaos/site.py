"""The servers under test, each of which can be brought down and started again."""

import signal
import tempfile
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager, suppress
from dataclasses import dataclass
from functools import partial

import psutil
import psycopg
from psycopg.rows import TupleRow
from redis import Redis

from rig import servers
from rig.mail import MailServer

SWEEP_SECONDS = 2
Connection = psycopg.Connection[TupleRow]


class Service:
    """One server through all its lives."""

    def __init__(self, name: str, start: servers.Start) -> None:
        self.name, self._start, self._life, self._past = name, start, ExitStack(), ""
        self.start()

    def start(self) -> None:
        self.process = self._life.enter_context(self._start())

    def close(self) -> None:
        self._life.close()

    def output(self) -> str:
        return self._past + self.process.output()

    @property
    def is_running(self) -> bool:
        return self.process.poll() is None

    @property
    def children(self) -> list[psutil.Process]:
        return psutil.Process(self.process.pid).children(recursive=True)

    def stop(self, how: signal.Signals) -> None:
        """Signal its first process only, and wait for that one to end."""
        self.process.send_signal(how)
        self.process.wait(servers.PATIENCE)
        self._past = self.output()
        self._life.close()

    def kill(self) -> None:
        if self.is_running:
            send(signal.SIGKILL, self.children)
            self.stop(signal.SIGKILL)

    @contextmanager
    def frozen(self) -> Iterator[None]:
        """Its children run on."""
        self.process.send_signal(signal.SIGSTOP)
        try:
            yield
        finally:
            self.process.send_signal(signal.SIGCONT)


def send(how: signal.Signals, processes: list[psutil.Process]) -> None:
    for process in processes:
        with suppress(psutil.NoSuchProcess):
            process.send_signal(how)


@dataclass(frozen=True)
class Site:
    """`workers` are by the name that their database connections give."""

    env: dict[str, str]
    postgres: Service
    redis: Service
    web: Service
    beat: Service
    workers: dict[str, Service]
    mail_server: MailServer

    @property
    def url(self) -> str:
        return self.web.process.url

    @property
    def services(self) -> list[Service]:
        return [self.postgres, self.redis, self.web, self.beat, *self.workers.values()]

    def database(self) -> Connection:
        return psycopg.connect(self.env["DATABASE_URL"], autocommit=True)

    def broker(self) -> Redis:
        return Redis.from_url(self.env["REDIS_URL"])


@contextmanager
def own_site() -> Iterator[Site]:
    with ExitStack() as stack:

        def service(name: str, start: servers.Start) -> Service:
            return stack.enter_context(closing(Service(name, start)))

        postgres = service("PostgreSQL", stack.enter_context(servers.cluster(servers.free_port(), durable=True)))
        broker = service("Redis", partial(servers.redis, servers.free_port()))
        mail_server = stack.enter_context(closing(MailServer()))
        port = servers.free_port()
        env = servers.site_env(
            DATABASE_URL=servers.create_database(postgres.process.url, "whistlebook"),
            REDIS_URL=broker.process.url,
            WHISTLEBOOK_DATA=stack.enter_context(tempfile.TemporaryDirectory(prefix="whistlebook-chaos-")),
            WHISTLEBOOK_MAIL=mail_server.url,
            WHISTLEBOOK_URL=f"http://127.0.0.1:{port}",
            WHISTLEBOOK_SWEEP_SECONDS=SWEEP_SECONDS,
            # Starting processes is most of a short run.
            CELERY_SKIP_CHECKS=1,
            PYTHONDONTWRITEBYTECODE="",
        )
        web = service("web", partial(servers.serving, env, port=port))
        beat = service("beat", partial(servers.running, ["celery", "--app", "whistlebook", "beat"], env=env))
        # PostgreSQL then notices a dead worker even while that one waits for a lock that the run holds.
        watched = env | {"PGOPTIONS": "-c client_connection_check_interval=100"}
        workers = {
            name: service(
                name, partial(servers.worker, watched | {"PGAPPNAME": name}, "-n", name, "--loglevel", "info")
            )
            for name in ("worker-1", "worker-2")
        }
        for process in (web, beat, *workers.values()):
            stack.callback(process.kill)  # Their data is thrown away, and a tidy stop takes seconds.
        yield Site(env, postgres, broker, web, beat, workers, mail_server)
