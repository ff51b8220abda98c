"""The names that the site answers to, and the address that it gives to phones. The machine's interfaces are made up."""

import socket
from types import SimpleNamespace

import pytest
from django.test import Client
from django.urls import reverse

from leagues.models import Role
from leagues.services import people
from leagues.templatetags.pages import qr_code
from leagues.utils.network import LISTENER, Listener
from tests.support.world import browser_of, text
from whistlebook.environment import machine_names
from whistlebook.management.commands.serve import announcement

EVERYWHERE = Listener("0.0.0.0", 8123)
ON_WIFI = "http://192.168.1.20:8123"


@pytest.fixture
def interfaces(monkeypatch, settings):
    """A laptop on a club's Wi-Fi, with Docker, a VPN, and a cable that is unplugged."""
    addresses = {
        "lo": "127.0.0.1",
        "docker0": "172.17.0.1",
        "tun0": "10.8.0.2",
        "eth0": "10.0.0.5",
        "usb0": "169.254.3.4",
        "wlan0": "192.168.1.20",
    }

    def entries(address):
        families = {socket.AF_INET6: "fe80::1", socket.AF_INET: address}
        return [SimpleNamespace(family=family, address=value) for family, value in families.items()]

    monkeypatch.setattr("psutil.net_if_addrs", lambda: {name: entries(value) for name, value in addresses.items()})
    monkeypatch.setattr(
        "psutil.net_if_stats", lambda: {name: SimpleNamespace(isup=name != "eth0") for name in addresses}
    )
    settings.MACHINE_NAMES = ["laptop"]
    settings.ALLOWED_HOSTS = [*settings.ALLOWED_HOSTS, "laptop", "club.example"]
    return addresses


def status(host):
    return Client().get("/healthz", headers={"Host": host}).status_code


def test_it_answers_to_addresses_and_to_this_machines_names_only(site):
    name = socket.gethostname()
    ours = ["localhost:8000", "192.168.1.20:8000", "[fd00::5]:8000", "[::1]", name, f"{name.partition('.')[0]}.local"]
    others = ["evil.example", "192.168.1.20.evil.example", f"{name}.evil.example", "evil.localhost.example", "*", "a b"]
    assert {status(host) for host in ours} == {200}
    assert {status(host) for host in others} == {400}


def test_a_machine_is_known_by_its_short_name_too(monkeypatch):
    monkeypatch.setattr("socket.gethostname", lambda: "Ann-Laptop.club.example")
    assert {"ann-laptop.club.example", "ann-laptop", "ann-laptop.local", "ann-laptop.lan"} < set(machine_names())


def test_a_refusal_says_what_to_set(site, settings):
    page, api = (Client().get(path, headers={"Host": "club.example:8000"}) for path in ("/", "/api/v1/leagues"))
    assert (page.status_code, "WHISTLEBOOK_HOSTS=club.example" in text(page)) == (400, True)
    assert (api.status_code, api.json()["detail"].endswith("WHISTLEBOOK_HOSTS=club.example")) == (400, True)
    settings.ALLOWED_HOSTS = [*settings.ALLOWED_HOSTS, "club.example"]
    assert status("club.example:8000") == 200


def test_an_invitation_has_an_address_that_a_phone_can_open(world, interfaces, settings):
    path, boss = people.invite(world.boss, Role.COACH).get_absolute_url(), browser_of(world.boss)

    def has_link(expected, host, sender="127.0.0.1", listener=EVERYWHERE):
        page = boss.get(world.url("people"), HTTP_HOST=host, REMOTE_ADDR=sender, **{LISTENER: listener})
        return f'value="{expected}{path}"' in page.content.decode()

    for host in ("localhost:8123", "127.0.0.1:8123", "[::1]:8123", "0.0.0.0:8123", "laptop:8123"):
        assert has_link(ON_WIFI, host), host
    assert has_link(ON_WIFI, "laptop:8123", sender="192.168.1.20")
    assert has_link(ON_WIFI, "localhost:8123", sender="::ffff:127.0.0.1", listener=Listener("::", 8123))
    # An address that has just worked for another device is kept, and so is one that the host chose.
    assert has_link("http://203.0.113.9", "203.0.113.9", sender="192.168.1.1")
    assert has_link("http://localhost:9000", "localhost:9000", sender="172.17.0.2")
    assert has_link("http://club.example", "club.example")
    assert has_link("http://localhost:8123", "localhost:8123", listener=Listener("127.0.0.1", 8123))
    interfaces["wlan0"] = "192.168.7.7"
    assert has_link("http://192.168.7.7:8123", "localhost:8123")
    settings.PUBLIC_URL = "https://league.example"
    assert has_link("https://league.example", "localhost:8123")


def test_so_have_qr_codes_and_calendars(world, interfaces):
    match, boss = world.match("AB").file(), browser_of(world.boss)
    at_localhost = {"HTTP_HOST": "localhost:8123", LISTENER: EVERYWHERE}
    code = qr_code(ON_WIFI + reverse("match_link", args=[match.fixture.pk]), "QR code of this report")
    assert code in browser_of(world.coaches["A"]).get(match.url(), **at_localhost).content.decode()
    calendars = boss.get(world.url("calendars"), **at_localhost).content.decode()
    assert (ON_WIFI in calendars, "localhost" in calendars) == (True, False)


def test_serve_prints_that_address_or_says_why_it_has_none(site, interfaces):
    admin, from_here, where = announcement(EVERYWHERE)
    assert f"at {ON_WIFI}/accounts/first-admin/" in admin
    assert "at http://127.0.0.1:8123/accounts/first-admin/" in from_here
    assert where == f"Whistlebook is at {ON_WIFI}/"
    assert list(announcement(Listener("fd00::5", 80)))[1:] == ["Whistlebook is at http://[fd00::5]:80/"]
    assert "--host 0.0.0.0" in list(announcement(Listener("127.0.0.1", 8123)))[-1]
    for name in interfaces.keys() - {"lo"}:
        del interfaces[name]
    *_admin, where, why = announcement(EVERYWHERE)
    assert (where, "no network" in why) == ("Whistlebook is at http://127.0.0.1:8123/", True)
