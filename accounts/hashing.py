"""Hash passwords one at a time. Each hash takes 100 MB, and already runs on every core."""

import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from django.contrib.auth.hashers import Argon2PasswordHasher
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.deprecation import MiddlewareMixin

RUSH_SECONDS = 5  # A whole club may sign in at once: for this long, everyone may wait.
MOST_IN_QUEUE = 4  # After that. It is half of the web server's threads.


class HashingQueue:
    def __init__(self) -> None:
        self.length = 0  # The thread that is hashing, and those that wait.
        self._last_empty = 0.0
        self._counting = threading.Lock()
        self._hashing = threading.Lock()

    @contextmanager
    def turn(self) -> Iterator[None]:
        with self._counting:
            if not self.length:
                self._last_empty = time.monotonic()
            self.length += 1
        try:
            with self._hashing:
                yield
        finally:
            with self._counting:
                self.length -= 1

    @property
    def is_full(self) -> bool:
        return self.length >= MOST_IN_QUEUE and time.monotonic() - self._last_empty >= RUSH_SECONDS


queue = HashingQueue()


class QueuedArgon2Hasher(Argon2PasswordHasher):
    """This makes Django's own hashes, with the same parameters, but waits for its turn."""

    def encode(self, password: str, salt: str) -> str:
        with queue.turn():
            return super().encode(password, salt)

    def verify(self, password: str, encoded: str) -> bool:
        with queue.turn():
            return super().verify(password, encoded)


class RefusePasswordsWhenBusy(MiddlewareMixin):
    """Keep threads free for other pages. This answers before the view, so a refusal is no failed attempt."""

    def process_view(self, request: HttpRequest, *args: Any) -> HttpResponse | None:
        if queue.is_full and not request.path.startswith("/api/") and any("password" in name for name in request.POST):
            response = render(request, "account/busy.html", status=503)
            response["Retry-After"] = RUSH_SECONDS
            return response
        return None
