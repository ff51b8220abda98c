"""Building a team, buying for it, and undoing that."""

import pytest

from leagues.errors import Refused
from teams.models import Player, Team
from teams.services import aftermath, market
from teams.services.events import remove
from teams.services.rosters import enter_team, name_team
from tests.support.pageforms import forms_on
from tests.support.world import World, at_once, browser_of, fresh, text

HTMX = {"HX-Request": "true"}
PLAN = {"name": "Built", "hire_human_lineman": 10, "hire_human_blitzer": 2, "rerolls": 3, "fans": 3, "assistants": 1}


def buy(world, item="assistants", step=1, letter="A"):
    market.change_staff(world.coaches[letter], world.team(letter), item, step)


def hire(world, position="human_lineman", letter="A"):
    return market.hire(world.coaches[letter], world.team(letter), position)


def undo(world, letter="A", nth=0):
    market.undo(world.coaches[letter], world.team(letter), market.undoable(world.team(letter))[nth][0].batch)


def test_the_builder_adds_up_as_it_goes_and_stores_nothing_until_it_is_legal(world):
    client, url = browser_of(world.coaches["A"]), world.url("build_team") + "?race=human"
    assert text(client.post(url, PLAN, headers=HTMX)) == "160k left 12 players"
    assert "Human Blitzer: 2 at most." in text(client.post(url, PLAN | {"hire_human_blitzer": 3}, headers=HTMX))
    refused = client.post(url, PLAN | {"save": "", "rerolls": 8})
    assert "This is 90k over the budget." in text(refused)
    assert 'name="rerolls" value="8"' in refused.content.decode()
    client.post(url, PLAN)
    assert not Team.objects.filter(name="Built").exists()
    client.post(url, PLAN | {"save": "", "captain": "human_blitzer"})
    team = Team.objects.get(name="Built")
    assert (team.treasury, team.fans, team.assistants, team.value) == (160_000, 3, 1, 830_000)
    assert [(player.number, player.learnt) for player in team.players.filter(captain=True)] == [(1, ["pro"])]


def test_a_team_is_changed_freely_until_its_first_match(world):
    coach, url = world.coaches["A"], world.url("rebuild_team", world.teams["A"])
    name_team(coach, world.teams["A"], "Team A", {world.player("A3").pk: "Keeper"})
    browser_of(coach).post(url, PLAN | {"save": "", "hire_human_blitzer": 1, "captain": "human_lineman"})
    team = world.team("A")
    assert (team.treasury, len(team.on_books), team.rerolls, team.fans) == (245_000, 11, 3, 3)
    assert [(player.name, player.learnt) for player in team.on_books if player.position_key == "human_blitzer"] == [
        ("Keeper", [])
    ]
    assert [player.position_key for player in team.on_books if player.learnt] == ["human_lineman"]
    assert len({player.number for player in team.on_books}) == 11
    world.match("AB").play()
    assert browser_of(coach).post(url, PLAN | {"save": ""}).url == world.url("market", team)


def test_house_rules_bind_their_own_league_alone(world):
    other = World(name="Other")
    world.rules(budget=600_000, fewest_players=7, most_players=11, barred_races=["orc"])
    small, usual = (enter_team(club.boss, "New", "dwarf", club.boss.member) for club in (world, other))
    assert [team.treasury + team.value for team in (small, usual)] == [600_000, 1_000_000]
    assert 7 <= small.players.count() < 11
    with pytest.raises(Refused, match="not allowed"):
        enter_team(world.boss, "Orcs", "orc", world.boss.member)
    with pytest.raises(Refused, match="11 players at most"):
        hire(world.set("A", treasury=100_000))


def test_a_reroll_costs_double_after_the_first_match_and_counts_single(world):
    world.match("AB").play()
    before = world.set("A", treasury=150_000).team("A").value
    buy(world, "rerolls")
    assert (world.team("A").treasury, world.team("A").value - before) == (50_000, 50_000)
    with pytest.raises(Refused, match="holds only 50k"):
        buy(world, "rerolls")


def test_hiring_keeps_to_the_limits(world):
    world.set("A", treasury=1_000_000)
    with pytest.raises(Refused, match="Ogre: 1 at most"):
        hire(world, "ogre")
    assert [hire(world).number for _ in range(5)] == [12, 13, 14, 15, 16]
    with pytest.raises(Refused, match="16 players at most"):
        hire(world)
    buy(world, "apothecary")
    with pytest.raises(Refused, match="Apothecary: 1 at most"):
        buy(world, "apothecary")


@pytest.mark.commits
def test_a_form_sent_twice_buys_once_and_two_at_once_cannot_overdraw(world):
    client, url = browser_of(world.coaches["A"]), world.url("market", world.teams["A"])
    for _ in range(2):
        client.post(url, {"do": "staff", "change": "+assistants", "batch": "a" * 32})
    assert world.team("A").assistants == 1
    world.set("A", treasury=50_000)
    outcomes = at_once(*[lambda: hire(world)] * 4)
    assert (sum(isinstance(outcome, Player) for outcome in outcomes), world.team("A").treasury) == (1, 0)


@pytest.mark.database
def test_a_purchase_can_be_undone_until_the_next_match(world):
    world.set("A", treasury=90_000)
    player = hire(world)
    buy(world)
    undo(world, nth=1)
    assert (world.team("A").treasury, world.team("A").assistants, fresh(player).on_books) == (80_000, 1, False)
    move = market.undoable(world.team("A"))[0][0].batch
    match = world.match("AB").file()
    for attempt in (lambda: buy(world), lambda: undo(world)):
        with pytest.raises(Refused, match="has to be settled first"):
            attempt()
    match.confirm()
    with pytest.raises(Refused, match="no longer be undone"):
        market.undo(match.filer, world.team("A"), move)


