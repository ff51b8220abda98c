"""The readers, through what `import --check` prints."""

import io
import json
from datetime import date, time

import openpyxl
import pytest
from django.core.management import CommandError, call_command
from hypothesis import given, settings
from hypothesis import strategies as st

from exchange.importers.checking import check
from exchange.parsers import cells
from exchange.parsers.parsed_file import Unreadable
from tests.exchange.files import DATA, ods, sample, xlsx, zipped

CLEAN = "Date,Home,Away,Home TD,Away TD\n2026-03-14,Les Écorcheurs,Cœurs d’Or,2,1\n"
FRENCH = "Ligue – saison 3;;;\r\n;;;\r\nSCORE;équipe extérieur;Équipe à domicile;Date\r\n\r\n"
FRENCH += "2-1;Cœurs d’Or ;Les Écorcheurs;14/03/26\r\n"


def read(content, **options):
    return check(content.encode() if isinstance(content, str) else content, "file", **options)


def why(content):
    with pytest.raises(Unreadable) as refusal:
        read(content)
    return str(refusal.value)


def test_a_clean_sheet_of_results():
    (result,) = read(CLEAN)["results"]
    assert list(result.values())[:5] == ["Les Écorcheurs", "Cœurs d’Or", 2, 1, "2026-03-14"]


