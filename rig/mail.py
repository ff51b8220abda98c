"""A mail server on loopback that takes no mail."""

import socketserver
import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress


class _Greeting(socketserver.BaseRequestHandler):
    server: "MailServer"

    def handle(self) -> None:
        """A greeting that never ends, so that the sender's timeout never comes."""
        self.server.held.append(self.client_address)
        with suppress(OSError):
            while not self.server.released.wait(1):
                self.request.sendall(b"220-One moment\r\n")


class MailServer(socketserver.ThreadingTCPServer):
    """It hangs up on whoever connects, but not before the end of `hanging`. `held` lists them."""

    daemon_threads = True

    def __init__(self) -> None:
        super().__init__(("127.0.0.1", 0), _Greeting)
        self.url = f"smtp://127.0.0.1:{self.server_address[1]}"
        self.held: list[object] = []
        self.released = threading.Event()
        self.released.set()
        threading.Thread(target=self.serve_forever, daemon=True).start()

    def close(self) -> None:
        self.shutdown()
        self.server_close()

    @contextmanager
    def hanging(self) -> Iterator[None]:
        self.held.clear()
        self.released.clear()
        try:
            yield
        finally:
            self.released.set()