@pytest.mark.database
def test_a_firing_is_undone_only_if_he_still_has_a_place(site):
    world = World(edition="bb2020").set("A", treasury=500_000)
    fired = world.player("A1")
    market.release(world.coaches["A"], world.team("A"), fired)
    assert hire(world, fired.position_key).number == 1
    with pytest.raises(Refused, match="at most"):
        undo(world, nth=1)
    undo(world)
    hire(world)
    undo(world, nth=1)
    assert (fresh(fired).on_books, fresh(fired).number) == (True, 12)


def test_current_value_leaves_out_who_is_out_or_fired_and_the_treasury(site):
    world = World(edition="bb2020", races=("dwarf", "human", "human", "human"))
    team = world.team("A")
    world.set("A", assistants=(1_000_000 - team.value) // 10_000, treasury=400_000)
    value, shirt = (
        world.team("A").current_value,
        next(f"A{player.number}" for player in team.on_books if player.value == 70_000),
    )
    world.match("AB").hurt(shirt, result="miss-next-game").play()
    assert (world.team("A").value, world.team("A").current_value) == (value, value - 70_000)
    market.release(world.coaches["A"], team, world.player(shirt))
    assert (world.team("A").value, world.team("A").current_value) == (value - 70_000, value - 70_000)


def test_under_the_2025_rules_nobody_is_fired_below_eleven_available(world):
    with pytest.raises(Refused, match="must keep 11 available"):
        market.release(world.coaches["A"], world.team("A"), world.player("A9"))
    market.release(world.coaches["A"], world.set("A9", injured=True).team("A"), world.player("A9"))
    assert world.player("A9").left == "fired"


def test_a_player_retired_for_the_season_keeps_his_place_and_does_not_play(world):
    def retire():
        market.release(world.coaches["A"], world.team("A"), world.player("A9"), market.FOR_THE_SEASON)

    with pytest.raises(Refused, match="lasting injury"):
        retire()
    world.match("AB").hurt("A9", result="loses-MA").play(days_ago=3)
    retire()
    world.match("AC").play(days_ago=2)
    team, squad = world.team("A"), world.match("AD").squad("A")
    assert (len(team.on_books), team.value - team.current_value, len(squad.journeymen)) == (11, 50_000, 1)


def test_two_players_can_swap_numbers_but_not_share_one(world):
    first, second = world.player("A1"), world.player("A2")
    client, url = browser_of(world.coaches["A"]), world.url("team_names", world.teams["A"])
    assert "cannot both wear number 2" in text(client.post(url, {"name": "Team A", f"number_{first.pk}": 2}))
    client.post(url, {"name": "Team A", f"number_{first.pk}": 2, f"number_{second.pk}": 1})
    assert (fresh(first).number, fresh(second).number) == (2, 1)


@pytest.mark.database
def test_gold_that_an_undo_brings_back_does_not_escape_expensive_mistakes(world, loaded):
    match = world.match("AB").play()
    world.set("A", treasury=190_000)
    buy(world, "rerolls")
    aftermath.finish(match.filer, match.fixture, world.team("A"), {})
    assert (world.team("A").treasury, world.league.rolls.filter(question="mistake").count()) == (90_000, 0)
    loaded(1, 3)
    undo(world)
    assert world.team("A").treasury == 160_000


def test_an_adjustment_sets_only_what_was_touched_and_needs_a_reason(world):
    client, url = browser_of(world.boss), world.url("adjust_player", world.player("A9"))
    data = forms_on(client.get(url))[0].values | {"AG": 2, "gains": "block", "banned": "on"}
    world.set("A9", spp=4)
    assert "required" in text(client.post(url, data))
    assert "from 1 to 6" in text(client.post(url, data | {"AG": 7, "reason": "Typo."}))
    for _ in range(2):
        client.post(url, data | {"reason": "From the old spreadsheet."})
    player = world.player("A9")
    assert (player.spp, str(player.characteristics[2]), player.learnt, player.banned) == (4, "2+", ["block"], True)
    assert "AG 3 → 2" in text(client.get(world.url("player", player)))


def test_a_commissioner_can_bring_back_the_dead(world):
    world.match("AB").hurt("A9", result="dead").play(days_ago=2)
    world.set("A9", dead=False)
    assert (world.player("A9").is_available, world.match("AC").squad("A").journeymen) == (True, [])


def test_a_hired_player_goes_without_his_teams_name_on_its_own_page(world):
    world.match("AB").play()
    world.set("A", treasury=90_000)
    player, client = hire(world), browser_of(world.boss)
    own = text(client.get(world.team("A").get_absolute_url())).partition("Entries")[2]
    assert (player.label in own, "(Team A)" in own) == (True, False)
    assert f"{player.label} (Team A)" in text(client.get(world.url("audit")))


@pytest.mark.database
@pytest.mark.parametrize("tap", [("touchdown", "A3"), ("casualty", "B1", "block", "A3")])
def test_a_player_whom_a_draft_names_cannot_be_fired_until_it_no_longer_does(world, tap):
    world.match("AC").play(days_ago=1)
    world.set("A", treasury=90_000)
    hire(world)
    match, firing = world.match("AB"), (world.coaches["A"], world.team("A"), world.player("A3"))
    event = match.tap(*tap)
    with pytest.raises(Refused, match="#3 is named in the report of"):
        market.release(*firing)
    remove(match.filer, match.fixture, event)
    market.release(*firing)
    with pytest.raises(Refused, match="#3 has left the team"):
        match.tap(*tap)
