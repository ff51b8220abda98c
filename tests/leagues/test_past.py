"""A table, a roster and a career as they stood on a past day."""

from dataclasses import replace
from datetime import timedelta

import pytest

from duels.services import fighters
from leagues.models import Format
from leagues.services import closing, entrants, playoffs, seasons
from leagues.services.audit import verify_league
from leagues.services.scoring import adjust_points, set_scoring
from referees.services import corps
from teams.services.rosters import name_team
from tests.duels.club import Club
from tests.referees.thresholds import set_thresholds
from tests.support.world import World, browser_of, fresh, statements, text
from tests.warbands.campaign import Campaign
from warbands.services import recruiting

DAY = timedelta(days=1)
FIRST_DAY = "2026-05-13"
READINGS = ("known", "corrected")


def on(world, route, row, reading="corrected", day=FIRST_DAY):
    client = browser_of(world.boss)
    with statements() as queries:
        response = client.get(world.url(route, row), {"on": day, "reading": reading})
    assert (response.status_code, len(queries) <= 20) == (200, True), len(queries)
    assert all(sql.lstrip("(").startswith("SELECT") for sql in queries)
    return response


def table(world, *args):
    groups = on(world, "past_season", world.season, *args).context["groups"]
    return [(row.entrant.competitor.name[-1], row.entrant.points) for group in groups for row in group.rows]


def rescore(world, **changes):
    set_scoring(world.boss, world.season, replace(fresh(world.season).scoring, **changes))


@pytest.mark.database
def test_a_table_is_as_known_then_or_with_later_corrections_under_that_days_scoring(site, clock):
    world = World.of_scores()
    wrong = world.match("AB").ends(1, 0)
    clock.shift(3 * DAY)
    rescore(world, win=5)
    wrong.correcting().score(0, 2).correct()
    world.match("CD").ends(1, 1, days_ago=3)
    world.match("AC").ends(1, 0)
    adjust_points(world.boss, world.entrant("B"), -1, "Late.")
    assert table(world, "known") == [("A", 3), ("C", 0), ("D", 0), ("B", 0)]
    assert table(world, "corrected") == [("B", 3), ("C", 1), ("D", 1), ("A", 0)]
    assert [table(world, reading, world.league.today()) for reading in READINGS] == [world.points()] * 2
    known, corrected = (text(on(world, "past_season", world.season, reading)) for reading in READINGS)
    assert "At the end of 13 May 2026, as known then." in known
    assert "At the end of 13 May 2026, with later corrections." in corrected
    assert "6 entries about that day or earlier were posted later." in known
    assert "Win 3" in corrected
    assert verify_league(world.league) == []


@pytest.mark.parametrize("reading", READINGS)
def test_a_table_has_that_days_tie_breaks_drop_outs_entrants_coaches_and_names(site, clock, reading):
    world = World.of_scores()
    rescore(world, tie_breaks=("difference",))
    world.match("AB").ends(2, 0)
    world.match("CD").ends(4, 3)
    entrants.drop_out(world.boss, world.entrant("D"), "Away.", forfeits=False)
    then = world.points()
    clock.shift(DAY)
    rescore(world, tie_breaks=("scored",))
    entrants.come_back(world.boss, world.entrant("D"))
    entrants.join_late(world.boss, world.season, world.enter("E"))
    entrants.drop_out(world.boss, world.entrant("A"), "Away.", forfeits=False)
    for name in ("Spring", "Summer"):
        seasons.rename(world.boss, world.season, name)
        name_team(world.boss, world.team("B"), f"{name} Bees", {}, world.coaches["C"].member)
    assert table(world, reading) == then == [("A", 3), ("C", 3), ("B", 0), ("D", 0)]
    page = text(on(world, "past_season", world.season, reading))
    for words in ("One Table Now named “Summer”.", "Team B coach-B", "Team D Dropped out", "by: touchdown difference."):
        assert words in page
    assert (page.count("Dropped out"), "Bees" in page) == (1, False)


@pytest.mark.parametrize("reading", READINGS)
def test_a_bye_counts_once_at_its_former_worth(site, clock, reading):
    world = World.of_scores(3, format=Format.SWISS, rounds=1).play_out()
    then = world.points()
    clock.shift(DAY)
    rescore(world, bye=1)
    assert table(world, reading) == then != world.points()


def test_a_match_dated_before_the_draw_brings_the_whole_table(site):
    world = World.of_scores()
    world.match("AB").ends(1, 0, days_ago=2)
    assert table(world, "corrected", "2026-05-12") == world.points()


def test_play_offs_and_honours_appear_on_their_days(site, clock):
    world = World.of_scores().play_out()
    clock.shift(DAY)
    playoffs.draw(world.boss, world.season, playoffs.qualifiers(world.table(), 4), world.league.today())
    clock.shift(DAY)
    world.play_out().play_out()
    closing.close(world.boss, world.season)
    before, drawn, over = (on(world, "past_season", world.season, day=f"2026-05-{n}").context for n in (13, 14, 15))

    def finalists(context):
        return [str(seat.entrant) for seat in context["trees"][0].columns[-1][1][0].seats if seat.entrant]

    assert (before["trees"], finalists(drawn), finalists(over)) == ([], [], ["Team A", "Team B"])
    assert (drawn["honours"], str(over["honours"][0].entrant)) == ([], "Team A")


