"""Long work says how far it has got."""

from io import StringIO

import pytest
from django.core.management import call_command

from exchange.uploads.importing import receive
from ledger import progress
from tests.support.world import browser_of


@pytest.fixture
def slow(monkeypatch):
    monkeypatch.setattr(progress, "EVERY", 0)


def said(*command, **options):
    errors = StringIO()
    call_command(*command, stdout=StringIO(), stderr=errors, **options)
    return errors.getvalue()


def test_commands_say_it_unless_they_are_told_to_be_quiet(world, slow, tmp_path):
    entries = world.league.entries.count()
    assert f"Checking the dice: 1 of {entries}…" in said("verify")
    assert f"ledger.entry: 1 of {entries}…" in said("backup", tmp_path / "backup")
    assert said("verify", verbosity=0) == ""


def test_short_work_says_nothing(world, monkeypatch):
    monkeypatch.setattr(progress, "monotonic", lambda: 0)
    assert said("verify") == ""


@pytest.mark.parametrize(
    ("route", "words"),
    [("audit", "Checking the dice: 1 of"), ("league_archive", "Writing the file: 1 of"), ("import", "matches: 1 of 2")],
)
def test_a_waiting_page_hears_it_and_nobody_else_does(world, slow, monkeypatch, route, words):
    own, other, heard = browser_of(world.boss), browser_of(world.coaches["A"]), []
    upload = receive(world.boss, "a.csv", b"Home,Away,Score\nTeam A,Team B,1-0\nTeam C,Team D,2-0\n")
    watched = progress.watched

    def overheard(tell):
        def told(words):
            tell(words)
            if len(heard) < 400:
                heard.append((own.get("/progress/").text, other.get("/progress/").text))

        return watched(told)

    monkeypatch.setattr("leagues.views.progress.watched", overheard)
    assert own.post(upload.get_absolute_url() if route == "import" else world.url(route)).status_code == 200
    assert any(words in his for his, _others in heard)
    assert {others for _his, others in heard} | {own.get("/progress/").text} == {""}
