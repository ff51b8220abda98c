"""Reading and checking the settings that could lose data or expose it."""

import os
import re
import socket
from typing import Any
from urllib.parse import SplitResult, parse_qsl, unquote, urlencode, urlsplit

import environ
from django.core.exceptions import ImproperlyConfigured

# What routers and mDNS add to a machine's name. None of them can be registered on the internet.
LOCAL_DOMAINS = ("local", "lan", "home", "home.arpa", "localdomain", "internal")
ESCAPING = "In a password, write / as %2F, # as %23, ? as %3F and @ as %40."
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


def _split(url: str) -> SplitResult | None:
    """Parse a URL, or return None. The library's own error may quote part of a password, so it is dropped."""
    try:
        address = urlsplit(url)
        _port = address.port
    except ValueError:
        return None
    return address


def public_address(url: str) -> SplitResult:
    address = _split(url)
    if not address or not re.fullmatch(r"https?://[\w.:\[\]-]+", url, re.IGNORECASE) or not address.hostname:
        raise ImproperlyConfigured("WHISTLEBOOK_URL must look like https://league.example, with no user and no path.")
    return address


def host_names(listed: list[str]) -> list[str]:
    names = [name.strip() for name in listed if name.strip()]
    if "*" in names:
        raise ImproperlyConfigured("WHISTLEBOOK_HOSTS must list names, not *. IP addresses are answered without it.")
    if not all(re.fullmatch(r"[\w.-]+|\[[0-9a-fA-F:.]+\]", name) for name in names):
        raise ImproperlyConfigured("WHISTLEBOOK_HOSTS must list bare names between commas, as in a.example,b.example.")
    return names


def database_config(url: str) -> dict[str, Any]:
    scheme = url.partition("://")[0].lower()
    if environ.Env.DB_SCHEMES.get(scheme) not in ("django.db.backends.sqlite3", "django.db.backends.postgresql"):
        raise ImproperlyConfigured("DATABASE_URL must start with postgres:// or sqlite://.")
    _refuse_database_in_memory(url)
    try:
        config: dict[str, Any] = environ.Env.db_url_config(url)
    except ValueError:
        config = {}
    name = config.get("NAME") or config.get("OPTIONS", {}).get("service")
    if not name or ("/" in name and scheme != "sqlite"):
        raise ImproperlyConfigured(f"DATABASE_URL must look like postgres://user:password@host:5432/name. {ESCAPING}")
    return config


def _refuse_database_in_memory(url: str) -> None:
    """With two slashes, as in sqlite://site.db, the name is read as a host and the database has no file."""
    scheme, _separator, rest = unquote(url).partition("://")
    path = rest.partition("?")[0].partition("/")[2]
    if scheme.lower() == "sqlite" and (path in ("", "file:") or ":memory:" in path or "mode=memory" in rest):
        raise ImproperlyConfigured(
            "DATABASE_URL means a database in memory, which would be lost. "
            "Name a file, with four slashes: sqlite:////path/to/site.sqlite3."
        )


def redis_url(url: str) -> str:
    if not url or url.startswith(("redis+socket://", "sentinel://")):  # Celery's own forms.
        return url
    address = _split(url)
    is_whole = address and address.hostname and re.fullmatch(r"/?[0-9]*/?", address.path)
    if not (address and is_whole and address.scheme in ("redis", "rediss")):
        raise ImproperlyConfigured(f"REDIS_URL must look like redis://host:6379/0, or rediss:// for TLS. {ESCAPING}")
    address = address._replace(path=address.path.rstrip("/"))
    return _with_certificate_checks(address) if address.scheme == "rediss" else address.geturl()


def _with_certificate_checks(address: SplitResult) -> str:
    """Celery trusts any certificate unless told otherwise. In the URL, the options reach every client of Redis."""
    options = dict(parse_qsl(address.query))
    checks = {"ssl_cert_reqs": "required", "ssl_check_hostname": "true"}
    for option, value in checks.items():
        if options.get(option, value).lower().removeprefix("cert_") != value:
            raise ImproperlyConfigured(
                f"REDIS_URL must not switch off the check of its certificate. Remove {option}. "
                "To trust an authority of your own, add ssl_ca_certs=/path/to/ca.pem."
            )
    return address._replace(query=urlencode(options | checks)).geturl()
