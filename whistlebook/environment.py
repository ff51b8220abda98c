"""Reading and checking the settings that could lose data or expose it."""

import os
import socket
from urllib.parse import parse_qsl, unquote, urlencode, urlsplit

from django.core.exceptions import ImproperlyConfigured

# What routers and mDNS add to a machine's name. None of them can be registered on the internet.
LOCAL_DOMAINS = ("local", "lan", "home", "home.arpa", "localdomain", "internal")
SWITCH_WORDS = {
    **dict.fromkeys(("1", "true", "yes", "y", "on", "ok"), True),
    **dict.fromkeys(("0", "false", "no", "n", "off"), False),
}


def switch(name: str, default: bool) -> bool:
    """django-environ would read a mistyped value as "off", without a word."""
    value = os.environ.get(name, "").strip()
    if value and value.lower() not in SWITCH_WORDS:
        raise ImproperlyConfigured(f"{name} must be true or false, not {value!r}.")
    return SWITCH_WORDS.get(value.lower(), default)


def whole_number(name: str, default: int, *, least: int) -> int:
    value = os.environ.get(name, "").strip() or str(default)
    if not value.isdecimal() or int(value) < least:
        raise ImproperlyConfigured(f"{name} must be a whole number, {least} or more, not {value!r}.")
    return int(value)


def machine_names() -> list[str]:
    name = socket.gethostname().lower()
    short = name.partition(".")[0]
    return [name, short, *(f"{short}.{domain}" for domain in LOCAL_DOMAINS)]


def refuse_database_in_memory(url: str) -> None:
    """With two slashes, as in sqlite://site.db, the name is read as a host and the database has no file."""
    scheme, _separator, rest = unquote(url).partition("://")
    path = rest.partition("?")[0].partition("/")[2]
    if scheme.lower() == "sqlite" and (path in ("", "file:") or ":memory:" in path or "mode=memory" in rest):
        raise ImproperlyConfigured(
            f"DATABASE_URL={url} means a database in memory, which would be lost. "
            "Name a file, with four slashes: sqlite:////path/to/site.sqlite3."
        )


def with_certificate_checks(url: str) -> str:
    """Celery trusts any certificate unless told otherwise. In the URL, the options reach every client of Redis."""
    address = urlsplit(url)
    if address.scheme != "rediss":
        return url
    options = dict(parse_qsl(address.query))
    checks = {"ssl_cert_reqs": "required", "ssl_check_hostname": "true"}
    for option, value in checks.items():
        if options.get(option, value).lower().removeprefix("cert_") != value:
            raise ImproperlyConfigured(
                f"REDIS_URL must not switch off the check of its certificate. Remove {option}. "
                "To trust an authority of your own, add ssl_ca_certs=/path/to/ca.pem."
            )
    return address._replace(query=urlencode(options | checks)).geturl()
