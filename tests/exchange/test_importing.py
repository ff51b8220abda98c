from datetime import UTC, date, datetime

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.urls import reverse

from exchange.exports.blanks import examples
from exchange.models import Upload
from leagues.models import Fixture, League
from leagues.reports.between_matches import has_played
from leagues.reports.drafts import open_draft
from leagues.reports.planner import difference
from leagues.reports.sheets import Sheet
from leagues.seasons.table import Table
from leagues.services import corrections
from leagues.services.audit import verify_league
from leagues.services.drafts import Edit, save_values
from ledger.models import Entry
from teams.models import Player, Team
from tests.exchange.files import attempt, bring, campaign, sample, xlsx
from tests.support.routes import IN_LEAGUE
from tests.support.world import World, at_once, browser_of, found, fresh, program_of, text
from warbands.entries.books import books_of
from warbands.models import Warband

SAMPLES = ("teams.csv", "players.csv", "referees.csv", "results.csv", "fixtures.csv")


@pytest.fixture
def boss(site):
    return found(time_zone="Europe/Paris")


def table(boss, name=None):
    season = boss.league.seasons.get(name=name) if name else boss.league.seasons.get()
    return [(str(row.entrant), row.points) for row in Table(boss.league, season).rows]


def figures(player):
    return [str(figure) for figure in player.characteristics], player.learnt, player.spp, player.value


@pytest.mark.database
def test_a_league_in_mid_season_moves_in_and_a_second_import_adds_nothing(boss):
    for name in SAMPLES:
        assert bring(boss, name, name=name).added
    gitz = Team.objects.get(name="Grum's Gitz & Co")
    assert (gitz.race, gitz.coach.name, gitz.coach.user, gitz.treasury, gitz.rerolls) == (
        "orc",
        "Hélène",
        None,
        120_000,
        2,
    )
    grum, zoe = gitz.players.all()
    assert (grum.learnt, grum.spp, grum.advances, grum.changes, grum.value) == (
        ["guard", "mighty_blow"],
        4,
        2,
        [["MA", -1]],
        145_000,
    )
    assert (zoe.niggling, zoe.injured, has_played(gitz)) == (1, True, True)
    assert table(boss) == [("Blåbär Ödlor", 6), ("Grum's Gitz & Co", 1), ("Cœurs de Pierre", 1)]
    coming = Fixture.objects.get(round__number=4)
    assert (coming.scheduled_at, str(coming.assignment.referee)) == (
        datetime(2040, 5, 19, 18, 30, tzinfo=UTC),
        "Aïcha Sifflet",
    )
    aicha, pim = boss.league.referees.all()
    assert (aicha.xp, aicha.advances, aicha.advances_due, aicha.matches, pim.may_move) == (17, 2, 0, 9, True)
    assert {entry.cause for entry in Entry.objects.all()} == {"import"}
    assert verify_league(boss.league) == []
    before = Entry.objects.count(), Fixture.objects.count(), boss.league.members.count()
    assert [bring(boss, name, name=name).added for name in SAMPLES] == [0] * 5
    assert (Entry.objects.count(), Fixture.objects.count(), boss.league.members.count()) == before


def test_the_files_can_come_in_any_order(boss):
    races = [("Blåbär", "Lizardmen"), ("Gitz", "team: Orc"), ("Cœurs", "team: Dwarf")]
    bring(boss, "results.csv", *races)
    assert Team.objects.get(race="orc").treasury == 1_000_000
    bring(boss, "players.csv")
    assert Team.objects.get(race="orc").treasury == 0
    bring(boss, "teams.csv")
    gitz = Team.objects.get(race="orc")
    assert (gitz.treasury, gitz.players.count(), gitz.coach.name, boss.league.members.count()) == (
        120_000,
        2,
        "Hélène",
        4,
    )


