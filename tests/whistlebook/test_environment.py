"""Settings that would lose data or expose it are refused, and the data folder is private."""

import os
import runpy
import stat
import subprocess
from unittest import mock

import pytest
from django.core.exceptions import ImproperlyConfigured
from kombu.exceptions import OperationalError

from rig import servers
from whistlebook.celery import app
from whistlebook.health import redis_answers


@pytest.fixture
def load(tmp_path):
    """Read the settings afresh from these variables. Nothing connects to what they name."""

    def read(**variables):
        env = servers.site_env(
            **{"WHISTLEBOOK_DATA": tmp_path, "WHISTLEBOOK_URL": "https://league.example"} | variables
        )
        with mock.patch.dict(os.environ, env, clear=True):
            return runpy.run_path(str(servers.ROOT / "whistlebook" / "settings.py"))

    return read


def mode(path):
    return stat.S_IMODE(path.stat().st_mode)


@pytest.mark.parametrize(
    "name", ["site.db", "", "/", ":memory:", "/:memory:", "site.db?a=/b", "/file::memory:", "/file:a%3Fmode=memory"]
)
def test_a_database_in_memory_is_refused(load, name):
    with pytest.raises(ImproperlyConfigured, match=r"in memory.*four slashes"):
        load(DATABASE_URL=f"sqlite://{name}")


@pytest.mark.parametrize(
    ("name", "value", "hint"),
    [
        ("WHISTLEBOOK_OPEN_SIGNUP", "oui", "true or false"),
        ("WHISTLEBOOK_OPEN_FOUNDING", "ture", "true or false"),
        ("WHISTLEBOOK_PROXIES", "two", "0 or more"),
        ("WHISTLEBOOK_PROXIES", "-1", "0 or more"),
        ("WHISTLEBOOK_SWEEP_SECONDS", "0", "1 or more"),
        ("WHISTLEBOOK_SWEEP_SECONDS", "30s", "1 or more"),
    ],
)
def test_a_mistyped_switch_or_number_is_refused_by_name(load, name, value, hint):
    with pytest.raises(ImproperlyConfigured, match=f"{name} must be .*{hint}.*{value}"):
        load(**{name: value})


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize(
    ("name", "value"),
    [
        *(("REDIS_URL", url) for url in ("localhost", "localhost:6379", "http://127.0.0.1", "redis://h:99999/0")),
        *(("REDIS_URL", url) for url in ("redis://h:abc/0", "redis://h/zero", "redis://:S3c/ret@h/0", "redis://[h")),
        *(("DATABASE_URL", url) for url in ("nonsense", "mysql://h/db", "postgres://u@h:abc/db", "postgres://u@h/")),
        ("DATABASE_URL", "postgres://u:S3c/ret@h:5432/db"),
        *(("WHISTLEBOOK_URL", url) for url in ("https://[league", "https://a.example:abc", "https://league example")),
        *(("WHISTLEBOOK_URL", url) for url in ("league.example", "https://a.example/club", "https://a.example?club")),
        *(("WHISTLEBOOK_HOSTS", names) for names in ("https://a.example", "a.example:8000", "a.example b.example")),
        ("WHISTLEBOOK_MAIL", "smtp://[mail"),
        *((name, "https://u:S3c@a.example") for name in ("WHISTLEBOOK_URL", "WHISTLEBOOK_HOSTS")),
        *(("DATABASE_URL", url) for url in ("sqlite://u:S3c@h", "postgres://u:12/S3c@h/db", "postgres://h/db/")),
        *(("REDIS_URL", url) for url in ("redis://", "redis://:12#S3c@h/0")),
        ("WHISTLEBOOK_URL", "https://league,example"),
    ],
)
def test_a_mistyped_address_is_refused_by_name_and_no_password_is_quoted(load, name, value):
    with pytest.raises(ImproperlyConfigured, match=f"^{name} ") as refusal:
        load(**{name: value})
    assert "S3c" not in str(refusal.value)


@pytest.mark.parametrize(
    ("url", "password", "host"),
    [
        ("postgresql://u:S3c%2Fret@db.example:5432/club", "S3c/ret", "db.example"),
        ("postgres://u:S3c#ret@db.example:5432/club", "S3c#ret", "db.example"),
        ("postgres://u@//run/postgresql/club", "", "/run/postgresql"),
        ("postgres:///club", "", ""),
    ],
)
def test_the_usual_addresses_of_postgresql_are_read(load, url, password, host):
    database = load(DATABASE_URL=url)["DATABASES"]["default"]
    assert [database[key] for key in ("PASSWORD", "HOST", "NAME")] == [password, host, "club"]


def test_a_slash_may_end_the_address_of_redis(load):
    assert load(REDIS_URL="redis://:S3c%2Fret@[::1]:6380/2/")["REDIS_URL"] == "redis://:S3c%2Fret@[::1]:6380/2"


def test_switches_and_numbers_are_read_as_people_type_them_and_a_blank_is_the_default(load):
    read = load(WHISTLEBOOK_OPEN_SIGNUP="Yes ", WHISTLEBOOK_OPEN_FOUNDING="", WHISTLEBOOK_SWEEP_SECONDS="")
    assert (read["OPEN_SIGNUP"], read["OPEN_FOUNDING"], read["SWEEP_SECONDS"]) == (True, False, 30)
    read = load(WHISTLEBOOK_OPEN_SIGNUP="off", WHISTLEBOOK_PROXIES=" 2")
    assert (read["OPEN_SIGNUP"], read["ALLAUTH_TRUSTED_PROXY_COUNT"]) == (False, 2)


