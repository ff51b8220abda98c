"""Sheets as clubs keep them: what their statuses, headings and sheet names mean, and which rows the league has."""

import io

import openpyxl
import pytest
from django.urls import reverse

from exchange.importers.checking import check
from exchange.models import Upload
from leagues.models import Fixture
from leagues.services import corrections
from teams.models import Team
from tests.exchange.files import attempt, bring, campaign, xlsx
from tests.support.world import World, browser_of, found


@pytest.fixture
def boss(site):
    boss = found()
    bring(boss, "Team,Race\nA,Orc\nB,Orc\nC,Orc\nD,Orc\n")
    return boss


def read(content):
    return check(content.encode() if isinstance(content, str) else content, "file")


def statuses(run):
    return [row[-1] for row in run.blocks[0].rows]


def asked(run):
    return [question.prompt for question in run.review.unanswered]


@pytest.mark.parametrize(
    ("status", "counts"),
    [
        *((status, (1, 0)) for status in ("Played", "joué", "Settled", "")),
        *((status, (0, 1)) for status in ("not played", "À jouer", "Reporté", "postponed", "To confirm", "no")),
        *((status, (0, 0)) for status in ("VOID", "annulé", "Cancelled")),
    ],
)
def test_a_status_decides_whether_a_score_counts(status, counts):
    found = read(f"Home,Away,Score,Status\nA,B,0-0,{status}\nC,D,1-0,\n")
    assert (len(found["results"]) - 1, len(found["fixtures"])) == counts


def test_played_beside_a_date_is_a_status():
    found = read("Date,Time,Home,Away,Score,Played\n2026-01-01,20h30,A,B,2-1,yes\n2027-01-16,7.30pm,C,D,0-0,no\n")
    assert (len(found["results"]), found["fixtures"][0]["home_score"]) == (1, None)


def test_an_unknown_status_is_asked_about_and_a_forfeit_is_the_losers(boss):
    sheet = "Home,Away,Score,Status\nA,B,0-2,Forfait\nC,D,1-0,Litige\n"
    assert asked(attempt(boss, sheet)) == ["What does the status “Litige” mean for a match?"]
    bring(boss, sheet, ("Litige", "Leave it out"))
    assert Fixture.objects.get().report.revision.parts["forfeit"]["absent"] == [0]


def test_rows_that_cannot_be_read_stop_the_import_unless_they_are_left_out_on_purpose(boss):
    sheet = "Home,Score,Away\nA,2-1,B\nC,forfait,D\nA,P-P,C\n"
    assert list(attempt(boss, sheet).review.problems) == [
        "Row 3, column B (Score): For a forfeit, name the absent side in a column “Forfeited by”."
    ]
    run = bring(boss, sheet, ("cannot be read", "Leave them out"))
    assert [fixture.report.status for fixture in Fixture.objects.order_by("pk")] == ["settled", "open"]
    assert next(iter(run.review.warnings)).endswith("The row is left out.")


def test_a_lone_row_gives_the_round_or_stage_of_those_below():
    rows = "Journée 1;;\nDomicile;Score;Extérieur\nA;1-0;B\nJournée 2;;\nA;1-0;C\nDemi-finales;;\nA;1-0;D\n"
    assert [(result["round"], result["stage"]) for result in read(rows)["results"]] == [
        (1, "league"),
        (2, "league"),
        (None, "knock-out"),
    ]


@pytest.mark.database
@pytest.mark.parametrize(
    ("names", "expected"),
    [
        (("Division A", "Poule B"), [("Book", "Division A"), ("Book", "Poule B")]),
        (("Saison 1", "Season 2"), [("Saison 1", "None"), ("Season 2", "None")]),
    ],
)
def test_a_sheets_name_gives_its_division_or_season(boss, names, expected):
    sheets = {name: [["Home", "Away", "Score"], [*pair, "1-0"]] for name, pair in zip(names, ("AB", "CD"), strict=True)}
    standings = [["Pos", "Team", "Pts"], [1, "A", 3]]
    bring(boss, xlsx(**sheets, Table=standings), name="Book.xlsx")
    entrants = [Team.objects.get(name=name).entrants.get() for name in "AC"]
    assert [(entrant.season.name, str(entrant.division)) for entrant in entrants] == expected


def test_merged_cells_hold_for_each_of_their_rows_and_headings_can_take_two():
    book = openpyxl.Workbook()
    rows = [["Round", "Home", None, "Away"], [None, "Team", "TD", "Team", "TD"], [4, "A", 1, "B", 0], [None, *"C2D2"]]
    for row in rows:
        book.active.append(row)
    for cells in ("A1:A2", "B1:C1", "D1:E1", "A3:A4"):
        book.active.merge_cells(cells)
    book.save(content := io.BytesIO())
    found = read(content.getvalue())["results"]
    assert [(result["round"], result["home"], result["away_score"]) for result in found] == [(4, "A", 0), (4, "C", 2)]
    assert read("Round,Home,,Away\n,Team,TD,Team,TD\n4,A,1,B,0\n")["results"][0]["round"] == 4


