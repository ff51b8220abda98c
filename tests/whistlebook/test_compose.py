"""docker-compose.yml: its shape, and its commands run as plain processes. The image itself is not built here."""

import re
import signal
import subprocess
from contextlib import ExitStack

import psycopg
import pytest
import yaml

from rig import servers

FILE = servers.ROOT / "docker-compose.yml"
PASSWORD = "p@ss/w#rd"

SET_UP = """
from tests.support.world import World
world = World()
for pair in ("AB", "CD"):
    world.match(pair).hurt(pair[0] + "1").type(referee=world.referee, turns_near=30).file()
"""
CONFIRM = """
from leagues.access import Actor
from leagues.services.reports import confirm
league = League.objects.get()
boss = Actor.of(User.objects.get(username="boss"), league)
confirm(boss, league.fixtures.filter(report__status="submitted").first(), 1)
"""


def test_the_file_follows_the_compose_specification():
    check = [servers.BIN / "check-jsonschema", "--builtin-schema", "vendor.compose-spec", FILE]
    result = subprocess.run(check, capture_output=True, text=True, check=False)
    assert result.returncode == 0, result.stdout


def test_five_services_have_health_checks_and_volumes_and_no_default_secret():
    compose = yaml.safe_load(FILE.read_text())
    services = compose["services"]
    assert set(services) == {"db", "redis", "web", "worker", "beat"}
    assert all(service["healthcheck"]["test"] for service in services.values())
    assert {services[name]["volumes"][0].split(":")[0] for name in ("db", "web")} == set(compose["volumes"])
    secrets = [
        value
        for service in services.values()
        for name, value in service.get("environment", {}).items()
        if re.search("PASSWORD|SECRET", name)
    ]
    assert len(secrets) == 4
    assert all(value.startswith("${POSTGRES_PASSWORD:?") for value in secrets)


@pytest.fixture
def services(tmp_path):
    """The file's services, with its hosts, ports and volume moved to this machine's loopback."""
    source = FILE.read_text().replace("${POSTGRES_PASSWORD:?Set POSTGRES_PASSWORD}", PASSWORD)
    source = re.sub(r"\$\{\w+:-([^}]*)\}", r"\1", source)
    source = re.sub(r"@db:|//redis:", lambda host: re.sub("db|redis", "127.0.0.1", host[0]), source)
    ports = {port: str(servers.free_port()) for port in ("5432", "6379", "8000")}
    source = re.sub("|".join(ports), lambda port: ports[port[0]], source).replace("0.0.0.0", "127.0.0.1")
    return yaml.safe_load(re.sub(r"(?<=[ :])/data", str(tmp_path), source))["services"], ports


@pytest.mark.server
def test_its_commands_make_a_site_that_settles_even_after_redis_froze(services):
    services, ports = services
    env = servers.site_env(**services["web"]["environment"], WHISTLEBOOK_SWEEP_SECONDS=1)

    def healthy(name):
        return (
            subprocess.run(
                services[name]["healthcheck"]["test"][1:], env=env, capture_output=True, check=False
            ).returncode
            == 0
        )

    def start(name):
        assert not healthy(name)
        process = stack.enter_context(servers.running(services[name]["command"], env=env))
        servers.wait_for(lambda: healthy(name), name)
        return process

    def shell(script):
        subprocess.run(["whistlebook", "shell", "-c", script], env=env | {"PYTHONPATH": str(servers.ROOT)}, check=True)

    def settled():
        with psycopg.connect(database, password=PASSWORD) as connection:
            return connection.execute("SELECT count(*) FROM leagues_settlement WHERE state = 'done'").fetchone()[0]

    with ExitStack() as stack:
        database = stack.enter_context(
            servers.postgres(ports["5432"], command=services["db"]["command"], password=PASSWORD)
        )
        redis = stack.enter_context(servers.redis(ports["6379"], command=services["redis"]["command"]))
        assert (healthy("db"), healthy("redis")) == (True, True)
        assert "/accounts/first-admin/" in start("web").output()
        shell(SET_UP)

        redis.send_signal(signal.SIGSTOP)
        shell(CONFIRM)
        redis.send_signal(signal.SIGCONT)
        subprocess.run(["redis-cli", "-p", ports["6379"], "flushall"], check=True, capture_output=True)
        start("worker")
        assert settled() == 0
        start("beat")
        servers.wait_for(lambda: settled() == 1, "the sweep")
        shell(CONFIRM)
        servers.wait_for(lambda: settled() == 2, "the second settlement")

        assert "20 XP" in servers.get(f"http://127.0.0.1:{ports['8000']}/leagues/test-league/referees/1/")
        assert subprocess.run(["whistlebook", "verify"], env=env, check=False).returncode == 0
