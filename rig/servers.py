"""Servers that a run starts for itself, on loopback, and stops by process id."""

import os
import shutil
import signal
import socket
import subprocess
import sys
import tempfile
import time
import urllib.request
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import AbstractContextManager, contextmanager, suppress
from pathlib import Path
from typing import Any, TypeVar

import psycopg

T = TypeVar("T")
Env = Mapping[str, str]

ROOT = Path(__file__).resolve().parent.parent
BIN = Path(sys.executable).parent
POSTGRES_BINS = sorted(map(str, Path("/usr/lib/postgresql").glob("*/bin")), reverse=True)
PATH = os.pathsep.join([str(BIN), *POSTGRES_BINS, os.environ["PATH"]])
PATIENCE = 90


class NotInstalled(Exception):
    pass


class Process(subprocess.Popen[bytes]):
    log: Path
    url = ""

    def output(self) -> str:
        """What it has printed so far."""
        return self.log.read_text(errors="replace")


Start = Callable[[], AbstractContextManager[Process]]


def need(*names: str) -> str:
    """The path of the first of these programs."""
    found = [path for name in names if (path := shutil.which(name, path=PATH))]
    if not found:
        raise NotInstalled(f"{names[0]} is not installed")
    return found[0]


def free_port() -> int:
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return int(probe.getsockname()[1])


def wait_for(condition: Callable[[], T], what: str) -> T:
    deadline = time.monotonic() + PATIENCE
    while time.monotonic() < deadline:
        with suppress(OSError, psycopg.OperationalError):
            if result := condition():
                return result
        time.sleep(0.1)
    raise TimeoutError(f"Gave up waiting for {what}.")


def site_env(**extra: object) -> dict[str, str]:
    """An environment for the real settings, with nothing of this machine's own site in it."""
    ours = ("WHISTLEBOOK_", "DJANGO_", "DATABASE_URL", "REDIS_URL", "PG")
    env = {name: value for name, value in os.environ.items() if not name.startswith(ours)}
    return env | {"PATH": PATH, "PYTHONUNBUFFERED": "1", "LC_ALL": "C.UTF-8"} | {k: str(v) for k, v in extra.items()}


@contextmanager
def running(
    command: Sequence[str], *, env: Env | None = None, stop: signal.Signals = signal.SIGTERM, **options: Any
) -> Iterator[Process]:
    with tempfile.NamedTemporaryFile() as log:
        process = Process(command, env=env or site_env(), stdout=log, stderr=log, stdin=subprocess.DEVNULL, **options)
        process.log = Path(log.name)
        try:
            yield process
        except BaseException as error:
            error.add_note(f"{command[0]} printed:\n{process.output()[-3000:]}")
            raise
        finally:
            process.send_signal(signal.SIGCONT)
            process.send_signal(stop)
            try:
                process.wait(20)
            except subprocess.TimeoutExpired:
                process.kill()
                process.wait()


@contextmanager
def cluster(
    port: int, *, command: Sequence[str] | None = None, password: str | None = None, durable: bool = False
) -> Iterator[Start]:
    """Yields what starts PostgreSQL on a new cluster, as often as needed. A `durable` one syncs to disk."""
    # PostgreSQL refuses to run as root.
    user = "nobody" if os.geteuid() == 0 else None
    with tempfile.TemporaryDirectory(prefix="whistlebook-pg-") as folder:
        secret = Path(folder, "password")
        secret.write_text(password or "unused")
        if user:
            shutil.chown(folder, user)
            shutil.chown(secret, user)
        env = site_env(PGDATA=f"{folder}/data")
        auth = "scram-sha-256" if password else "trust"
        initdb = [need("initdb"), "-U", "whistlebook", "-A", auth, "--pwfile", str(secret), "-E", "UTF8", "--no-sync"]
        subprocess.run(initdb, env=env, user=user, cwd=folder, check=True, capture_output=True)
        private = ["-h", "127.0.0.1", "-k", folder, "-c", f"fsync={'on' if durable else 'off'}"]
        whole = [*(command or ["postgres", "-p", str(port)]), *private]

        @contextmanager
        def start() -> Iterator[Process]:
            with running(whole, env=env, user=user, cwd=folder, stop=signal.SIGINT) as process:
                process.url = f"postgres://whistlebook@127.0.0.1:{port}/postgres"
                wait_for(lambda: psycopg.connect(process.url, password=password), "PostgreSQL").close()
                yield process

        yield start


@contextmanager
def postgres(
    port: int, *, command: Sequence[str] | None = None, password: str | None = None, durable: bool = False
) -> Iterator[str]:
    """Yields the URL of a new cluster, whose user and database are "whistlebook"."""
    with cluster(port, command=command, password=password, durable=durable) as start, start() as server:
        yield create_database(server.url, "whistlebook", password)


def create_database(url: str, name: str, password: str | None = None) -> str:
    with psycopg.connect(url, autocommit=True, password=password) as connection:
        connection.execute(f"CREATE DATABASE {name}")
    return f"{url.rpartition('/')[0]}/{name}"


@contextmanager
def redis(port: int, *, command: Sequence[str] | None = None) -> Iterator[Process]:
    need("redis-server")
    command = command or ["redis-server", "--port", str(port), "--save", ""]
    with tempfile.TemporaryDirectory() as folder, running([*command, "--bind", "127.0.0.1"], cwd=folder) as process:
        wait_for(lambda: "Ready to accept" in process.output(), "Redis")
        process.url = f"redis://127.0.0.1:{port}/0"
        yield process


def worker(env: Env, *options: str) -> AbstractContextManager[Process]:
    command = ["celery", "--app", "whistlebook", "worker", "--concurrency", "1", "--without-mingle", *options]
    return running(command, env=env, cwd=ROOT)


def get(url: str) -> str:
    with urllib.request.urlopen(url, timeout=10) as response:
        return str(response.read().decode())


@contextmanager
def serving(env: Env, *options: str, cwd: Path | None = None, port: int | None = None) -> Iterator[Process]:
    """`whistlebook serve`, once it is ready."""
    port = port or free_port()
    with running(["whistlebook", "serve", "--port", str(port), *options], env=env, cwd=cwd) as process:
        process.url = f"http://127.0.0.1:{port}"
        wait_for(lambda: process.poll() is not None or get(f"{process.url}/healthz"), "the site")
        if process.poll() is not None:
            raise ChildProcessError("The site stopped as it started.")
        yield process
