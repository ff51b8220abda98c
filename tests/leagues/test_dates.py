"""When a match counts as played, and what its readers are told of that."""

from datetime import timedelta

import pytest
from django.utils import timezone

from leagues.errors import Refused
from leagues.reports.drafts import open_draft
from leagues.services import seasons
from shootout.services.agreement import agree
from tests.duels.club import Club
from tests.support.world import browser_of, program_of, text
from tests.warbands.campaign import Campaign

BACKDATED = "This report is dated before a match that is already settled."


def this_minute():
    return timezone.now().replace(second=0, microsecond=0)


def form_of(page):
    """What the report page would send, untouched."""
    context, draft = page.context, page.context["draft"]
    hidden = {name: context[name] for name in ("page", "seen", "previewed")}
    return draft.values | hidden | {"shape": draft.shape, "stamp": draft.fingerprint}


def test_a_match_planned_long_ago_is_played_now_with_todays_roster(world):
    late = world.match("AB")
    seasons.schedule(late.filer, late.fixture, timezone.now() - timedelta(days=20))
    world.match("AC").hurt("A1", result="dead").hurt("A2", result="miss-next-game").play(days_ago=5)
    assert {1, 2}.isdisjoint(player.number for player in late.squad("A").playing)
    assert (late.play().revision.played_at, world.player("A2").out_since) == (this_minute(), None)


def test_a_report_begun_early_is_played_now_and_says_so(world, clock):
    early = world.match("AB").scores("B1")
    clock.shift(timedelta(days=2))
    world.match("AC").hurt("A1", result="dead").play()
    clock.shift(timedelta(days=2))
    assert 1 not in [player.number for player in early.squad("A").playing]
    assert "If the match was played then, give that date." in text(browser_of(early.filer).get(early.url("draft")))
    assert early.file().revision.played_at == this_minute()


@pytest.mark.parametrize("wait", [timedelta(minutes=7), timedelta(days=1)])
def test_a_page_left_open_files_at_the_first_try_as_played_now(world, clock, wait):
    match = world.match("AB")
    client = browser_of(match.filer)
    form = form_of(client.get(match.url("draft")))
    clock.shift(wait)
    client.post(match.url("draft"), form)
    client.post(match.url("draft") + "?file", form)
    assert (match.status, match.fixture.report.revision.played_at) == ("submitted", this_minute())


def test_a_page_left_open_is_still_refused_if_a_roster_has_changed(world, clock):
    match = world.match("AB")
    client = browser_of(match.filer)
    form = form_of(client.get(match.url("draft")))
    clock.shift(timedelta(minutes=7))
    world.match("AC").hurt("A1", result="dead").play()
    assert "have just changed" in text(client.post(match.url("draft") + "?file", form))


def test_a_date_given_on_the_other_phone_has_to_be_seen(world):
    match = world.match("AB")
    client = browser_of(match.opponent)
    form = form_of(client.get(match.url("draft")))
    match.type(days_ago=3)
    assert "“Played on” now says" in text(client.post(match.url("draft") + "?file", form))


@pytest.mark.database
def test_a_backdated_report_tells_filer_and_confirmer_who_plays_in_it_after_all(world):
    world.match("AC").hurt("A1", result="dead").play(days_ago=2)
    late = world.match("AB")
    api = f"/api/v1/leagues/{world.league.slug}/fixtures/{late.pk}"
    assert program_of(late.filer).get(f"{api}/draft").json()["warnings"] == []
    late.type(days_ago=9)
    told = [
        text(browser_of(late.filer).get(late.url("draft"))),
        *program_of(late.filer).get(f"{api}/draft").json()["warnings"],
        text(browser_of(late.opponent).get(late.file().url())),
        *program_of(late.opponent).get(api).json()["warnings"],
    ]
    assert [BACKDATED in words and "Dead or out since, but available here: #1" in words for words in told] == [True] * 4
    assert BACKDATED not in text(browser_of(late.opponent).get(late.confirm().url()))


def test_the_notice_is_repeated_beside_the_date(world):
    world.match("AC").play(days_ago=2)
    match = world.match("AB").type(days_ago=5)
    page = browser_of(match.filer).get(match.url("draft")).text
    assert BACKDATED in page.partition('id="when-note"')[2].partition("</div>")[0]


def test_the_other_games_say_what_backdating_changes(site):
    club, camp = Club(), Campaign()
    club.match("AC").on_paper("A", days_ago=2).play()
    camp.fight("AC")
    bout, battle = club.match("AB").on_paper("A", days_ago=9), camp.battle("AB").type(days_ago=300)
    for match, change in ((bout, "without the wounds of later bouts"), (battle, "as they are today")):
        for page in (
            browser_of(match.filer).get(match.url("draft")),
            browser_of(match.opponent).get(match.file().url()),
        ):
            assert BACKDATED in text(page)
            assert change in text(page)


@pytest.mark.database
def test_choosing_the_referee_leaves_the_shootout_to_agree_on(world):
    match = world.match("AB").type(referee=world.referee)
    agree(match.filer, match.fixture, world.teams["A"])
    match.type(turns_near=4)
    with pytest.raises(Refused, match="The match has started"):
        agree(match.opponent, match.fixture, world.teams["B"])


def test_a_bout_begun_early_does_not_go_on_with_that_days_fighters(site, clock):
    club = Club()
    early = club.match("AB").begin()
    clock.shift(timedelta(hours=1))
    club.match("AC").on_paper("C", life_A=12).play()
    clock.shift(timedelta(minutes=10))
    assert open_draft(early.fixture).played_at == this_minute()
    with pytest.raises(Refused, match="Fighter A has changed since this bout was begun"):
        early.move("A", "yield")
    early.undo().begin().move("A", "yield").play()
    assert club.conflicts() == []


def test_a_bout_fought_at_one_sitting_keeps_its_date_however_late_it_is_filed(site, clock):
    club = Club()
    club.match("AC").on_paper("C", life_A=12).play()
    clock.shift(timedelta(hours=1))
    fought, bout = this_minute(), club.match("AB").begin().move("A", "yield")
    clock.shift(timedelta(days=3))
    assert (bout.play().revision.played_at, club.conflicts()) == (fought, [])
