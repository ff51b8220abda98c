"""A small file cannot take much memory, whatever it says."""

import json
import resource
import subprocess
import tracemalloc
import zipfile
from io import BytesIO

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.urls import reverse

from exchange import limits
from exchange.uploads import importing
from rig import servers
from tests.exchange.files import sample
from tests.exchange.oversized import NESTED, OVERSIZED, attributes
from tests.exchange.test_reading import read, why
from tests.support.world import browser_of, found, text


@pytest.mark.parametrize("name", OVERSIZED)
def test_it_is_refused_with_its_cause_in_little_memory(name):
    make, cause = OVERSIZED[name]
    content = make()
    tracemalloc.start()
    try:
        refusal = why(content)
        _now, peak = tracemalloc.get_traced_memory()
    finally:
        tracemalloc.stop()
    assert cause in refusal
    assert peak < 120 * limits.MEGABYTE


def test_empty_cells_past_the_last_column_are_dropped_and_a_filled_one_is_refused():
    row = "Home,Away\nA,B" + "," * 5_000_000
    assert len(read(row)["fixtures"]) == 1
    assert "more than 100 columns" in why(row + "x")


@pytest.mark.parametrize("method", [zipfile.ZIP_BZIP2, zipfile.ZIP_LZMA])
def test_an_archive_that_cannot_be_unpacked_a_little_at_a_time_is_refused(method):
    with zipfile.ZipFile(content := BytesIO(), "w", method) as archive:
        archive.writestr("team.ros", sample("battlescribe.ros"))
    assert "unusual compression" in why(content.getvalue())


def xml_team(inside):
    return f"<team><name>A</name>{inside}</team>"


def json_team(inside):
    return f'{{"name": "A", "players": [], "more": {inside}}}'


@pytest.mark.parametrize(
    ("most", "team_with"),
    [
        (limits.DEPTH, lambda levels: xml_team("<a>" * (levels - 1) + "</a>" * (levels - 1))),
        (limits.DEPTH, lambda levels: json_team("[" * (levels - 1) + "]" * (levels - 1))),
        (limits.ELEMENTS, lambda elements: xml_team("<a></a>" * (elements - 2))),
        (limits.ELEMENTS, lambda elements: json_team(json.dumps([0] * (elements - 4)))),
        (limits.ATTRIBUTES, lambda count: xml_team(f"<a {attributes(count)}/>")),
    ],
    ids=["XML levels", "JSON levels", "XML elements", "JSON elements", "attributes"],
)
def test_a_team_at_a_limit_is_read_and_one_past_it_is_not(most, team_with):
    assert read(team_with(most))["teams"][0]["name"] == "A"
    assert NESTED in why(team_with(most + 1))


def test_a_chosen_encoding_holds_for_an_accent_far_into_the_file():
    content = ("Home,Away\n" + "Plain team,Other team\n" * 6000 + "Les Écorcheurs,Cœurs\n").encode("mac_roman")
    assert read(content, encoding="mac_roman")["fixtures"][-1]["home"] == "Les Écorcheurs"


def test_the_page_names_the_cause(site):
    boss = found()
    deep = SimpleUploadedFile("team.rosz", OVERSIZED["deep zip"][0]())
    page = browser_of(boss).post(reverse("import", args=[boss.league.slug]), {"files": deep}, follow=True)
    assert NESTED in text(page)


def test_a_file_is_not_read_while_another_is_and_is_kept_for_later(site, monkeypatch):
    boss = found()
    client, url = browser_of(boss), importing.receive(boss, "teams.csv", sample("teams.csv")).get_absolute_url()
    monkeypatch.setattr(importing, "TURN_SECONDS", 0)
    reading, meanwhile = importing.files.read, []

    def read_with_company(*args):
        monkeypatch.setattr(importing.files, "read", reading)
        meanwhile.append(browser_of(boss).get(url, follow=True))
        return reading(*args)

    monkeypatch.setattr(importing.files, "read", read_with_company)
    assert "Łukasz" in text(client.get(url))
    assert "busy reading other files" in text(meanwhile[0])
    assert "Łukasz" in text(client.get(url))


@pytest.mark.server
def test_the_command_refuses_under_a_memory_cap(tmp_path):
    def cap():
        resource.setrlimit(resource.RLIMIT_AS, (500 * limits.MEGABYTE,) * 2)

    (tmp_path / "team.rosz").write_bytes(OVERSIZED["deep zip, left open"][0]())
    # NumPy reserves address space for each core, which is no memory in use.
    env = servers.site_env(WHISTLEBOOK_DATA=tmp_path, OPENBLAS_NUM_THREADS=1)
    command = ["whistlebook", "import", tmp_path / "team.rosz", "--check"]
    done = subprocess.run(command, env=env, preexec_fn=cap, capture_output=True, text=True, check=False)
    assert (done.returncode, NESTED in done.stderr) == (1, True)
