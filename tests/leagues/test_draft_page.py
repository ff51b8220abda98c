"""The report's fields, as a browser sends them."""

import html
import json
import re
from datetime import timedelta

import pytest
from django.utils import timezone

from leagues.models import Revision
from leagues.reports.drafts import open_draft
from referees.models import Referee
from referees.services.assignments import assign
from referees.services.corps import appoint, rename
from tests.support.world import World, browser_of, text


class Phone:
    """An open report page: it posts back what it was shown, with some fields changed."""

    def __init__(self, match, who):
        self.client, self.url = browser_of(who), match.url("draft")
        self.read(self.client.get(self.url))
        self.values = json.loads(self.hidden["seen"])

    def read(self, response):
        found = re.findall(
            r'name="(page|seen|score|edits|stamp|shape|previewed)" value="([^"]*)"', response.content.decode()
        )
        self.hidden = getattr(self, "hidden", {}) | {name: html.unescape(value) for name, value in found}
        return response

    def post(self, *button, htmx=False, **changes):
        self.values |= changes
        url, data = f"{self.url}?{'='.join(button)}", self.values | self.hidden
        return self.read(self.client.post(url, data, headers={"HX-Request": "true"} if htmx else {}))

    def type(self, **changes):
        return self.post(htmx=True, **changes)

    def poll(self):
        return self.read(self.client.get(self.url, self.hidden, headers={"HX-Request": "true"}))

    def file(self, **changes):
        return self.post("file", "", **changes)


def beside(response, field):
    found = re.search(rf'id="id_{field}_error"[^>]*>(.*?)</div>', response.content.decode(), re.S)
    return " ".join(html.unescape(re.sub("<[^>]+>", " ", found[1])).split())


@pytest.fixture
def match(world):
    match = world.match("AB")
    assign(world.boss, match.fixture, world.referee)
    return match


def test_the_draft_survives_a_reload_mistakes_and_all(match):
    Phone(match, match.filer).type(turns_near="4O", shaken="on")
    values = Phone(match, match.opponent).values
    assert (values["turns_near"], values["shaken"], values["turns"]) == ("4O", "on", "32")


def test_two_phones_change_different_fields_and_both_land(match):
    one, two = Phone(match, match.filer), Phone(match, match.opponent)
    one.type(turns_near="20")
    assert 'id="fields"' in two.type(turns="30").content.decode()
    assert {"turns_near": "20", "turns": "30"}.items() <= match.fixture.report.values.items()


@pytest.mark.parametrize(("button", "kept"), [("keep", "25"), ("yield", "20")])
def test_a_stale_edit_is_refused_with_both_values_shown_until_its_author_chooses(match, button, kept):
    one, two = Phone(match, match.filer), Phone(match, match.opponent)
    one.type(turns_near="20")
    assert "set this to “20”. Yours is not saved. Use “20” Use “25”" in beside(two.type(turns_near="25"), "turns_near")
    refused = two.file()
    assert 'name="turns_near" value="25"' in refused.content.decode()
    assert (match.status, match.fixture.report.values["turns_near"]) == ("draft", "20")
    two.post(button, "turns_near")
    assert match.fixture.report.values["turns_near"] == kept


def test_a_page_is_never_stale_against_its_own_typing(match):
    phone = Phone(match, match.filer)
    before_the_answer = dict(phone.hidden)
    phone.type(turns_near="2")
    phone.hidden = before_the_answer
    phone.file(turns_near="25")
    assert Revision.objects.get().parts["referee"]["duty"]["turns_near"] == 25


def test_nobody_files_a_value_that_he_has_not_seen(match):
    one, two = Phone(match, match.filer), Phone(match, match.opponent)
    two.type(turns_near="3")
    page = one.file()
    assert "changed from another screen" in text(page)
    assert 'name="turns_near" value="3"' in page.content.decode()
    assert match.status == "draft"


def test_nobody_files_a_score_that_he_has_not_seen(match):
    phone = Phone(match, match.opponent)
    match.tap("touchdown", "A1")
    assert "which is not the score you filed" in text(phone.file())
    assert phone.file().url == match.url()


def test_nobody_files_an_event_that_he_has_not_seen(match):
    phone = Phone(match, match.opponent)
    match.tap("send-off", "B1", "referee")
    assert "changed from another screen" in text(phone.file())
    assert phone.file().url == match.url()


def test_the_page_sent_twice_files_once_and_without_complaint(match):
    phone = Phone(match, match.filer)
    phone.file(turns_near="25")
    assert phone.file().url == match.url()
    assert "already been filed" not in text(phone.client.get(match.url()))
    assert Revision.objects.count() == 1


@pytest.mark.parametrize(
    ("typed", "field", "message"),
    [
        ({"turns": "20", "turns_near": "21"}, "turns_near", "cannot be more than his turns on duty (20)"),
        ({"turns": "65"}, "turns", "from 0 to 64"),
        ({"turns_near": "-1"}, "turns_near", "from 0 to 64"),
        ({"injury": "dice", "casualty": "13", "lasting": "9"}, "lasting", "A D6 cannot show 9."),
        ({"injury": "dice", "casualty": "17"}, "casualty", "A D16 cannot show 17."),
        ({"injury": "dice"}, "casualty", "Type in this die."),
        ({"played_at": "2099-01-01T10:00"}, "played_at", "in the future"),
        ({"played_at": "0001-01-01T00:00"}, "played_at", "Give a year from 2000"),
        ({"referee": "999999"}, "referee", "valid choice"),
    ],
)
def test_an_impossible_report_is_refused_beside_the_field(match, typed, field, message):
    page = Phone(match, match.filer).file(**typed)
    assert message in beside(page, field)
    assert match.status == "draft"
    assert typed.items() <= match.fixture.report.values.items()


