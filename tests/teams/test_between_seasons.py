"""Healing, the redraft, and what stays on record."""

from unittest.mock import patch

import pytest

from leagues.errors import Refused
from leagues.models import Stage
from leagues.services import closing, fixtures
from teams.display import careers
from teams.models import Team
from teams.rules.building import Plan, Staff
from teams.rules.editions import edition_under
from teams.services import market, redraft
from tests.support.world import World, browser_of, text


def keep_all(world, but=None, **staff):
    team = world.team("A")
    keep = [player.pk for player in team.on_books if player != but]
    redraft.redraft(world.coaches["A"], team, keep, Plan((team.roster.linemen[0],) * bool(but), Staff(**staff)))


def heal(world, *dice, **options):
    redraft.open_break(world.boss, [world.team("A")], **options)
    questions = [ill.question for ill in redraft.ills(world.team("A"))]
    redraft.heal(world.coaches["A"], world.team("A"), dict(zip(questions, dice, strict=True)))


@pytest.mark.database
def test_a_redraft_clears_an_absence_and_keeps_a_lost_characteristic(world):
    world.rules(typed_winnings=True).set("A", fans=5)
    world.match("AB").scores("A9").hurt("A9", result="loses-MA").gate("A", takings=50, fans=1).gate(
        "B", takings=0
    ).play()
    with pytest.raises(Refused, match="no redraft to make"):
        redraft.redraft(world.coaches["A"], world.team("A"), [], Plan((), Staff()))
    heal(world)
    team, keep = world.team("A"), [player.pk for player in world.team("A").on_books[1:]]
    assert redraft.funds(team).budget == 1_130_000
    with pytest.raises(Refused, match="at least 11"):
        redraft.redraft(world.coaches["A"], team, keep, Plan((), Staff()))
    ogre = world.player("A1")
    redraft.redraft(world.coaches["A"], team, keep, Plan((team.roster.linemen[0],), Staff(rerolls=4)))
    team, player = world.team("A"), world.player("A9")
    assert (team.treasury, team.fans, team.value) == (1_130_000 - 870_000 - 50_000 - 200_000, 5, 920_000)
    assert (player.injured, str(player.characteristics[0]), player.spp) == (False, "5", 3)
    assert redraft.funds(team).played == 0
    assert "Not kept" in text(browser_of(None).get(world.url("player", ogre)))
    assert (len(world.match("AC").squad("A").playing), market.undoable(team), world.conflicts()) == (11, [], [])


@pytest.mark.parametrize(("edition", "niggling"), [("bb2020", 1), ("bb2025", 0)])
def test_healing(site, edition, niggling):
    world = World(edition=edition).rules(losses=False).set("A", apothecary=1).set("A8", niggling=2)
    world.match("AB").hurt("A9", result="loses-MA").play()
    market.release(world.boss, world.team("A"), world.player("A9"), market.FOR_THE_SEASON)
    heal(world, 3, 2, 3, redraft=False)
    player = world.player("A9")
    assert (world.player("A8").niggling, player.changes, player.niggling, player.is_available) == (
        1,
        [],
        niggling,
        True,
    )


@pytest.mark.parametrize(("apothecary", "niggling"), [(1, 0), (0, 1)])
def test_in_2020_only_those_kept_heal_and_with_the_new_teams_apothecary(site, apothecary, niggling):
    world = World(edition="bb2020").set("A", apothecary=1 - apothecary).set("A8", niggling=1).set("A9", niggling=1)
    with pytest.raises(Refused, match="hired again before it heals"):
        heal(world, 6, 6)
    client, url = browser_of(world.coaches["A"]), world.url("team_break", world.teams["A"])
    assert [words in text(client.get(url)) for words in ("Pick the new team", "Heal the team")] == [True, False]
    assert "Has yet to redraft" in text(browser_of(world.boss).get(world.url("season_break")))
    keep_all(world, but=world.player("A9"), apothecary=apothecary)
    assert [words in text(client.get(url)) for words in ("Pick the new team", "Heal the team")] == [False, True]
    (ill,) = redraft.ills(world.team("A"))
    assert client.post(url, {"do": "heal", ill.question: 3}).status_code == 302
    team = world.team("A")
    assert (world.player("A8").niggling, team.to_heal, team.to_redraft) == (niggling, False, False)


def test_a_2020_team_that_healed_first_under_an_earlier_release_finishes_its_break(site):
    world = World(edition="bb2020")
    redraft.open_break(world.boss, [world.team("A")])
    with patch.object(redraft, "heals_first", return_value=True):
        redraft.heal(world.boss, world.team("A"), {})
    assert "Pick the new team" in text(browser_of(world.boss).get(world.url("team_break", world.teams["A"])))
    keep_all(world)
    assert (world.team("A").to_heal, world.team("A").to_redraft) == (False, False)


def test_a_2020_redraft_does_not_skip_expensive_mistakes(site):
    world = World(edition="bb2020")
    match = world.match("AB").play()
    redraft.open_break(world.boss, [world.set("A", treasury=200_000).team("A")])
    with pytest.raises(Refused, match="expensive mistakes first"):
        keep_all(world)
    page = browser_of(world.boss).get(world.url("team_break", world.teams["A"]))
    assert (match.url("after_match", world.teams["A"]) in page.text, "Pick the new team" in text(page)) == (True, False)


