"""The benchmark's sites: played once on SQLite, then copied to each database and served."""

import json
import os
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import psycopg

from rig import servers

SEASONS = (1, 10)
KEEP = "BENCH_DATA"  # A folder in which the played leagues are kept for the next run.


@dataclass(frozen=True)
class Site:
    folder: Path
    database: str = ""

    @property
    def env(self) -> dict[str, str]:
        code = {"DJANGO_SETTINGS_MODULE": "benchmarks.site.settings", "PYTHONPATH": servers.ROOT}
        return servers.site_env(WHISTLEBOOK_DATA=self.folder, DATABASE_URL=self.database, **code)

    def run(self, module: str, *arguments: object) -> bytes:
        command = [sys.executable, "-m", module, *map(str, arguments)]
        return subprocess.run(command, env=self.env, cwd=servers.ROOT, check=True, stdout=subprocess.PIPE).stdout

    def ask(self, stage: str) -> Any:
        return json.loads(self.run("benchmarks.site", stage))


def _played(root: Path, seasons: int) -> Site:
    site = Site(root / f"{seasons}-seasons")
    if not (site.folder / "played").exists():
        shutil.rmtree(site.folder, ignore_errors=True)
        site.run("benchmarks.site", "fill", seasons)
        (site.folder / "played").touch()
    return site


def _on_postgres(played: Site, server: str, folder: Path) -> Site:
    site = Site(folder, servers.create_database(server, f"bench_{played.folder.name.replace('-', '_')}"))
    folder.mkdir()
    played.run("manage", "backup", folder / "backup", "--verbosity", 0)
    site.run("manage", "restore", folder / "backup", "--verbosity", 0)
    with psycopg.connect(site.database, autocommit=True) as connection:
        connection.execute("VACUUM ANALYZE")  # As it would by itself, in a site that had grown to this size.
    return site


def databases() -> Iterator[tuple[str, list[Site]]]:
    """Each database's name, and its sites at each size."""
    with tempfile.TemporaryDirectory(prefix="whistlebook-bench-") as name, ThreadPoolExecutor() as pool:
        scratch = Path(name)
        root = Path(os.environ.get(KEEP) or scratch).resolve()
        played = list(pool.map(_played, [root] * len(SEASONS), SEASONS))
        copies = [shutil.copytree(site.folder, scratch / f"sqlite-{site.folder.name}") for site in played]
        yield "SQLite", list(map(Site, copies))
        with servers.postgres(servers.free_port(), durable=True) as server:
            yield "PostgreSQL", [_on_postgres(site, server, scratch / f"pg-{site.folder.name}") for site in played]


@contextmanager
def served(sites: list[Site]) -> Iterator[list[servers.Process]]:
    with ExitStack() as stack:
        yield [stack.enter_context(servers.serving(site.env)) for site in sites]
