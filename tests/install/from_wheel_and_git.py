"""Both ways to install, each into a new environment. They fetch packages, so only `make test-install` runs them."""

import re
import shutil
import subprocess
import sys
import urllib.request

import pytest

from rig import servers
from tests.exchange.files import xlsx


def run(*command, **options):
    done = subprocess.run(command, env=servers.site_env(), capture_output=True, text=True, check=False, **options)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


def new_environment(programs):
    """Returns the pip that installs into it."""
    run(sys.executable, "-m", "venv", "--without-pip", programs.parent)
    return [sys.executable, "-m", "pip", "--python", programs / "python"]


@pytest.mark.server
@pytest.mark.parametrize("way", ["wheel", "git"])
def test_the_demo_runs_from_outside_the_checkout_with_its_styles_and_french(clone, tmp_path, way):
    installed = tmp_path / "environment" / "bin"
    pip = new_environment(installed)
    if way == "wheel":
        run(*pip, "wheel", "--no-deps", "--wheel-dir", tmp_path, clone)
    package = next(tmp_path.glob("*.whl")) if way == "wheel" else f"git+{clone.as_uri()}"
    run(*pip, "install", "--no-compile", "--constraint", servers.ROOT / "constraints.txt", package)
    shutil.rmtree(clone)
    env = servers.site_env(WHISTLEBOOK_DATA=tmp_path / "data", PATH=installed, PYTHONPATH="")
    with servers.serving(env, "--demo", cwd=tmp_path) as site:
        home = servers.get(urllib.request.Request(site.url, headers={"Accept-Language": "fr"}))
        assert "un projet non officiel" in home
        files = re.findall(r'"(/static/[^"]+)"', home + servers.get(f"{site.url}/api/v1/docs"))
        assert "--paper" in "".join(servers.get(site.url + file) for file in files if not file.endswith(".png"))
        assert "BEGIN:VEVENT" in servers.get(f"{site.url}/leagues/old-bridge-league/calendar.ics")
    (tmp_path / "results.xlsx").write_bytes(xlsx(S=[["Home", "Away", "Score"], ["A", "B", "2-1"]]))
    checked = subprocess.run(
        ["whistlebook", "import", "results.xlsx", "--check"], env=env, cwd=tmp_path, capture_output=True, check=True
    )
    assert b'"home_score": 2' in checked.stdout