@pytest.mark.parametrize(
    "content",
    [
        *(FRENCH.encode(encoding) for encoding in ("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "cp1252")),
        FRENCH.replace(";", "\t").replace("\r\n", "\r"),
        "sep=;\n" + FRENCH,
        "| Team 1 | TD | TD | Team 2 | Played on |\n|---|---|---|---|---|\n"
        "| Les Écorcheurs | 2 | 1 | Cœurs d’Or | 14 mars 2026 |",
        'homeTeam, awayTeam, Result, Day\n"Les Écorcheurs", "Cœurs d’Or", "2 : 1", "Saturday, March 14th, 2026"\n',
        xlsx(
            Notes=[["Bring dice"]],
            S=[
                [],
                [None, "Date", "Dom.", "Ext.", "Score"],
                [None, date(2026, 3, 14), "Les Écorcheurs", "Cœurs d’Or", time(2, 1)],
            ],
        ),
        ods([row.split(",") for row in CLEAN.splitlines()]),
    ],
    ids=range(11),
)
def test_a_sheet_as_people_save_it_reads_like_the_clean_one(content):
    assert read(content)["results"] == read(CLEAN)["results"]


@pytest.mark.parametrize(
    ("written", "gold"),
    [
        *(
            (written, 50_000)
            for written in ("50k", "50 K", "50 000", "50\u202f000 po", "50,000", "50.000", "50", 50000.0)
        ),
        *(
            (written, 1_080_000)
            for written in ("1 080 000,00", "1,080,000.00", "1.08M", "1,08E+06", "1,080k", "1’080’000")
        ),
        *((written, -20_000) for written in ("-20k", "−20 000", "(20,000)", "'-20000")),
        ("-", None),
    ],
)
def test_gold(written, gold):
    assert cells.gold(written) == gold


@pytest.mark.parametrize("written", ["lots", "50,00,0", "1e9", "9" * 30, "٥", "12.3456"])
def test_what_is_not_gold(written):
    with pytest.raises(Unreadable, match="not a whole number"):
        cells.gold(written)


@pytest.mark.parametrize(
    "written",
    [
        "14.03.2026",
        "3/14/2026",
        "14-Mar-26",
        "sam. 14 mars 2026 à 20h30",
        "2026/03/14",
        "20260314",
        "46095",
        "2026-03-14T20:30:00",
    ],
)
def test_dates(written):
    assert read(f"Home;Away;Score;Date\nA;B;1-0;{written}\n")["results"][0]["date"] == "2026-03-14"


def test_a_date_that_reads_either_way_is_settled_by_another_or_asked_about():
    sheet = "Home,Away,Score,Date\nA,B,1-0,03/04/2026\n"
    assert "Which date is “03/04/2026” (row 2)? --dates day-first (3 April 2026)" in why(sheet)
    assert read(sheet, order="month-first")["results"][0]["date"] == "2026-03-04"
    assert read(sheet + "B,A,0-0,13/04/2026\n")["results"][0]["date"] == "2026-04-03"
    assert "has the month first, but “13/04/2026” (row 3)" in why(sheet + "B,A,0-0,13/04/2026\nA,C,0-0,04/13/2026\n")


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (CLEAN.replace(",2,", ",two,"), "Row 2, column D (Home TD): “two” is not a whole number from 0 to 99."),
        (CLEAN.replace(",2,", ",,"), "Row 2, column D (Home TD): The other side has a score"),
        (CLEAN.replace("03-14", "02-30"), "Row 2, column A (Date): “2026-02-30” is not a date"),
        (CLEAN.replace("2026-03-14", "14 mars"), "“14 mars” is not a date"),
        (CLEAN.replace("Cœurs d’Or", "les écorcheurs"), "Row 2, column C (Away): A team cannot play itself."),
        (CLEAN.replace("Cœurs d’Or", "x" * 61), "at most 60 characters"),
        (CLEAN.replace("Cœurs", '"Cœurs') + CLEAN, "Row 2: A quotation mark is left open."),
        ("Team,Race,Treasury\nA,Orc,50,000\n", "Row 2: It has more values than headings."),
        ("Team,Race\nA,Orc\na,Dwarf\n", "Row 3, column B (Race): An earlier row gives a “Orc” here."),
        (
            xlsx(S=[["Home", "Away", "Score"], ["A", "B", date(2026, 1, 2)]]),
            "S, row 2, column C (Score): The spreadsheet",
        ),
        ("Name,Race\nA,Orc\n", "What does the file hold?"),
        ("Home,Away\n", "nothing to import"),
        (b"", "nothing to import"),
        (b"%PDF-1.4\n\x00\x01\xff", "This is not a spreadsheet"),
        ("<team><name>A</nam>", "broken at line 1, column 16"),
        ('{"players": [', "broken at line 1"),
        (sample("naflm.xml").replace(b"<spp>7", b"<spp>x"), "Player 2, spp: “x” is not a whole number"),
        (sample("battlescribe.ros").replace(b"Blood Bowl", b"Other"), "is for “Other”"),
        (xlsx(S=[["Home"]])[:-40], "damaged"),
        (b" " * (5 * 1024 * 1024 + 1), "larger than 5 MB"),
        (zipped(**{"a.ros": b" " * (20 * 1024 * 1024 + 1)}), "larger than 20 MB"),
        ("Home,Away\n" + "A,B\n" * 20_001, "more than 20,000 rows"),
        ("Home,Away" + ",x" * 100 + "\n", "more than 100 columns"),
        ('<!DOCTYPE team [<!ENTITY a "b">]><team><name>&a;</name></team>', "declares XML entities"),
        (zipped(**{"content.xml": '<!DOCTYPE a [<!ENTITY a "b">]>'}), "declares XML entities"),
        (ods([["x"]], repeated=1_000_000), "too many cells"),
    ],
    ids=range(26),
)
def test_a_refusal_names_its_place_and_cause(content, cause):
    assert cause in why(content)


def test_a_workbook_with_one_cell_in_its_far_corner_cannot_use_up_the_memory():
    book = openpyxl.Workbook()
    book.active["A1"] = book.active["XFD1048576"] = "x"
    book.save(content := io.BytesIO())
    assert "too many cells" in why(content.getvalue())


def test_twenty_thousand_rows_are_read():
    assert len(read("Home,Away\n" + "A,B\n" * 20_000)["fixtures"]) == 20_000


def test_a_column_or_a_row_that_is_left_out_is_told():
    found = read("Home,Away,Weather\nRound 2\nA,B,Rain\nTotal,,\n")
    assert found["fixtures"][0]["round"] == 2
    assert found["warnings"] == ["Column C (Weather) is left out.", "Row 4: “Total” stands alone, and is left out."]


def test_a_row_of_totals_is_no_team_but_a_team_can_be_named_total():
    found = read("Team,Race,Treasury\nTotal,Orc,50k\nB,Orc,10k\nTOTAL :,,60k\n```\n")
    assert ([team["name"] for team in found["teams"]], len(found["warnings"])) == (["Total", "B"], 1)


