"""Files that wait to be imported take bounded room, for a bounded time."""

from datetime import timedelta

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.db.models import F
from django.urls import reverse

from exchange import limits
from exchange.models import Upload
from exchange.uploads import importing
from leagues import tasks
from leagues.access import Actor
from leagues.errors import Refused
from leagues.models import League
from leagues.services.leagues import found_league
from tests.exchange.files import bring, campaign
from tests.support.world import account, at_once, browser_of, found, text
from warbands.models import CampaignRules

pytestmark = pytest.mark.database


@pytest.fixture
def small_quotas(site, monkeypatch):
    """An account has room for two files of 1,000 bytes, and the site for three."""
    monkeypatch.setattr(limits, "ACCOUNT_QUOTA", 2500)
    monkeypatch.setattr(limits, "SITE_QUOTA", 3500)


def commissioner(name):
    user = account(name)
    user.is_superuser = True  # Only for as long as it takes to found a league.
    boss = found_league(user, League(name=f"League of {name}", game_key="mordheim"), [CampaignRules()])
    return Actor.of(account(name), boss.league)


def send(boss, count=1, size=1000, **fields):
    files = [SimpleUploadedFile(f"{number}.csv", b"x" * size) for number in range(count)]
    return browser_of(boss).post(reverse("import", args=[boss.league.slug]), {"files": files, **fields})


def test_an_account_has_twenty_megabytes_over_all_its_leagues_and_is_told_where_to_make_room(site):
    first, second = found("First"), campaign("Second")
    assert [send(boss, size=4_500_000).status_code for boss in (first, first, first, second)] == [302] * 4
    refusal = text(send(second, size=4_500_000))
    assert "may take 20 MB in all. To make room, import or remove some on the Import page of: First, Second." in refusal
    browser_of(first).post(first.league.uploads.first().get_absolute_url(), {"do": "remove"})
    assert send(second, size=4_500_000).status_code == 302


def test_a_refusal_stores_none_of_the_files_and_keeps_the_pasted_cells(small_quotas):
    page = send(found(), count=3, text="Team,Race")
    assert ("To make room" in text(page), "Team,Race" in text(page), Upload.objects.count()) == (True, True, 0)


def test_a_full_site_names_other_peoples_leagues_only_to_an_admin(small_quotas):
    send(commissioner("Ann"), count=2), send(commissioner("Bob"))
    late = commissioner("Cy")
    refusal = text(send(late))
    assert ("The site holds" in refusal, "ask a site admin" in refusal, "of Ann" in refusal) == (True, True, False)
    late.user.is_superuser = True
    late.user.save()
    assert "Import page of: League of Ann, League of Bob." in text(send(late))


def test_an_imported_file_takes_no_room(small_quotas):
    boss = found()
    for name in "ABC":
        bring(boss, f"Team,Race\n{name},Orc" + "\n" * 2000)
    assert send(boss, count=2).status_code == 302


def test_cells_that_are_pasted_again_take_the_place_of_the_first_and_a_refusal_keeps_those(small_quotas):
    boss = found()
    first = importing.receive(boss, "", b"a" * 2000)
    (second,) = importing.receive_all(boss, [("", b"b" * 2000)], replacing=first)
    with pytest.raises(Refused):
        importing.receive_all(boss, [("", b"c" * 3000)], replacing=second)
    assert list(Upload.objects.all()) == [second]


def test_answers_count_too(small_quotas):
    boss = found()
    upload = importing.receive(boss, "teams.csv", b"Team,Race\nA,Orc")
    answers = {f"q{number:016x}": "x" * 300 for number in range(10)}
    page = browser_of(boss).post(upload.get_absolute_url(), answers, follow=True)
    assert ("To make room" in text(page), Upload.objects.get().answers) == (True, {})


@pytest.mark.commits
def test_files_sent_to_several_leagues_at_once_cannot_pass_the_sites_quota(small_quotas):
    bosses = [commissioner(f"Boss {number}") for number in range(8)]
    results = at_once(*(lambda boss=boss: importing.receive(boss, "a.csv", b"x" * 1000) for boss in bosses))
    assert (Upload.objects.count(), sum(isinstance(result, Refused) for result in results)) == (3, 5)


def test_the_sweep_drops_a_file_after_a_week_and_keeps_the_record_of_an_import(site):
    boss = found()
    bring(boss, "Team,Race\nA,Orc\n", name="done.csv")
    importing.receive(boss, "old.csv", b"x")
    Upload.objects.update(received_at=F("received_at") - timedelta(hours=2))
    importing.receive(boss, "young.csv", b"x")
    Upload.objects.update(received_at=F("received_at") - timedelta(days=6, hours=23))
    tasks.sweep()
    assert {upload.name for upload in Upload.objects.all()} == {"done.csv", "young.csv"}