@pytest.mark.database
def test_one_workbook_brings_the_whole_league(boss):
    rows = {"Teams": [["Name", "Race"], ["A", "Orc"], ["B", "Nains"]], "Arbitres": [["Nom", "Race"], ["R", "Nain"]]}
    bring(boss, xlsx(Results=[["Home", "Away", "Score"], ["a", "b", "0-1"]], Notes=[["Bring dice"]], **rows))
    assert (table(boss), boss.league.referees.count()) == ([("B", 3), ("A", 0)], 1)


def test_one_team_spelt_with_two_apostrophes_and_in_two_cases_is_one_team(boss):
    bring(boss, "Team,Race\nGrum's Gitz,Orc\nB,Orc\n")
    bring(boss, "Home,Away,Score\nGRUM’S GITZ ,B,1-0\nb,grum's gitz,0-2\n")
    assert table(boss) == [("Grum's Gitz", 6), ("B", 0)]


@pytest.mark.database
def test_another_name_for_a_team_is_asked_about_once(boss):
    bring(boss, "teams.csv")
    sheet = "Home,Away,Score\nThe Gitz,Coeurs de pierre,1-0\n"
    assert [question.prompt for question in attempt(boss, sheet).review.unanswered] == ["Which team is “The Gitz”?"]
    bring(boss, sheet, ("The Gitz", "Grum"))
    assert bring(boss, sheet + "Blåbär Ödlor,The Gitz,0-1\n").added == 1
    assert table(boss)[0] == ("Grum's Gitz & Co", 6)


@pytest.mark.parametrize(
    ("last_row", "cause"),
    [
        ("C,Orc,2099-01-01,A,1-0", "Row 3, column C (Date): This is in the future"),
        ("C,Orc,,C,1-0", "Row 3, column D (Away)"),
    ],
)
def test_all_or_nothing(boss, last_row, cause):
    bring(boss, "Team,Race\nA,Orc\n")
    before = Entry.objects.count(), fresh(boss.league).version
    (problem,) = attempt(boss, f"Home,Home race,Date,Away,Score\nB,Orc,,A,1-0\n{last_row}\n").review.problems
    assert cause in problem
    assert (Entry.objects.count(), fresh(boss.league).version, Team.objects.count()) == (*before, 1)


@pytest.mark.commits
def test_two_confirmations_at_once_import_once(boss):
    outcomes = at_once(*[lambda: bring(boss, "teams.csv").added] * 2)
    assert (sorted(outcomes), Team.objects.count()) == ([0, 3], 3)


def test_columns_and_words_that_are_not_known_are_mended_by_answers(boss):
    sheet = "Who,Lot,Job,Tricks\nA,Greenskins,Basher,Big Punch\n"
    answers = [("hold", "Players"), ("headings", "Yes"), ("Job", "Position"), ("Who", "Team"), ("Lot", "Race")]
    words = [("Tricks", "Skills"), ("Greenskins", "Black Orc"), ("Basher", "Black Orc"), ("Big Punch", "Mighty Blow")]
    bring(boss, sheet, *answers, *words)
    assert (Player.objects.get().position_key, Player.objects.get().learnt) == ("black_orc", ["mighty_blow"])


@pytest.mark.database
def test_a_team_of_the_leagues_own_edition_is_as_its_file_says(site):
    boss = found(edition="crp")
    run = bring(boss, "naflm.xml")
    zoe, brute = Player.objects.all()
    assert figures(zoe) == (["7", "2", "4", "7"], ["diving_tackle"], 18, 130_000)
    assert (zoe.advances, zoe.improved, zoe.injured, brute.learnt, list(run.review.warnings)) == (
        2,
        ["AG"],
        True,
        ["piling_on"],
        [],
    )


def test_a_team_of_another_edition_keeps_its_own_figures_with_a_warning(boss):
    assert [question.prompt for question in attempt(boss, "naflm.xml").review.unanswered] == [
        "Which skill is “Piling On”?"
    ]
    run = bring(boss, "naflm.xml", ("Piling On", "Pile Driver"))
    stats, learnt, spp, value = figures(Player.objects.get(name="Zoë"))
    assert ([*stats[:3], stats[4]], learnt, spp, value) == (
        ["7", "2", "2+", "8+"],
        ["diving_tackle"],
        18 - 6 - 8,
        130_000,
    )
    assert "It comes from Competition Rules Pack (2009)" in " ".join(run.review.warnings)
    assert Team.objects.get().fans == 7


