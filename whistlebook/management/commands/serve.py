import os
import socket
from typing import Any

from django.conf import settings
from django.core.management import BaseCommand, CommandError, CommandParser, call_command
from django.db import connection
from granian.constants import Interfaces
from granian.log import LogLevels
from granian.server import Server

from accounts.setup import first_admin_path
from whistlebook.examples.build import build_examples

LOOPBACK = ("127.0.0.1", "::1")


class Command(BaseCommand):
    help = "Migrate the database, then serve the site. Add --demo to serve the example leagues instead."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("--host", default="127.0.0.1")
        parser.add_argument("--port", type=int, default=8000)

    def handle(self, *args: Any, host: str, port: int, **options: Any) -> None:
        address = _free_address(host, port)
        if settings.DEMO:
            self._prepare_demo()
        else:
            call_command("migrate", verbosity=0)
        url = settings.PUBLIC_URL or f"http://{f'[{host}]' if ':' in host else host}:{port}"
        if address not in LOOPBACK and not settings.PUBLIC_URL:
            # Phones on the club's network reach this machine under names it cannot know.
            os.environ["WHISTLEBOOK_HOSTS"] = "*"
            settings.ALLOWED_HOSTS = ["*"]
        if path := first_admin_path():
            self.stdout.write(f"Create the first admin account at {url}{path}")
        self.stdout.write(f"Whistlebook is at {url}/")
        self.stdout.flush()

        # The server forks, and its child must open connections of its own.
        connection.close()
        if hasattr(connection, "close_pool"):
            connection.close_pool()
        Server(
            "whistlebook.wsgi:application",
            address=address,
            port=port,
            interface=Interfaces.WSGI,
            blocking_threads=8,
            websockets=False,
            log_level=LogLevels.error,
            respawn_failed_workers=True,
            workers_kill_timeout=5,
        ).serve()

    def _prepare_demo(self) -> None:
        built = settings.DATA_DIR / "examples-built"
        if not built.exists():  # The first start, or one that was interrupted.
            connection.close()
            for leftover in settings.DATA_DIR.glob("whistlebook.sqlite3*"):
                leftover.unlink()
        call_command("migrate", verbosity=0)
        if not built.exists():
            self.stdout.write("Playing the example leagues…")
            build_examples()
            built.touch()


def _free_address(host: str, port: int) -> str:
    """Resolve the host, and refuse a port in use: the server would otherwise share it with the other process."""
    try:
        family = socket.AF_INET6 if ":" in host else socket.AF_INET
        with socket.create_server((host, port), family=family) as probe:
            return str(probe.getsockname()[0])
    except (OSError, OverflowError) as error:
        raise CommandError(f"Cannot listen on {host}, port {port}: {error}") from error
