from collections.abc import Iterator
from typing import Any

from django.conf import settings
from django.core.management import BaseCommand, CommandParser, call_command
from django.core.servers.basehttp import get_internal_wsgi_application
from django.db import connection

from accounts.setup import first_admin_path
from leagues.utils.network import Listener
from whistlebook import server
from whistlebook.examples.demo import prepare_demo


class Command(BaseCommand):
    help = "Migrate the database, then serve the site. Add --demo to serve the example leagues instead."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("--host", default="127.0.0.1")
        parser.add_argument("--port", type=int, default=8000)

    def handle(self, *args: Any, host: str, port: int, **options: Any) -> None:
        server.listen(host, port).close()  # If the site is running already, stop before migrating under it.
        if settings.DEMO:
            prepare_demo(self.stdout)
        else:
            call_command("migrate", verbosity=0)
        with server.listen(host, port) as socket:
            listener = Listener(*socket.getsockname()[:2])
            self.stdout.write("\n".join(announcement(listener)))
            self.stdout.flush()
            connection.close()  # Only the server's threads need one from here on.
            server.run(listener.attach(get_internal_wsgi_application()), socket)


def announcement(listener: Listener) -> Iterator[str]:
    network_url = listener.network_url()
    url = settings.PUBLIC_URL or network_url or listener.local_url()
    if path := first_admin_path():
        yield f"Create the first admin account at {url}{path}"
        if url == network_url != listener.local_url():  # A container's own address may be out of a browser's reach.
            yield f"  or, from this machine, at {listener.local_url()}{path}"
    yield f"Whistlebook is at {url}/"
    if settings.PUBLIC_URL or network_url:
        return
    if listener.is_on_every_interface:
        yield "This machine is on no network, so no phone can open it yet."
    else:
        yield "Only this machine can open it. To let phones in, add --host 0.0.0.0 (with make, HOST=0.0.0.0)."
