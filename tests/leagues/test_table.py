"""Points, tie-breaks, form and places."""

from datetime import date

import pytest

from leagues.errors import Refused
from leagues.models import Format
from leagues.rules.scoring import Bonus, Scoring
from leagues.rules.scoring import Test as Condition
from leagues.services import seasons
from leagues.services.audit import verify_league
from leagues.services.scoring import adjust_points, set_scoring
from ledger.history import history
from tests.support.world import World, browser_of, fresh, text

pytestmark = pytest.mark.usefixtures("site")


def places(world):
    return [(row.place, row.entrant.competitor.name[-1], row.ahead_on) for row in world.table().rows]


def test_teams_that_have_not_played_are_in_the_table():
    world = World.of_scores()
    world.match("AB").ends(1, 0)
    assert [(row.place, str(row.entrant), row.entrant.played) for row in world.table().rows] == [
        (1, "Team A", 1),
        (2, "Team C", 0),
        (2, "Team D", 0),
        (4, "Team B", 1),
    ]


def test_three_teams_level_on_points_are_split_by_their_own_mini_table():
    world = World.of_scores()
    for pair, score in {"AB": (1, 0), "BC": (1, 0), "CA": (3, 0), "AD": (9, 0), "BD": (2, 0), "CD": (1, 0)}.items():
        world.match(pair).ends(*score)
    by_difference = "touchdown difference"
    assert places(world) == [(1, "A", by_difference), (2, "C", by_difference), (3, "B", ""), (4, "D", "")]
    set_scoring(world.boss, world.season, Scoring(tie_breaks=("head-to-head", "difference")))
    direct = "head-to-head results"
    assert places(world) == [(1, "C", direct), (2, "B", direct), (3, "A", ""), (4, "D", "")]
    assert text(browser_of(None).get(world.url("table"))).count("Ahead on head-to-head results") == 2


def test_head_to_head_is_asked_again_of_the_teams_that_it_leaves_level():
    world = World.of_scores()
    set_scoring(world.boss, world.season, Scoring(tie_breaks=("head-to-head",)))
    # Among the three, C has the best difference. A and B both have 2 for and 3 against, and B beat A.
    for pair, score in {"BA": (2, 1), "AC": (1, 0), "CB": (3, 1)}.items():
        world.match(pair).ends(*score)
    assert [row[1] for row in places(world)] == ["C", "A", "B", "D"]
    world.match("AC").correcting().score(2, 1).correct()
    world.match("BA").correcting().score(3, 1).correct()
    world.match("CB").correcting().score(3, 0).correct()
    assert [row[:2] for row in places(world)] == [(1, "C"), (2, "B"), (3, "A"), (4, "D")]


def test_scoring_set_in_the_browser_applies_to_past_matches_and_leaves_a_trace():
    world = World.of_scores()
    world.match("AB").ends(3, 0)
    world.match("CD").forfeited_by("D")
    client, url = browser_of(world.boss), world.url("scoring", world.season)
    form = {field.name: field.value() or "" for field in client.get(url).context["form"]} | {"loss": 0}
    form |= {"threshold-1": 0, "win": 5, "forfeit": "−2", "points-0": 1, "points-1": 2, "points-3": -1}
    refused = client.post(url, form | {"tie_break-4": "scored"})
    assert set(refused.context["form"].errors) == {"figure-3", "test-3", "threshold-3", "tie_break-4"}
    assert client.post(url, form | {"figure-3": "conceded", "test-3": "at-least", "threshold-3": 3}).status_code == 302
    assert world.points() == [("A", 8), ("C", 5), ("B", -1), ("D", -2)]
    page = text(client.get(world.url("entrant", world.entrant("A"))))
    assert "Change of scoring" in page
    assert "Touchdowns scored, at least 3: +1 · Touchdowns conceded, at most 0: +2" in page
    assert verify_league(world.league) == []
    with pytest.raises(Refused, match="changes nothing"):
        world.match("AB").correcting().correct()
    world.match("AB").correcting().score(2, 0).correct()
    assert dict(world.points()) == {"A": 7, "B": 0, "C": 5, "D": -2}


def test_a_new_season_keeps_the_scoring_of_the_last_and_leaves_it_alone():
    world = World.of_scores()
    scoring = Scoring(win=2, bonuses=(Bonus("scored", Condition.AT_LEAST, 3, 1),), tie_breaks=("won",))
    set_scoring(world.boss, first := world.season, scoring)
    assert world.draw("Two").scoring == scoring
    set_scoring(world.boss, world.season, Scoring())
    assert fresh(first).scoring == scoring
    assert world.draw("Three", format=Format.SWISS).scoring.tie_breaks[0] == "opposition"
    assert "opposition" not in world.draw("Four").scoring.tie_breaks