@pytest.mark.parametrize(("rulings", "earned"), [(1, 70_000), (2, 50_000)])
def test_a_friendly_earns_nothing_for_its_result_and_an_earlier_redraft_is_not_in_doubt(site, rulings, earned):
    world = World(edition="bb2020").rules(losses=False, redraft_cap=None)
    fixtures.arrange(world.boss, world.season.rounds.first(), [world.teams["A"], world.teams["B"]], Stage.FRIENDLY)
    world.match("AB", stage=Stage.FRIENDLY).scores("A1").play(days_ago=2)
    draw = world.match("AC").play(days_ago=1)
    redraft.open_break(world.boss, [world.team("A")])
    assert "never as a win or a draw" in text(browser_of(world.boss).get(world.url("team_break", world.teams["A"])))
    then = property(lambda team: edition_under("bb2020", rulings))
    with patch.object(Team, "edition", then), patch.object(redraft, "RULINGS", rulings):
        assert redraft.funds(world.team("A")).earned == earned
        keep_all(world)
    assert world.set("A1", spp=1).conflicts() == []
    draw.correcting().scores("C1").correct()
    assert [(conflict.kind, conflict.depth) for conflict in world.league.conflicts.open()] == [
        ("team.redraft-budget", 10_000)
    ]


def test_each_season_played_adds_to_the_price_of_keeping_him(world):
    for name in ("Two", "Three"):
        world.match("AB").play()
        world.draw(name)
    assert redraft.keepable(world.team("A"))[world.player("A9")].price == 90_000


def test_an_injury_corrected_in_after_the_break_is_healed_by_it(world):
    match = world.rules(losses=False).match("AB").play()
    heal(world)
    match.correcting().hurt("A9", result="miss-next-game").correct()
    assert not world.player("A9").injured


def test_a_player_rested_over_the_break_is_fielded_without_conflict(world):
    world.rules(losses=False).match("AB").hurt("A9", result="miss-next-game").play(days_ago=2)
    heal(world)
    world.match("AC").scores("A9").play(days_ago=1).correcting().scores("C1").correct()
    assert world.conflicts() == []


def test_the_2009_rules_have_no_redraft(site):
    world = World(edition="crp")
    with pytest.raises(Refused, match="no redraft"):
        redraft.open_break(world.boss, [world.team("A")])


def test_appearances_leaders_and_graves_follow_the_reports_in_force(world):
    world.match("AB").scores("A9").hurt("A9", result="miss-next-game").play(days_ago=3)
    world.match("AC").play(days_ago=2)
    last = world.match("AD").scores("A9", "D1").hurt("A9", "block", "D2", result="dead").play(days_ago=1)
    (grave,) = careers.graves(world.league)
    assert (grave.figures["appearances"], grave.figures["earned"], grave.told.detail) == (2, 6, "Culprit: #2, Team D")
    boards = {str(board.label): board.rows for board in careers.leaderboards(world.league, world.season)}
    assert [(place, str(player), figure) for place, player, figure in boards["Touchdowns"]] == [
        (1, "#9 (Team A)", 2),
        (2, "#1 (Team D)", 1),
    ]
    assert careers.leaderboards(world.league, world.draw("Two")) == []
    last.void()
    page = browser_of(None).get(world.url("player", world.player("A9")))
    assert (careers.graves(world.league), dict(page.context["figures"])["Appearances"]) == ([], 1)


def test_a_break_neither_skips_expensive_mistakes_nor_lasts_into_the_next_season(world):
    world.match("AB").play()
    with pytest.raises(Refused, match="expensive mistakes first"):
        heal(world.set("A", treasury=200_000))
    redraft.open_break(world.boss, [world.team("A")])
    world.match("AC").play()
    assert world.team("A").to_redraft
    world.draw("Two")
    world.match("AB").play()
    assert (world.team("A").to_heal, world.team("A").to_redraft) == (False, False)


@pytest.mark.database
def test_a_correction_before_a_redraft_says_what_it_leaves_unpaid(world):
    match = world.rules(typed_winnings=True).match("AB").scores("A1").hurt("A9", result="dead")
    match.gate("A", takings=50).gate("B", takings=0).play()
    heal(world)
    team = world.team("A")
    redraft.redraft(
        world.boss, team, [player.pk for player in team.on_books[1:]], Plan((team.roster.linemen[0],) * 2, Staff())
    )
    assert match.correcting().gate("A", takings=40).correct().world.conflicts() == []
    match.correcting("touchdown", "casualty").correct()
    assert world.conflicts() == ["team.redraft-budget", "player.not-redrafted"]
    assert "1,110k instead of 1,130k. It has 10k too much." in text(browser_of(world.boss).get(world.url("conflicts")))
    assert "After the match" not in text(browser_of(world.coaches["A"]).get("/"))


def test_a_team_page_lists_the_matches_of_its_latest_season(world):
    world.match("AB").play()
    closing.close(world.boss, world.season)
    latest = world.draw("Two")
    page = browser_of(None).get(world.url("team", world.teams["A"].pk))
    assert [fixture.round.season for fixture in page.context["fixtures"]] == [latest] * 3
    assert "Matches Two" in text(page)


def test_the_break_page_leads_to_a_roll_that_is_owed(world):
    match = world.match("AB").play()
    redraft.open_break(world.boss, [world.set("A", treasury=200_000).team("A")])
    page = browser_of(world.coaches["A"]).get(world.url("team_break", world.teams["A"].pk))
    assert match.url("after_match", world.teams["A"].pk) in page.text
    assert "Heal the team" not in text(page)


def test_a_season_closed_early_shows_its_last_round_that_was_held(world):
    match = world.match("AB").play()
    closing.close(world.boss, world.season)
    assert browser_of(None).get(world.league.get_absolute_url()).context["round"] == match.fixture.round