@pytest.mark.parametrize(
    ("name", "expected"),
    [
        ("fumbbl.xml", (["6", "3", "1+", "5+", "8+"], ["sidestep"], 5, 170_000)),
        ("fumbbl.json", (["8", "2", "3+", "5+", "7+"], ["block", "sprint"], 6, 95_000)),
        ("battlescribe.ros", (["5", "4", "3+", "5+", "10+"], ["guard"], 3, 120_000)),
    ],
)
def test_teams_from_other_programs(site, name, expected):
    bring(found(edition="bb2020"), name)
    assert figures(Player.objects.first()) == expected


@pytest.mark.parametrize("edition", ["bb2025", "crp"])
def test_each_programs_team_fits_every_edition(site, edition):
    boss = found(edition=edition)
    for name in ("fumbbl.xml", "fumbbl.json", "battlescribe.ros"):
        bring(boss, name, *[("Chosen Blocker", "Chaos Warrior")] * (edition == "crp" and name == "battlescribe.ros"))
    assert (Player.objects.count(), verify_league(boss.league)) == (6, [])


def test_an_imported_team_plays_on_and_its_injured_player_sits_out(world):
    bring(world.boss, "naflm.xml", ("Piling On", "Leave it out"))
    world.teams["E"], world.coaches["E"] = Team.objects.get(name="Hérons Gris"), world.boss
    world.draw("Two")
    world.match("EA").scores("E9").play()
    assert (world.player("E3").injured, world.player("E9").spp, verify_league(world.league)) == (False, 7 + 3, [])


def test_results_fill_the_fixtures_of_a_season_drawn_here_and_leave_its_reports_alone(site):
    world = World.of_scores()
    world.match("AB").ends(1, 0)
    drafted = world.match("AD").score(3, 3)
    run = bring(
        world.boss, "Home,Away,Score\nTeam B,Team A,0-1\nTeam C,Team A,2-0\nTeam B,Team C,1-4\nTeam A,Team D,1-0\n"
    )
    assert (run.added, run.known, Fixture.objects.count(), drafted.status) == (2, 2, 6, "draft")
    assert world.points()[:2] == [("C", 6), ("A", 3)]
    assert list(run.review.warnings) == [
        "Row 5: The league has Team A – Team D with another result or a draft, and keeps it."
    ]


def test_old_seasons_take_their_places_behind_the_one_being_played(world):
    for year in (2020, 2022, 2021):
        bring(world.boss, f"Season,Date,Home,Away,Score\nS{year},{year}-03-20,Team A,Team B,1-0\n".encode())
    assert [season.name for season in world.league.seasons.all()] == ["One", "S2022", "S2021", "S2020"]
    client = browser_of(None)
    assert client.get(world.url("table")).context["season"].name == "One"
    assert len(client.get(world.url("team", world.teams["A"])).context["fixtures"]) == 3


@pytest.mark.database
def test_the_season_with_fixtures_still_due_is_current_despite_a_mistyped_date(boss):
    bring(boss, "Team,Race\nA,Orc\nB,Orc\n")
    rows = ["New,2002-03-20,,A,B,1-0", "New,,2099-01-01,B,A,", "Old,2021-03-20,,A,B,1-0", "Old,,2021-06-01,B,A,"]
    bring(boss, "\n".join(["Season,Date,Deadline,Home,Away,Score", *rows]))
    assert [season.name for season in boss.league.seasons.all()] == ["New", "Old"]