def test_the_poll_answers_only_when_there_is_news(match):
    phone = Phone(match, match.filer)

    assert phone.poll().status_code == 204
    match.tap("touchdown", "B3")
    assert "Touchdown · #3" in text(phone.poll())
    assert phone.poll().status_code == 204
    match.file()
    assert phone.poll()["HX-Redirect"] == match.url()


def test_a_league_that_tracks_no_players_files_a_bare_score(site):
    world = World(tracks_players=False)
    match = world.match("AB")
    assign(world.boss, match.fixture, world.referee)
    phone = Phone(match, match.filer)
    assert "from 0 to 99" in beside(phone.file(home_score="100"), "home_score")
    phone.file(home_score="3", away_score="1", turns_near="25", send_offs="2", casualties="1")
    match.revision = Revision.objects.get()
    match.confirm()
    assert match.revision.score == [3, 1]
    assert world.league.referees.get().xp == 22
    assert not world.kinds(subject_type="player", cause="report")


def test_times_are_in_the_leagues_zone(site):
    match = World(time_zone="America/Montreal").match("AB")
    Phone(match, match.filer).file(played_at="2024-07-01T21:30")
    assert Revision.objects.get().played_at.isoformat() == "2024-07-02T01:30:00+00:00"
    assert "Monday 1 July 2024, 21:30" in text(browser_of(None).get(match.url()))


def test_an_open_report_follows_a_change_of_house_rules(world, match):
    phone = Phone(match.scores("A1"), match.filer)
    assert phone.poll().status_code == 204
    world.rules(spp={"touchdown": 9})
    assert "+9 SPP" in text(phone.poll())
    assert phone.poll().status_code == 204


def test_an_open_report_follows_a_new_assignment(world, match):
    phone, other = Phone(match.scores("A1"), match.filer), appoint(world.boss, "Piper", "human")
    assign(world.boss, match.fixture, other)
    assert f'<option value="{other.pk}" selected>' in phone.poll().content.decode()


def test_a_page_that_still_shows_the_old_referee_neither_restores_him_nor_files(world, match):
    phone, other = Phone(match.scores("A1"), match.filer), appoint(world.boss, "Piper", "human")
    assign(world.boss, match.fixture, other)
    assert "changed from another screen" in text(phone.file())
    assert (match.status, open_draft(match.fixture).values["referee"]) == ("draft", str(other.pk))


@pytest.mark.parametrize("ask", [Phone.poll, Phone.type])
def test_an_open_report_offers_a_referee_who_is_appointed_or_renamed_meanwhile(world, match, ask):
    phone = Phone(match.scores("A1"), match.filer)
    appoint(world.boss, "Piper", "human")
    assert ">Piper</option>" in ask(phone).content.decode()
    rename(world.boss, world.referee, "Fifer")
    assert ">Fifer</option>" in ask(phone).content.decode()


def test_other_news_of_the_league_neither_redraws_the_fields_nor_stops_the_filing(world, match):
    phone, idle = Phone(match.scores("A1"), match.filer), Phone(match, match.filer)
    world.match("CD").play(days_ago=1)
    answer = phone.poll()
    assert (answer.status_code, 'id="fields"' in answer.content.decode()) == (200, False)
    idle.file()
    assert match.status == "submitted"


@pytest.mark.parametrize(
    "change",
    [
        lambda world: world.rules(spp={"touchdown": 9}),
        lambda world: world.match("AC").hurt("A7", result="dead").play(days_ago=1),
    ],
    ids=["house rules", "roster"],
)
def test_a_report_is_not_filed_under_rules_or_rosters_that_its_preview_did_not_have(world, match, change):
    phone = Phone(match.scores("A1"), match.filer)
    change(world)
    assert "rules or a roster have just changed" in text(phone.file())
    assert match.status == "draft"
    phone.file()
    assert match.status == "submitted"


def test_a_filer_need_not_wait_for_the_preview_of_his_own_tap(match):
    phone = Phone(match, match.filer)
    older = phone.hidden["previewed"]
    match.scores("A1")
    phone.poll()
    phone.hidden["previewed"] = older
    phone.file()
    assert match.status == "submitted"


def test_nor_does_one_that_could_not_redraw_its_fields_under_a_finger(world, match):
    phone, other = Phone(match.scores("A1"), match.filer), appoint(world.boss, "Piper", "human")
    assign(world.boss, match.fixture, other)
    shown = dict(phone.hidden)
    phone.type(turns_near="30")
    phone.hidden = shown
    assert "then file again. “Referee” now says “Piper”." in text(phone.file())
    assert {"referee": str(other.pk), "turns_near": "30"}.items() <= match.fixture.report.values.items()


def test_a_draft_that_names_another_referee_says_who_was_assigned(world, match):
    phone = Phone(match.type(turns_near=20), match.filer)
    other = appoint(world.boss, "Piper", "human")
    assert "has assigned" not in text(phone.poll())
    match.type(referee=other)
    assert "The commissioner has assigned Whistler." in text(phone.poll())


def test_the_warning_of_an_unsettled_match_comes_and_goes(world, match):
    phone, earlier = Phone(match, match.filer), world.match("AC").type(days_ago=1).file()
    assert "is not settled yet" in text(phone.poll())
    earlier.confirm()
    assert '<div id="unsettled" hx-swap-oob="innerHTML"></div>' in phone.poll().content.decode()


def test_a_referee_who_has_left_the_corps_is_named_in_a_refusal(world, match):
    phone, other = Phone(match.scores("A1"), match.filer), appoint(world.boss, "Piper", "human")
    Referee.objects.filter(pk=other.pk).update(left_at=timezone.now() + timedelta(days=1))  # After the match.
    match.type(referee=other)
    assert "“Referee” now says “Piper”." in text(phone.file())
