"""Adding, moving and removing fixtures; forfeits; and teams that come, go or change hands."""

from collections import Counter
from itertools import combinations

import pytest
from django.core.exceptions import PermissionDenied

from leagues import limits
from leagues.display.todo import agenda
from leagues.errors import Refused
from leagues.models import Fixture, Format, Stage, Status
from leagues.reports.between_matches import has_played
from leagues.services import corrections, entrants, fixtures, seasons
from leagues.services.audit import verify_league
from teams.services import lineups, market
from teams.services.lineups import roll_crowds
from teams.services.redraft import funds
from tests.support.world import World, browser_of, text

pytestmark = pytest.mark.usefixtures("site")


def arrange(world, actor, pair, stage=Stage.LEAGUE):
    fixture = fixtures.arrange(actor, world.season.rounds.first(), [world.teams[letter] for letter in pair], stage)
    return world.match(pair, pk=fixture.pk)


def test_in_open_play_coaches_arrange_and_call_off_their_own_fixtures():
    world = World.of_scores(format=Format.OPEN)
    assert "Coaches arrange their own" in text(browser_of(None).get(world.url("fixtures")))
    first = arrange(world, world.coaches["A"], "AB")
    for pair, words in (("BA", "already have a fixture"), ("CD", "must be yours"), ("AA", "cannot play itself")):
        with pytest.raises(Refused, match=words):
            arrange(world, world.coaches["A"], pair)
    first.ends(1, 0, days_ago=10)
    arrange(world, world.coaches["A"], "AB").ends(2, 0)
    third = arrange(world, world.coaches["A"], "AC")
    with pytest.raises(PermissionDenied):
        fixtures.remove(world.coaches["D"], third.fixture)
    assert fixtures.remove(world.coaches["C"], third.fixture)
    assert (world.points()[0], world.to_play()) == (("A", 6), [])
    assert "Week of" in text(browser_of(None).get(world.url("table")))


@pytest.mark.database
def test_a_coach_cannot_flood_a_season_or_add_to_a_drawn_table(monkeypatch):
    world = World.of_scores()
    monkeypatch.setattr(limits, "ARRANGED", 1)
    with pytest.raises(Refused, match="Only a friendly"):
        arrange(world, world.coaches["A"], "AB")
    with pytest.raises(PermissionDenied):
        fixtures.remove(world.coaches["A"], world.match("AB").fixture)
    arrange(world, world.coaches["A"], "AB", Stage.FRIENDLY)
    with pytest.raises(Refused, match="limit"):
        arrange(world, world.coaches["C"], "CB", Stage.FRIENDLY)


@pytest.mark.parametrize(
    ("edition", "spp", "marks", "games"), [("bb2025", 0, False, 0), ("bb2020", 3, True, 1), ("crp", 8, True, 1)]
)
def test_a_friendly_brings_no_points_and_what_else_its_edition_says(loaded, edition, spp, marks, games):
    world = World(edition=edition).set("A2", injured=True)
    gold = world.team("A").treasury
    match = arrange(world, world.coaches["A"], "AB", Stage.FRIENDLY).scores("A1").hurt("B1", result="dead")
    if edition == "crp":
        match.tap("mvp", "A1")
    else:
        with pytest.raises(Refused, match="no MVP"):
            match.tap("mvp", "A1")
    match.play()
    assert (world.player("A1").spp, world.player("B1").dead, world.player("A2").is_available) == (spp, marks, marks)
    assert (world.team("A").treasury > gold, funds(world.team("A")).played) == (marks, games)
    assert (world.entrant("A").points, world.entrant("A").played) == (0, 0)
    assert (world.conflicts(), verify_league(world.league)) == ([], [])
    assert browser_of(world.boss).get(match.url("after_match", world.teams["A"])).status_code == 200