def test_results_with_no_dates_keep_their_order_and_seasons(boss):
    bring(boss, "Team,Race\nA,Orc\nB,Orc\n")
    sheet = "team1;team2;td_team_1;td_team_2;is_playoff_match;season\n"
    sheet += "A;B;1;0;False;S.1\nA;B;1;0;False;S.1\nB;A;5;0;True;S.1\nB;A;2;0;False;S. 2\n"
    bring(boss, sheet)
    assert (table(boss, "S.1"), table(boss, "S. 2")[0], str(boss.league.seasons.first())) == (
        [("A", 6), ("B", 0)],
        ("B", 3),
        "S. 2",
    )
    assert [fixture.report.revision.score for fixture in Fixture.objects.order_by("report__revision__played_at")] == [
        [1, 0],
        [1, 0],
        [5, 0],
        [2, 0],
    ]
    assert bring(boss, sheet).added == 0


def correct(boss, fixture, **values):
    corrections.begin(boss, fixture)
    assert difference(fixture, open_draft(fixture).sheet()).entries == []
    save_values(boss, fixture, Edit("page", values, {}))
    corrections.correct(boss, fixture, "A slip.")


def test_an_imported_result_can_be_corrected_or_voided_and_is_not_brought_back(boss):
    for name in ("teams.csv", "results.csv"):
        bring(boss, name)
    first, second, _third = boss.league.fixtures.with_details()
    correct(boss, first, score_0="0", casualties_0="5")
    corrections.void(boss, second, "It never happened.")
    assert table(boss) == [("Blåbär Ödlor", 3), ("Grum's Gitz & Co", 3), ("Cœurs de Pierre", 0)]
    assert Sheet.of(fresh(first.report).revision).imported.tallies == [{"casualties": 5}, {"casualties": 3}]
    assert (bring(boss, "results.csv").added, verify_league(boss.league)) == (0, [])


@pytest.mark.database
def test_a_campaign_moves_in(site):
    boss = campaign()
    bring(
        boss,
        "Warband 1,Warband 2,Winner\nLes Hérons,Grave Diggers,Les Hérons\n",
        ("Hérons", "Reikland"),
        ("Grave", "Undead"),
    )
    bring(boss, "warbands.csv")
    band = books_of(Warband.objects.get(name="Les Hérons")).band
    ulric, lads = band.roster
    assert (band.coffers.gold, band.coffers.shards, band.leader, band.rating) == (1200, 2, ulric, 30 + 21)
    assert (ulric.stats["WS"], ulric.skills[-1], ulric.advances_due, lads.gear) == (
        5,
        "step_aside",
        0,
        {"dagger": 1, "axe": 1},
    )
    assert bring(boss, "warbands.csv").added == 0
    correct(boss, boss.league.fixtures.with_details().get(), won_by="1")
    assert (table(boss)[0], boss.league.conflicts.count(), verify_league(boss.league)) == (("Grave Diggers", 3), 0, [])
    assert "another game than Mordheim" in next(iter(attempt(boss, "teams.csv").review.problems))


@pytest.mark.parametrize("game", ["blood-bowl", "mordheim"])
def test_every_page_of_an_imported_league_opens_even_during_a_correction(site, game):
    boss = found() if game == "blood-bowl" else campaign()
    for name in (
        SAMPLES if game == "blood-bowl" else ("warbands.csv", "Home,Away,Winner\nLes Hérons,Grave Diggers,Draw\n")
    ):
        bring(boss, name)
    league, client = boss.league, program_of(boss)
    fixture = league.fixtures.with_details().first()
    corrections.begin(boss, fixture)
    ids = dict.fromkeys(("filed", "drafted", "untouched", "settled", "corrected", "correcting", "battle"), fixture.pk)
    ids |= {"team": fixture.competitors[1].pk, "warband": fixture.competitors[1].pk, "act": "touchdown", "one": 1}
    ids |= {
        "spare_team": ids["team"],
        "round": fixture.round_id,
        "busy_round": fixture.round_id,
        "season": fixture.round.season_id,
    }
    ids |= {"entrant": fixture.round.season.entrants.first().pk}
    ids |= {"learner": Player.objects.first().pk, "referee": league.referees.last().pk} if game == "blood-bowl" else {}
    for name, route in IN_LEAGUE.items():
        if route.get and set(route.args) <= ids.keys():
            page = client.get(reverse(name, args=[league.slug, *map(ids.get, route.args)]), follow=True)
            assert page.status_code < 500, name
    assert "It came from a file." in text(client.get(fixture.get_absolute_url()))