@pytest.mark.server
def test_commands_say_so_in_one_line(tmp_path):
    env = servers.site_env(WHISTLEBOOK_DATA=tmp_path, DATABASE_URL="sqlite://site.db")
    for command in (["serve"], ["restore", "site.backup"]):
        result = subprocess.run(["whistlebook", *command], env=env, capture_output=True, text=True, check=False)
        (line,) = result.stderr.splitlines()
        assert (result.returncode, "in memory" in line) == (1, True)


def test_an_earlier_sites_files_become_private(load, tmp_path):
    folder, elsewhere, unrelated = tmp_path / "data", tmp_path / "site.db", tmp_path / "unrelated"
    (folder / "demo").mkdir(parents=True)
    files = [folder / "whistlebook.sqlite3", folder / "beat-schedule", folder / "demo" / "examples-built", elsewhere]
    for path in (*files, unrelated):
        path.touch()
    for path in (*files, unrelated, folder, folder / "demo"):
        path.chmod(0o755 if path.is_dir() else 0o644)
    (folder / "link").symlink_to(unrelated)
    assert load(WHISTLEBOOK_DATA=folder, DATABASE_URL=f"sqlite:///{elsewhere}")["DATABASES"]
    assert {mode(path) for path in files} == {0o600}
    assert (mode(folder), mode(folder / "demo"), mode(unrelated)) == (0o700, 0o700, 0o644)


def test_a_folder_that_every_user_shares_is_not_taken_from_them(load, tmp_path):
    tmp_path.chmod(0o1777)
    with pytest.raises(ImproperlyConfigured, match="a folder of its own"):
        load()
    assert mode(tmp_path) == 0o1777


def test_more_names_can_be_listed_but_not_every_name(load):
    assert {"a.example", "b.example", "league.example"} < set(
        load(WHISTLEBOOK_HOSTS="a.example, b.example")["ALLOWED_HOSTS"]
    )
    with pytest.raises(ImproperlyConfigured, match="must list names"):
        load(WHISTLEBOOK_HOSTS="*")


@pytest.mark.parametrize(
    "server", ["ann:secret@mail.example:587", ":secret@192.168.1.2", "ann:secret@127.0.0.1.example"]
)
def test_a_mail_password_never_crosses_the_network_in_clear(load, server):
    with pytest.raises(ImproperlyConfigured, match="unencrypted") as refusal:
        load(WHISTLEBOOK_MAIL=f"smtp://{server}")
    assert "secret" not in str(refusal.value)
    assert load(WHISTLEBOOK_MAIL=f"smtp+tls://{server}")["EMAIL_USE_TLS"]
    assert load(WHISTLEBOOK_MAIL=f"smtp+ssl://{server}")["EMAIL_USE_SSL"]


@pytest.mark.parametrize("server", ["mail.example", "ann:secret@localhost", "ann:secret@127.0.0.1", "ann:secret@[::1]"])
def test_plain_smtp_is_for_loopback_or_a_relay_with_no_password(load, server):
    assert load(WHISTLEBOOK_MAIL=f"smtp://{server}")["SENDS_MAIL"]


@pytest.mark.parametrize("option", ["ssl_cert_reqs=CERT_NONE", "ssl_cert_reqs=optional", "ssl_check_hostname=False"])
def test_the_check_of_redis_cannot_be_switched_off(load, option):
    with pytest.raises(ImproperlyConfigured, match="ssl_ca_certs"):
        load(REDIS_URL=f"rediss://redis.example/0?{option}")


@pytest.mark.server
def test_redis_must_show_a_trusted_certificate_for_its_name(load, tmp_path, settings, monkeypatch):
    certificate, key, port = tmp_path / "redis.pem", tmp_path / "redis.key", servers.free_port()
    names = ["-subj", "/CN=Redis", "-addext", "subjectAltName=IP:127.0.0.1"]
    make = [
        servers.need("openssl"),
        "req",
        "-x509",
        "-newkey",
        "rsa:2048",
        "-nodes",
        "-keyout",
        key,
        "-out",
        certificate,
    ]
    subprocess.run([*make, *names], check=True, capture_output=True)
    tls = ["--tls-port", port, "--tls-cert-file", certificate, "--tls-key-file", key, "--tls-auth-clients", "no"]
    monkeypatch.setattr("whistlebook.health.REDIS_SECONDS", servers.PATIENCE)

    def connect(address):
        """As the worker, beat and the web process do."""
        loaded = load(REDIS_URL=f"rediss://{address}")
        settings.REDIS_URL = loaded["REDIS_URL"]
        with app.connection_for_write(loaded["CELERY_BROKER_URL"]) as connection:
            connection.ensure_connection(max_retries=0)

    with servers.redis(port, command=["redis-server", "--port", "0", "--save", "", *map(str, tls)]):
        connect(f"127.0.0.1:{port}/0?ssl_ca_certs={certificate}&ssl_cert_reqs=CERT_REQUIRED")
        assert redis_answers()
        for address, cause in {
            f"127.0.0.1:{port}/0": "self.signed",
            f"localhost:{port}/0?ssl_ca_certs={certificate}": "Hostname mismatch",
        }.items():
            with pytest.raises(OperationalError, match=cause):
                connect(address)
            assert not redis_answers()


def test_only_the_example_leagues_under_runserver_show_tracebacks(load):
    assert load(WHISTLEBOOK_DEMO=1, WHISTLEBOOK_RUNSERVER=1)["DEBUG"]
    assert not load(WHISTLEBOOK_RUNSERVER=1)["DEBUG"]
    assert not load(WHISTLEBOOK_DEMO=1)["DEBUG"]