def test_casualties_can_share_a_column_and_the_preview_shows_them(boss):
    run = bring(boss, "Journée;Domicile;Extérieur;Score;Sorties\nJ2;A;B;1-0;3-1\n")
    assert list(map(str, run.blocks[0].rows[0])) == ["A – B", "1–0", "3–1", "2", "New"]
    assert Fixture.objects.get().report.revision.parts["imported"]["tallies"] == [{"casualties": 3}, {"casualties": 1}]
    assert read("Home,Away,Score,Cas\nA,B,1-0,4\n")["warnings"] == ["Column D (Cas) is left out."]


def test_the_labels_over_a_roster_are_its_teams_and_the_dead_are_left_out():
    labels = 'Team name:,Reavers,,Coach:,Dave\nRace: Human,,,Treasury:,"60,000"\nRe-rolls:,,Fans:,2\n'
    (team,) = read(labels + "No,Name,Position,Inj\n1,Joe,Thrower,NI x2\n2,Ted,Lineman,DEAD\n")["teams"]
    facts = [team[key] for key in ("name", "race", "coach", "treasury", "rerolls", "fans")]
    assert facts == ["Reavers", "Human", "Dave", 60_000, None, 2]
    assert [(player["name"], player["niggling"]) for player in team["players"]] == [("Joe", 2)]


@pytest.mark.database
def test_a_final_is_not_the_league_match_of_the_same_teams(site):
    world = World.of_scores()
    bring(world.boss, "Home,Away,Score,Stage\nTeam A,Team B,2-1,Final\n")
    assert [fixture.stage for fixture in Fixture.objects.filter(report__status="settled")] == ["knock-out"]


@pytest.mark.parametrize(("answer", "count"), [("Yes", 1), ("No", 2)])
def test_an_undated_row_with_another_score_is_asked_about_once(boss, answer, count):
    bring(boss, "Home,Away,Score\nA,B,2-1\n")
    sheet = "Home,Away,Score\nA,B,3-1\n"
    assert asked(attempt(boss, sheet)) == ["Is A – B 3–1 (row 2) the league’s A – B 2–1?"]
    bring(boss, sheet, ("the league’s", answer))
    assert (bring(boss, sheet).added, Fixture.objects.count()) == (0, count)


@pytest.mark.parametrize("later", ["Home,Away,Score\nB,A,1-2\n", "Home,Away,Score,Round\nA,B,2-1,5\n"])
def test_a_return_match_can_have_the_same_score(boss, later):
    bring(boss, "Home,Away,Score\nA,B,2-1\n")
    assert bring(boss, later, ("the league’s", "No")).added == 1


def test_the_preview_says_what_the_league_keeps(boss):
    top = "Round,Home,Away,Score,Date\n"
    bring(boss, top + "1,A,B,2-3,\n1,C,D,1-0,\n2,A,C,,2040-01-01 20:00\n2,B,D,0-0,\n")
    corrections.void(boss, boss.league.fixtures.with_details().get(report__revision__score=[1, 0]), "Not played.")
    run = bring(boss, top + "1,B,A,0-0,\n1,C,D,1-0,\n2,A,C,,2040-01-02 20:00\n2,B,D,0-0,\n3,A,D,,2040-02-01\n")
    kept = ["Kept as it is here: 3–2", "Voided here", "Kept, with the league’s date", "Already here", "New"]
    assert statuses(run) == kept
    assert "A fixture keeps its date only if it has a time." in " ".join(run.review.warnings)


def test_seasons_keep_the_files_order_unless_each_has_dates(boss):
    bring(boss, "Season,Home,Away,Score,Date\nOld,A,B,1-0,\nNew,A,B,1-0,2026-01-20\n")
    assert str(boss.league.seasons.first()) == "New"


def test_the_exported_list_of_warbands_imports(site):
    boss, other = campaign(), campaign("Another")
    bring(boss, "warbands.csv")
    sheet = browser_of(boss).get(reverse("spreadsheet", args=[boss.league.slug, "warbands"])).getvalue()
    assert bring(other, sheet).added == 2


@pytest.mark.database
def test_a_waiting_file_can_be_removed_from_the_list(boss):
    attempt(boss, "Who,What\n1,2\n")
    page = browser_of(boss).post(Upload.objects.get(done_at=None).get_absolute_url(), {"do": "remove"})
    assert (page.url, Upload.objects.filter(done_at=None).count()) == (reverse("import", args=[boss.league.slug]), 0)