@pytest.mark.database
def test_a_fixture_moves_with_a_warning_and_changes_ground_until_its_report_is_begun(world):
    match, client = world.match("AB"), browser_of(world.boss)
    home, away = match.fixture.competitors
    other = world.season.rounds.exclude(pk=match.fixture.round_id).first()
    moved = client.post(match.url("manage_fixture"), {"do": "move", "round": other.pk, "home": away.pk}, follow=True)
    assert "Team A now has more than one match in this round." in text(moved)
    assert (match.fixture.round, match.fixture.competitors) == (other, [away, home])
    with pytest.raises(Refused, match="sides stay"):
        fixtures.move(world.boss, match.scores("A1").fixture, other, home)
    with pytest.raises(Refused, match="not one of the season’s"):
        fixtures.move(world.boss, match.fixture, world.draw("Two").rounds.first())


def test_a_fixture_that_has_dice_is_cancelled_and_never_deleted(world):
    untouched, rolled, reported = world.match("AC"), world.match("CD"), world.match("AB").file()
    lineups.roll_crowds(world.boss, rolled.fixture)
    assert [fixtures.remove(world.boss, played.fixture) for played in (untouched, rolled)] == [True, False]
    assert not Fixture.objects.filter(pk=untouched.pk).exists()
    assert (rolled.status, rolled.fixture.rolls.count()) == (Status.CANCELLED, 2)
    assert "Team D" not in " ".join(task.title for task in agenda(world.coaches["C"]).tasks)
    client = browser_of(world.boss)
    for route in ("match", "draft", "line_ups", "print_match", "manage_fixture"):
        assert client.get(rolled.url(route), follow=True).status_code == 200
    with pytest.raises(Refused, match="voided first"):
        fixtures.remove(world.boss, reported.fixture)
    with pytest.raises(Refused):
        seasons.undo_draw(world.boss, world.season)
    fixtures.restore(world.boss, rolled.fixture)
    assert rolled.play().status == Status.SETTLED


@pytest.mark.parametrize(
    ("edition", "score", "spp", "gold"), [("bb2025", 2, 8, 5), ("bb2020", 1, 8, 5), ("crp", 1, 0, 0)]
)
def test_a_forfeit_has_its_editions_score_and_reward_and_is_no_match(loaded, edition, score, spp, gold):
    world = World(edition=edition).set("A1", injured=True)
    before, match = world.team("A").treasury, world.match("AB")
    loaded(1, 1, 5)
    for _tap in range(2):
        match.forfeited_by("B", rewarded=True)
    assert (world.entrant("A").scored, dict(world.points())["A"], world.entrant("B").lost) == (score, 3, 1)
    assert (world.player("A2").spp, world.team("A").treasury - before) == (spp, gold * 10_000)
    assert (world.player("A1").is_available, has_played(world.team("A"))) == (False, False)
    assert (funds(world.team("A")).won, funds(world.team("B")).played) == (1, 0)
    client = browser_of(world.boss)
    assert "Team B forfeited: Snowed in." in text(client.get(match.url()))
    for url in (match.url("revision", 1), match.url("void"), match.url("print_match"), world.url("audit")):
        assert client.get(url).status_code == 200
    with pytest.raises(Refused, match="cannot be corrected"):
        corrections.begin(world.boss, match.fixture)
    match.void()
    assert (world.player("A2").spp, world.team("A").treasury) == (0, before)
    match.scores("B1").play(days_ago=1)
    assert (world.points()[0], verify_league(world.league)) == (("B", 3), [])
    assert "Team B forfeited" in text(client.get(match.url("revision", 2)))


def test_a_forfeit_leaves_the_last_matchs_purchases_open(loaded):
    world = World().set("A", treasury=90_000)
    market.hire(world.coaches["A"], world.team("A"), "human_lineman", "New")
    world.match("AB").forfeited_by("B")
    assert len(market.undoable(world.team("A"))) == 1


