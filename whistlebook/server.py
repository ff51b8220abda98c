"""The web server. Waitress reads a whole request before it gives it a thread.

So a stalled request holds up no other, and one that is cut short never reaches the site.
"""

import signal
import socket
from contextlib import suppress
from wsgiref.types import WSGIApplication

import waitress
from django.conf import settings
from django.core.management import CommandError

THREADS = 8
MOST_CONNECTIONS = 1000  # A browser opens up to six.
IDLE_SECONDS = 30
# Up to this size, a body that is too large is read, and the site refuses it in the reader's language.
LARGEST_BODY = 16 * 1024 * 1024


def listen(host: str, port: int) -> socket.socket:
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        return socket.create_server((host, port), family=family, dualstack_ipv6=host == "::")
    except (OSError, OverflowError) as error:
        raise CommandError(f"Cannot listen on {host}, port {port}: {error}") from error


def _allow_open_files(count: int) -> None:
    """Each connection is an open file, and macOS starts a program with room for 256."""
    with suppress(ImportError, ValueError):  # Windows has no such limit, and a host may have capped it.
        import resource

        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        if 0 < soft < count:
            resource.setrlimit(resource.RLIMIT_NOFILE, (count, hard))


def run(application: WSGIApplication, listener: socket.socket) -> None:
    """Serve until SIGTERM or Ctrl-C. The requests under way then have five seconds to finish."""
    _allow_open_files(2 * MOST_CONNECTIONS)
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    waitress.serve(
        application,
        sockets=[listener],
        threads=THREADS,
        connection_limit=MOST_CONNECTIONS,
        asyncore_use_poll=True,  # select() stops at file number 1024.
        channel_timeout=IDLE_SECONDS,
        cleanup_interval=5,
        max_request_body_size=LARGEST_BODY,
        # What the site accepts stays in memory, and so does an export: both must get through on a full disk.
        inbuf_overflow=settings.FILE_UPLOAD_MAX_MEMORY_SIZE,
        outbuf_overflow=LARGEST_BODY,
        clear_untrusted_proxy_headers=False,  # The site reads them only if WHISTLEBOOK_PROXIES says so.
    )
