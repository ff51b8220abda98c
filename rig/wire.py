"""POSTs as a poor network delivers them: stalled, cut short or in chunks."""

import socket
from collections.abc import Mapping
from contextlib import closing, suppress
from http.client import HTTPConnection
from urllib.parse import urlsplit

from rig.servers import PATIENCE

Headers = Mapping[str, str]


def stalled_post(url: str, headers: Headers, body: bytes, missing: int = 10) -> HTTPConnection:
    """An open connection that has sent this much of its body, and owes `missing` bytes more."""
    address = urlsplit(url)
    connection = HTTPConnection(address.netloc, timeout=PATIENCE)
    connection.request("POST", address.path, body, {**headers, "Content-Length": str(len(body) + missing)})
    return connection


def cut_post(url: str, headers: Headers, body: bytes) -> bytes:
    """Hang up before the end of the body. Returns what the server answered before it hung up too."""
    with closing(stalled_post(url, headers, body)) as connection, suppress(ConnectionError):
        connection.sock.shutdown(socket.SHUT_WR)
        return bytes(connection.sock.recv(4096))
    return b""


def chunked_post(url: str, headers: Headers, body: bytes) -> int:
    """Send the body in two chunks, with no stated length. Returns the answer's status."""
    address, half = urlsplit(url), len(body) // 2
    with closing(HTTPConnection(address.netloc, timeout=PATIENCE)) as connection:
        connection.request("POST", address.path, iter([body[:half], body[half:]]), headers)
        return connection.getresponse().status