@pytest.mark.database
def test_a_roster_has_that_days_players_names_and_gold(world, clock):
    match = world.match("AB").scores("A2").hurt("A1", result="dead").play()
    gold, scorer = world.team("A").treasury, world.player("A2")
    clock.shift(DAY)
    match.correcting("casualty").correct()
    world.set("A", treasury=900_000)
    name_team(world.boss, world.team("A"), "Aces", {scorer.pk: "Ace"}, numbers={scorer.pk: 50})
    known, corrected = (on(world, "past_team", world.teams["A"], reading) for reading in READINGS)
    assert [[player.number for player in page.context["players"]][:2] for page in (known, corrected)] == [
        [2, 3],
        [1, 2],
    ]
    assert [player.number for player in known.context["former"]] == [1]
    assert (known.context["team"].treasury, known.context["players"][0].spp) == (gold, 3)
    assert (text(known).count("Ace"), "Now named “Aces”" in text(known)) == (1, True)


def test_a_warband_has_that_days_warriors(site, clock):
    camp = Campaign()
    camp.fight(A1=11)
    size, gold, leader = camp.band("A").size, camp.gold("A"), camp["A0"].id
    xp = camp["A0"].record.xp
    clock.shift(DAY)
    camp.note("A0", xp=2)
    recruiting.rename(camp.boss, fresh(camp.teams["A"]), "Renamed", {leader: "Later"})
    camp.recruit("A7", "youngblood")
    page = on(camp, "past_warband", camp.teams["A"], "known")
    band = page.context["band"]
    assert (band.size, band.coffers.gold, band.fighter(leader).record.xp) == (size, gold, xp)
    assert [card.fighter.name for card in page.context["former"]] == ["A1"]
    assert [words in text(page) for words in ("Band A", "A0", "Later", "A7")] == [True, True, False, False]


def test_a_fighter_has_that_days_wounds(site, clock):
    club = Club()
    club.match("AB").on_paper("B", life_A=12).play()
    lost = club.condition("A").lost
    clock.shift(60 * DAY)
    fighter = fresh(club.teams["A"])
    fighters.change(club.boss, fighter, "Renamed", fighter.career.sheet)
    profile = on(club, "past_fighter", fighter).context["profile"]
    assert (profile.fighter.name, profile.contender.condition.lost) == ("Fighter A", lost)
    assert lost > club.condition("A").lost


@pytest.mark.database
def test_a_career_has_that_days_xp_table_and_names(world, clock):
    corps.adjust_xp(world.boss, world.referee, 12, "From paper.", "a")
    match = world.match("AB").play(referee=world.referee, turns_near=16)
    name = str(match.fixture)
    clock.shift(DAY)
    set_thresholds(world, "third-edition")
    match.correcting().type(turns_near=1).correct()
    for new in ("Second", "Third"):
        corps.rename(world.boss, world.referee, new)
    seasons.rename(world.boss, world.season, "Spring")
    name_team(world.boss, world.team("A"), "Aces", {})
    known, corrected = (on(world, "past_referee", world.referee, reading) for reading in READINGS)
    then = known.context["referee"]
    assert (then.name, then.xp, then.level, then.is_active, fresh(then).level) == ("Whistler", 12, 1, True, 2)
    assert corrected.context["referee"].struck_off
    assert f"{name} One · Round" in text(known)
    assert "The next is at 16 XP." in text(known)


def test_a_day_before_the_subject_or_after_today_says_so(world):
    for route, row in (("past_season", world.season), ("past_team", world.teams["A"]), ("past_referee", world.referee)):
        assert "Nothing was on record yet." in text(on(world, route, row, day="2026-05-12"))
        assert "That day has not come yet." in text(on(world, route, row, day="2026-05-14"))
        assert "Enter a valid date." in text(on(world, route, row, day="x"))


def test_auditors_reach_them_from_each_page_and_from_the_audit(world):
    camp, club = Campaign(), Club()
    for league, key, row in (
        (world, "season", world.season),
        (world, "team", world.teams["A"]),
        (world, "referee", world.referee),
        (camp, "warband", camp.teams["A"]),
        (club, "fighter", club.teams["A"]),
    ):
        url, boss = league.url(f"past_{key}", row), browser_of(league.boss)
        pages = (client.get(row.get_absolute_url()).content.decode() for client in (boss, browser_of(None)))
        assert [url in page for page in pages] == [True, False]
        picked = boss.get(
            league.url("audit"), {"of": f"{key}:{row.pk}", "on": FIRST_DAY, "reading": "known"}, follow=True
        )
        assert picked.redirect_chain == [(f"{url}?on={FIRST_DAY}&reading=known", 302)]
        assert boss.get(picked.context["history_url"]).context["history"].runs