def test_a_formula_that_has_failed_is_told():
    found = read(xlsx(S=[["Team", "Race", "Treasury"], ["A", "Orc", "#REF!"]]))
    assert found["warnings"] == ["Cell C2 shows an error, and is read as empty."]


def summary(team):
    players = [(player["name"], player["position"], player["skills"], player["xp"]) for player in team["players"]]
    return team["name"], team["race"], team["rerolls"], team["treasury"], players


@pytest.mark.parametrize("wrap", [lambda content: content, lambda content: zipped(**{"team.ros": content})])
def test_battlescribe(wrap):
    runners = [(None, "Beastman Runner Lineman", [], 0)] * 2
    expected = ("Grum's Herd", "Chaos Chosen", 2, None, [("Horns", "Chosen Blocker", ["Guard"], 9), *runners])
    assert summary(read(wrap(sample("battlescribe.ros")))["teams"][0]) == expected


def test_fumbbl_gives_the_race_by_its_positions_and_old_injuries_are_history():
    (team,) = read(sample("fumbbl.xml"))["teams"]
    assert summary(team)[:4] == ("Night Herons", "Dark Elf", 3, 30_000)
    hurt = [
        (player["skills"], player["changes"], player["niggling"], player["misses_next_game"])
        for player in team["players"]
    ]
    assert hurt == [(["Sidestep"], ["+AG", "-MA"], 0, False), ([], [], 1, True)]


def test_fumbbls_json_leaves_out_the_fired_and_warns_of_a_debt():
    found = read(sample("fumbbl.json"))
    assert summary(found["teams"][0]) == (
        "Debtors",
        "Human",
        3,
        -50_000,
        [("Seven", "Catcher", ["Block", "Sprint"], 20)],
    )
    assert found["warnings"] == ["Debtors: Its treasury is below zero."]


def test_naflm_in_french_with_a_misspelt_skill():
    found = read(sample("naflm.xml"))
    assert found["teams"][0]["players"][0]["skills"] == ["Catch", "Dodge", "Diving Tackle"]
    assert found["warnings"] == ["“Tacle Pongeant” is read as “Diving Tackle”."]


def test_the_command_prints_json_and_needs_no_database():
    call_command("import", DATA / "referees.csv", "--check", stdout=(printed := io.StringIO()))
    assert [referee["xp"] for referee in json.loads(printed.getvalue())["referees"]] == [17, 3]
    with pytest.raises(CommandError, match="Cannot read"):
        call_command("import", DATA / "missing.csv", "--check")


def gives_a_result_or_a_cause(content):
    try:
        return bool(json.dumps(read(content)).encode())
    except Unreadable as refusal:
        return bool(str(refusal).encode())


@given(st.binary(max_size=200))
def test_any_bytes(content):
    assert gives_a_result_or_a_cause(content)


SPLICES = st.one_of(
    st.binary(max_size=4),
    st.sampled_from(
        [b"", b",", b'"', b"\n", b"-", b"9" * 20, b"null", b"[]", b"{}", b"\\ud800", b"<a/>", b"1e999", b"/"]
    ),
)


@pytest.mark.parametrize("name", sorted(path.name for path in DATA.iterdir()))
@settings(max_examples=60)
@given(edits=st.lists(st.tuples(st.floats(0, 1), st.integers(0, 12), SPLICES), min_size=1, max_size=3))
def test_any_damage_to_a_good_file(name, edits):
    content = sample(name)
    for where, length, splice in edits:
        start = int(where * len(content))
        content = content[:start] + splice + content[start + length :]
    assert gives_a_result_or_a_cause(content)


@settings(max_examples=25)
@given(where=st.floats(0, 1), splice=st.binary(min_size=1, max_size=8))
def test_any_damage_to_an_archive(where, splice):
    for content in (
        ods([row.split(",") for row in CLEAN.splitlines()]),
        zipped(**{"a.ros": sample("battlescribe.ros")}),
    ):
        start = 4 + int(where * (len(content) - 4))
        assert gives_a_result_or_a_cause(content[:start] + splice + content[start + len(splice) :])