def test_a_double_no_show_is_a_loss_for_both():
    world = World.of_scores()
    match = world.match("AB").forfeited_by("AB", rewarded=True)
    assert [(world.entrant(letter).lost, world.entrant(letter).points) for letter in "AB"] == [(1, 0), (1, 0)]
    assert match.fixture.report.filed.score == [0, 0]


@pytest.mark.database
@pytest.mark.parametrize(("forfeits", "points", "left"), [(True, 3, 3), (False, 0, 5)])
def test_a_team_that_drops_out_keeps_its_results_goes_last_and_can_come_back(forfeits, points, left):
    world = World.of_scores()
    world.match("AB").ends(5, 0)
    entrants.drop_out(world.boss, world.entrant("A"), "Moved away.", forfeits=forfeits)
    assert world.points() == [("C", points), ("D", points), ("B", 0), ("A", 3)]
    assert "A" not in "".join(world.to_play())
    with pytest.raises(Refused, match="not playing"):
        arrange(world, world.boss, "AB")
    entrants.come_back(world.boss, world.entrant("A"))
    assert (len(world.to_play()), verify_league(world.league)) == (left, [])


@pytest.mark.parametrize(
    ("size", "format", "meetings"), [(5, "round-robin", 1), (4, "round-robin", 1), (3, "double", 2)]
)
def test_a_late_team_meets_everyone_and_plays_once_a_round(size, format, meetings):
    world = World.of_scores(size, format=format)
    late = world.enter("Z")
    for _tap in range(2):
        entrants.join_late(world.boss, world.season, late)
    assert Counter(tuple(sorted(pair)) for pair in world.to_play()) == dict.fromkeys(
        combinations(world.teams, 2), meetings
    )
    for round_ in world.season.rounds.all():
        playing = Counter("".join(world.to_play(round=round_)))
        assert playing["Z"] <= 1
        assert size % 2 == 0 or set(playing.values()) == {1}


@pytest.mark.database
def test_a_new_coach_takes_the_team_and_not_its_past():
    world = World.of_scores()
    newcomer, match = world.joins("Newcomer"), world.match("AB").score(1, 0).file()
    with pytest.raises(Refused, match="settled first"):
        entrants.change_coach(world.boss, world.teams["A"], newcomer.member)
    match.confirm()
    entrants.change_coach(world.boss, world.teams["A"], newcomer.member)
    past, ahead = (text(browser_of(None).get(played.url())) for played in (match, world.match("AC")))
    assert ("Team A coach-A" in past, "Team A Newcomer" in ahead) == (True, True)
    with pytest.raises(PermissionDenied):
        world.match("AC").score(1, 0)


@pytest.mark.database
def test_a_team_that_comes_back_meets_those_who_joined_meanwhile():
    world = World.of_scores(3)
    entrants.drop_out(world.boss, world.entrant("A"), "Moved away.", forfeits=False)
    entrants.join_late(world.boss, world.season, world.enter("Z"))
    entrants.come_back(world.boss, world.entrant("A"))
    assert sorted(tuple(sorted(pair)) for pair in world.to_play()) == list(combinations("ABCZ", 2))


def test_a_team_cannot_drop_out_while_its_report_waits():
    world = World.of_scores()
    world.match("AB").score(1, 0).file()
    with pytest.raises(Refused, match="settled first"):
        entrants.drop_out(world.boss, world.entrant("A"), "Moved away.", forfeits=True)
    assert not world.entrant("A").withdrawn


def test_a_coach_cannot_get_new_dice_by_calling_off_his_fixture():
    world = World(shape={"format": Format.OPEN})
    match = arrange(world, world.coaches["A"], "AB")
    roll_crowds(match.filer, match.fixture)
    with pytest.raises(Refused, match="only a commissioner"):
        fixtures.remove(match.filer, match.fixture)
    assert "Delete the fixture" not in text(browser_of(match.filer).get(match.url("manage_fixture")))
    assert not fixtures.remove(world.boss, match.fixture)
