"""The lowest version of each dependency that pyproject.toml allows. It fetches them, so `make test-install` runs it."""

import re
import subprocess
import tomllib

import pytest
import requests

from rig import servers
from tests.install.from_wheel_and_git import new_environment, run

PASSWORD = "a long enough password"
# What the lowest versions once got wrong, with no page to show it.
UNSEEN = """
from allauth.account.adapter import get_adapter
from django.test import RequestFactory
from psycopg_pool import ConnectionPool
forged = RequestFactory().get("/", headers={"X-Forwarded-For": "192.0.2.1"})
assert get_adapter().get_client_ip(forged) == "127.0.0.1", "Visitors choose the address that sign-ins are counted by."
ConnectionPool(open=False).check()  # As the first request does on PostgreSQL.
"""


def floors():
    """As pip's constraints. So each dependency needs a floor, and that floor must be a real release."""
    for requirement in tomllib.loads((servers.ROOT / "pyproject.toml").read_text())["project"]["dependencies"]:
        found = re.match(r"([\w-]+)(?:\[.*\])?>=([\d.]+)", requirement)
        assert found, f"{requirement} has no floor."
        yield f"{found[1]}=={found[2]}"


def submit(visitor, url, **fields):
    visitor.get(url).raise_for_status()
    return visitor.post(url, {"csrfmiddlewaretoken": visitor.cookies["csrftoken"], **fields})


@pytest.mark.server
def test_the_site_serves_pages_sign_in_and_the_api(clone, tmp_path):
    installed, constraints = tmp_path / "environment" / "bin", tmp_path / "floors.txt"
    constraints.write_text("\n".join(floors()))
    run(*new_environment(installed), "install", "--no-compile", "--constraint", constraints, clone)

    env = servers.site_env(WHISTLEBOOK_DATA=tmp_path / "data", PATH=installed, PYTHONPATH="")
    with servers.serving(env, cwd=tmp_path) as site, requests.Session() as admin, requests.Session() as visitor:
        assert "un projet non officiel" in visitor.get(site.url, headers={"Accept-Language": "fr"}).text

        setup = re.search(r"/accounts/first-admin/\w+/", site.output())[0]
        submit(admin, site.url + setup, username="ann", password1=PASSWORD, password2=PASSWORD).raise_for_status()
        login, account = f"{site.url}/accounts/login/", f"{site.url}/accounts/"
        assert "not correct" in submit(visitor, login, login="ann", password="wrong").text
        submit(visitor, login, login="ann", password=PASSWORD).raise_for_status()
        assert visitor.get(account, allow_redirects=False).status_code == 200

        api = f"{site.url}/api/v1"
        assert "/api/v1/rules/foul" in requests.get(f"{api}/openapi.json").json()["paths"]
        assert requests.get(f"{api}/leagues").json()["items"] == []
        assert requests.post(f"{api}/rules/foul", json={"double": True}).json()["sent_off"] is True
        assert requests.post(f"{api}/rules/foul", json={"unknown": 1}).status_code == 422
    subprocess.run(["whistlebook", "shell", "--command", UNSEEN], env=env, cwd=tmp_path, check=True)