def test_a_penalty_counts_once_and_shows_its_reason():
    world = World.of_scores()
    world.match("AB").ends(1, 0)
    for _tap in range(2):
        adjust_points(world.boss, world.entrant("A"), -4, "Unpainted team.", "a" * 32)
    assert world.points()[-1] == ("A", -1)
    assert "Penalty −4" in text(browser_of(None).get(world.url("table")))
    assert "Unpainted team." in text(browser_of(None).get(world.url("entrant", world.entrant("A"))))
    with pytest.raises(Refused):
        seasons.undo_draw(world.boss, world.season)


def test_form_is_the_last_five_in_the_order_of_play_and_places_go_by_round():
    world = World.of_scores(format=Format.DOUBLE)
    scores = [(0, 1), (0, 1), (1, 1), (3, 0), (3, 0), (3, 0)]
    for number in (6, 1, 2, 3, 4, 5):
        (pair,) = (pair for pair in world.to_play(round__number=number) if "A" in pair)
        world.match("A" + pair.replace("A", ""), round__number=number).ends(*scores[number - 1], days_ago=9 - number)
    table, entrant = world.table(), world.entrant("A")
    assert [result.outcome for result in table.rows[0].form] == ["loss", "draw", "win", "win", "win"]
    assert [(step, found[entrant.pk]) for step, found in table.places_over_time()] == list(
        zip(range(1, 7), (4, 4, 4, 1, 1, 1), strict=True)
    )
    assert "Places over time" in text(browser_of(None).get(world.url("table")))


def test_two_leagues_with_other_budgets_and_a_division_of_the_same_name_leave_each_other_alone():
    shape = {"divisions": ["North", "South"]}
    rich, poor = World(shape=shape, name="Rich").rules(budget=1_200_000), World(shape=shape, name="Poor")
    set_scoring(rich.boss, rich.season, Scoring(win=10))
    rich.match("AD").scores("A1").play()
    assert [history(world.enter("E"))[0].amount for world in (rich, poor)] == [1_200_000, 1_000_000]
    for world, points in ((rich, 10), (poor, 0)):
        north, south = world.table().groups
        assert (str(north.division), [row.points for row in north.rows]) == ("North", [points, 0])
        assert [str(row.entrant) for row in south.rows] == ["Team B", "Team C"]
        assert {row.entrant.competitor.league_id for row in north.rows} == {world.league.pk}


@pytest.mark.parametrize(
    ("shape", "words"),
    [
        ({"divisions": ["North", "north"]}, "Two divisions are named"),
        ({"divisions": ["A", "B", "C"]}, "2 divisions at most"),
        ({"format": Format.SWISS, "rounds": 4}, "3 Swiss rounds at most"),
    ],
)
def test_an_impossible_season_is_refused_whole(shape, words):
    world = World.of_scores()
    with pytest.raises(Refused, match=words):
        seasons.draw_season(world.boss, "Two", list(world.teams.values()), date(2030, 1, 1), 7, seasons.Shape(**shape))
    assert world.league.seasons.count() == 1


@pytest.mark.database
def test_divisions_are_placed_on_a_second_page_that_keeps_the_first():
    world = World.of_scores(5)
    client, ids = browser_of(world.boss), [team.pk for team in world.teams.values()]
    first = {"name": "Two", "format": "double", "divisions": "Top, Bottom,", "first_deadline": "2030-01-01"}
    first |= {"days_per_round": 7, "competitors": ids}
    assert "Place the teams" in text(client.post(world.url("draw"), first))
    placed = first | {"placed": ""} | {f"division-{pk}": int(pk == ids[0]) for pk in ids}
    assert "“Bottom” needs two teams" in text(client.post(world.url("draw"), placed))
    assert client.post(world.url("draw"), placed | {"back": ""}).context["form"]["divisions"].value() == "Top, Bottom,"
    assert client.post(world.url("draw"), placed | {f"division-{ids[1]}": 1}).status_code == 302
    world.season = world.league.seasons.first()
    assert sorted(world.to_play()) == ["AB", "BA", "CD", "CE", "DC", "DE", "EC", "ED"]
    assert world.season.rounds.count() == 6
