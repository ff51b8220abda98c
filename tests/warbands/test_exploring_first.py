"""A warband whose next battle is filed before it has explored."""

from datetime import timedelta

import pytest

from leagues.errors import Refused
from leagues.models import League
from leagues.services import reports
from tests.support.world import browser_of, program_of, text
from tests.warbands.campaign import Campaign

WARNING = "Band B has yet to explore after its last battle."


@pytest.fixture
def battle(loaded):
    """B, which has not explored, is to confirm it."""
    camp = Campaign()
    camp.fight("CB")
    battle = camp.battle("AB").file()
    battle.opponent = camp.coaches["B"]
    return battle


def test_every_confirmer_is_warned_and_led_to_the_exploration(battle):
    camp = battle.world
    explore = camp.url("decide", camp.teams["B"], "explore", 0)
    for who in (battle.opponent, camp.boss):
        page = browser_of(who).get(battle.url())
        assert (text(page).count(WARNING), explore in page.content.decode()) == (2, True)
        assert 'id="asking"' in browser_of(who).get(explore).content.decode()
    assert explore not in browser_of(battle.filer).get(battle.url()).content.decode()
    assert WARNING in text(browser_of(battle.opponent).get("/"))


def test_it_explores_first_and_the_report_stands(battle):
    camp = battle.world
    camp.explore("B")
    page = browser_of(battle.opponent).get(battle.url())
    assert WARNING not in text(page)
    browser_of(battle.opponent).post(battle.url("confirm"), {"revision": 1})
    assert (battle.status, camp.band("B").coffers.shards > 0, camp.conflicts()) == ("confirmed", True, [])


def test_an_exploration_that_changes_the_line_up_reopens_the_report(battle):
    camp = battle.world
    camp.decide("B", "explore", 1, 1, 2)  # A well, in which a hero can fall ill.
    camp.decide("B", "explore", f"warrior:{camp['B1'].id}", 6)
    assert camp["B1"].record.misses
    assert battle.status == "draft"
    assert battle.play().status == "settled"
    assert (camp["B1"].record.misses, camp.conflicts()) == (0, [])


def test_nothing_else_is_unfrozen_nor_the_exploration_once_confirmed(battle):
    camp = battle.world
    with pytest.raises(Refused, match="has to be settled first"):
        camp.buy("B", "dagger")
    reports.confirm(battle.opponent, battle.fixture, 1)
    with pytest.raises(Refused, match="has to be settled first"):
        camp.explore("B")


def test_a_page_that_gave_no_warning_does_not_confirm(battle):
    client = browser_of(battle.opponent)
    client.post(battle.url("confirm"), {"revision": 1})
    assert battle.status == "submitted"
    assert 'name="accept_losses"' in client.get(battle.url()).content.decode()
    client.post(battle.url("confirm"), {"revision": 1, "accept_losses": ""})
    assert battle.status == "confirmed"


@pytest.mark.parametrize("as_commissioner", [False, True])
def test_the_api_confirms_only_for_a_program_that_accepts_the_loss(battle, as_commissioner):
    client = program_of(battle.world.boss if as_commissioner else battle.opponent)
    api = f"/api/v1/leagues/{battle.world.league.slug}/fixtures/{battle.pk}"
    assert WARNING in client.get(api).json()["warnings"][0]
    refusal = client.post(f"{api}/confirm", {"revision": 1}, "application/json")
    assert (refusal.status_code, WARNING in text(refusal), "accept_losses" in text(refusal)) == (409, True, True)
    assert client.post(f"{api}/confirm", {"revision": 1, "accept_losses": True}, "application/json").status_code == 200
    assert battle.status == "confirmed"


def test_silence_forfeits_nothing(battle, clock):
    League.objects.update(confirm_after_days=1)
    clock.shift(timedelta(days=2))
    reports.confirm_by_silence()
    assert battle.status == "submitted"
    assert "It is not confirmed by silence" in text(browser_of(battle.filer).get(battle.url()))
    battle.world.explore("B")
    reports.confirm_by_silence()
    assert battle.status == "confirmed"


@pytest.mark.database
def test_silence_does_not_wait_for_a_filer_who_was_warned(loaded, clock):
    camp = Campaign(confirm_after_days=1)
    camp.fight("AC")
    battle = camp.battle("AB").file()
    clock.shift(timedelta(days=2))
    reports.confirm_by_silence()
    assert battle.status == "confirmed"


def test_an_earlier_battle_that_is_not_settled_yet_is_warned_of_too(loaded):
    camp = Campaign()
    camp.battle("CB").file()
    battle = camp.battle("AB").file()
    assert "Band B cannot explore until" in text(browser_of(camp.coaches["B"]).get(battle.url()))


def test_an_open_page_follows_the_warning(battle):
    client = browser_of(battle.filer)
    poll = {"stamp": client.get(battle.url()).context["stamp"]}
    assert client.get(battle.url(), poll, headers={"HX-Request": "true"}).status_code == 204
    battle.world.explore("B")
    assert client.get(battle.url(), poll, headers={"HX-Request": "true"}).status_code == 200