@pytest.mark.parametrize("language", ["en", "fr"])
@pytest.mark.parametrize("game", ["crp", "bb2025", "mordheim"])
def test_each_template_imports_as_it_is_with_no_column_left_out(site, game, language):
    boss = campaign() if game == "mordheim" else found(edition=game)
    for key in examples(boss.league):
        url = reverse("import_template", args=[boss.league.slug, key])
        content = browser_of(boss).get(url, headers={"Accept-Language": language}).content
        run = bring(boss, content, *[(" 2", "Skaven")] * ((game, key) == ("mordheim", "results")))
        assert run.added, key
        assert [warning for warning in run.review.warnings if "olonne" in warning or "olumn" in warning] == []


def test_the_pages_take_several_files_in_turn_and_store_nothing_before_the_confirmation(boss):
    client, files = browser_of(boss), [SimpleUploadedFile(name, sample(name)) for name in ("teams.csv", "results.csv")]
    page = client.post(reverse("import", args=[boss.league.slug]), {"files": files}, follow=True)
    assert ("Łukasz" in text(page), "1 more file after this one" in text(page), Team.objects.count()) == (True, True, 0)
    for _twice in range(2):
        following = client.post(page.request["PATH_INFO"], {"do": "confirm"}, follow=True)
    assert (Team.objects.count(), "2–1" in text(following), bytes(Upload.objects.get(name="teams.csv").content)) == (
        3,
        True,
        b"",
    )


def test_an_answer_sent_with_the_confirmation_is_previewed_first(boss):
    client = browser_of(boss)
    bring(boss, "Team,Race\nA,Orc\nB,Orc\n")
    page = client.post(
        reverse("import", args=[boss.league.slug]),
        {"text": "Home\tAway\tDate\tScore\nA\tB\t03/04/2026\t1-0"},
        follow=True,
    )
    (question,) = page.context["questions"]
    page = client.post(page.request["PATH_INFO"], {"do": "confirm", question.key: "day-first"}, follow=True)
    assert ("3 April 2026" in text(page), Fixture.objects.count()) == (True, 0)
    client.post(page.request["PATH_INFO"], {"do": "confirm", question.key: ""})
    assert Fixture.objects.get().report.revision.played_at.date() == date(2026, 4, 3)


def test_a_file_past_the_limit_is_refused_before_it_is_read(boss):
    large = SimpleUploadedFile("large.csv", b"x" * (6 * 1024 * 1024))
    page = browser_of(boss).post(reverse("import", args=[boss.league.slug]), {"files": large})
    assert (page.status_code, "Send 5 MB at most" in text(page), Upload.objects.count()) == (413, True, 0)


def test_many_results_take_no_more_queries_than_a_few(boss, django_assert_max_num_queries):
    bring(boss, "Team,Race\n" + "".join(f"T{n},Orc\n" for n in range(4)))
    with django_assert_max_num_queries(150):
        bring(boss, "Home,Away,Score\n" + "".join(f"T{n % 4},T{(n + 1) % 4},{n % 3}-1\n" for n in range(500)))
    assert (Fixture.objects.count(), verify_league(League.objects.get())) == (500, [])


@pytest.mark.database
def test_pasted_cells_that_are_refused_can_be_edited(boss):
    client, url = browser_of(boss), reverse("import", args=[boss.league.slug])
    client.post(url, {"text": "Team,Race,Fans\nA,Orc,many"})
    again = f"{url}?again={Upload.objects.get().pk}"
    assert "A,Orc,many" in text(client.get(again))
    client.post(again, {"text": "Team,Race,Fans\nA,Orc,3"})
    assert bytes(Upload.objects.get().content).endswith(b"3")
