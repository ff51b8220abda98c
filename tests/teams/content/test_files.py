import json
import re

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from accounts.models import User
from exchange.backups.backup import back_up, read_lines
from leagues.access import Actor
from leagues.content import files
from leagues.content.books import BadContent
from leagues.models import ContentChange
from leagues.services import content
from leagues.services.audit import verify_league
from leagues.services.leagues import delete_league
from rig.servers import ROOT
from teams.content.books import book_of
from teams.rules.editions import EDITIONS
from tests.support.pageforms import form_on
from tests.support.world import World, browser_of, program_of, text
from tests.teams.content.examples import CLUB, catalogue, own, position

MANUAL = (ROOT / "docs/own-content.md").read_text("utf-8")
SLANN = re.search(r"```toml\n(.*?)```", MANUAL, re.DOTALL)[1]
HEAD = 'format = 1\nedition = "bb2025"\n'


@pytest.fixture
def world(site):
    return World(["human", "skaven"])


def send(world, data, mode="add"):
    upload = SimpleUploadedFile("ours.toml", data.encode() if isinstance(data, str) else data)
    return browser_of(world.boss).post(world.url("content_import"), {"file": upload, "mode": mode})


def apply(world, preview):
    return form_on(preview, "content_import").send(browser_of(world.boss), follow=True)


def put(world, data, who=None, query=""):
    return program_of(who or world.boss).put(world.url("api:content") + query, data, "application/toml")


def test_the_manuals_slann_are_previewed_brought_in_and_played(world):
    preview = send(world, SLANN)
    assert "Slann · Kroxigor Position Added" in text(preview)
    assert "Human · Ogre Position Changed Price: 140k → 130k" in text(preview)
    assert not ContentChange.objects.exists()
    apply(world, preview)
    world.enter("S", "slann")
    world.draw("Two")
    world.match("SA").scores("S1", "S1").play()
    world.learn("S1", "guard")
    assert {"pogo", "very_long_legs"} <= world.player("S11").skill_keys
    assert (world.player("S1").learnt, verify_league(world.league)) == (["guard"], [])
    assert catalogue(world).stars["morg_n_thorg"].retired


def test_the_manual_names_every_field():
    for edition in EDITIONS:
        for table in book_of(edition).tables.values():
            assert [name for name in table.fields if f"`{name}`" not in MANUAL] == []


@pytest.mark.database
def test_out_and_in_again_gives_the_same_catalogue(world):
    content.amend(world.boss, CLUB)
    cleared = {"apothecary": "any", "discount": {}, "fr": "Toubib"}
    content.amend(world.boss, {"inducements": {"wandering_apothecary": cleared, "bribe": {"discount": {}}}})
    world.rules(barred_races=["orc"])
    out = browser_of(None).get(world.url("content_file")).content
    other = World(["human"] * 2, name="Another club")
    apply(other, send(other, out, "replace"))
    assert own(other).tables == own(world).tables
    assert list(catalogue(other).rosters["farmers"].positions) == ["peasant", "knight"]
    assert catalogue(other).inducements["wandering_apothecary"].apothecary is None
    assert "changes nothing" in text(send(world, out, "replace"))


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "cp1252"])
@pytest.mark.parametrize("line_end", ["\r\n", "\r"])
def test_a_file_is_read_as_people_save_it(encoding, line_end):
    book = book_of("bb2025")
    rows = files.read(book, SLANN.replace("\n", line_end).encode(encoding))
    assert rows == files.read(book, SLANN.encode())
    assert rows["inducements", "pond_water"]["fr"] == "Eau de l’étang"


@pytest.mark.parametrize(
    ("data", "words"),
    [
        (b"Team,Race\nA,Orc\n", "line 1"),
        ("format = 1\nedition =\xa0'bb2025'".encode(), "(at line 2, column 10) · edition =?'bb2025'"),
        (b"", "format = 1"),
        (b'format = 2\nedition = "bb2025"', "newer release"),
        (b'format = 1\nedition = "crp"', "the file says “crp”"),
        (b"\x89PNG\r\n\x1a\n\0\0\0\xd8\0", "not a text file"),
        (b"a = " + b"[\n" * 50_000, "cannot be read as TOML"),
        (b"a." * 5000 + b"a = 1", "Line 1 has more than"),
        (b"#\n" * 130_000, "250 kB"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_what_is_no_such_file_is_refused_with_its_cause(data, words):
    with pytest.raises(BadContent) as raised:
        files.read(book_of("bb2025"), data)
    assert words in raised.value.faults[0].message


def test_an_error_names_its_row_and_field_and_nothing_is_applied(world):
    said = text(send(world, SLANN.replace("cost = 80000", "cost = 80")))
    assert "rosters.slann.positions.catcher.cost Give gold pieces in whole thousands" in said
    assert not ContentChange.objects.exists()


def test_adding_keeps_the_leagues_rows_and_replacing_spares_those_in_use(world):
    content.amend(world.boss, CLUB)
    apply(world, send(world, HEAD + "[rosters.farmers.positions.knight]\nen = 'Squire'\n" + SQUIRE))
    assert catalogue(world).rosters["farmers"].positions["knight"].name.fr == "Squire"
    assert "giles" in catalogue(world).stars
    world.enter("F", "farmers")
    assert "rosters.farmers This is in use (Team F)" in text(send(world, HEAD, "replace"))


SQUIRE = "max = 2\ncost = 50000\nstats = [6, 3, 3, 4, 8]\n"


def test_a_preview_that_has_been_overtaken_is_not_applied(world):
    preview = send(world, SLANN)
    content.amend(world.boss, CLUB)
    assert "has changed since this preview" in text(apply(world, preview))
    assert "slann" not in catalogue(world).rosters


def test_the_api_takes_and_gives_the_file_and_lists_what_is_offered(world):
    assert put(world, SLANN, world.coaches["A"]).status_code == 403
    changes = put(world, SLANN, query="?preview=true").json()["changes"]
    assert {"row": "rosters.human.positions.ogre", "old": {"cost": 140_000}, "new": {"cost": 130_000}} in changes
    assert not ContentChange.objects.exists()
    assert put(world, SLANN).json()["changes"] == changes
    reader = program_of(None)
    assert put(world, reader.get(world.url("api:content")).content).json() == {"changes": [], "warnings": []}
    tables = reader.get(world.url("api:catalogue")).json()["tables"]
    assert (tables["rosters"]["slann"]["positions"]["catcher"]["fr"], "block" in tables["skills"]) == ("Receveur", True)
    assert "morg_n_thorg" not in tables["stars"]
    refused = put(world, SLANN.replace('"pogo"', '"pogo_stick"', 1))
    assert (refused.status_code, refused.json()["errors"][0]["field"]) == (
        422,
        "rosters.slann.positions.lineman.skills",
    )


@pytest.mark.commits
def test_backups_and_the_leagues_json_carry_the_content_and_deleting_the_league_deletes_it(world, tmp_path):
    content.amend(world.boss, position("human", "ogre", en="Hill Giant"))
    archive = json.loads(browser_of(world.boss).get(world.url("league_archive")).getvalue())
    back_up(tmp_path / "backup")
    stored = json.dumps(ContentChange.objects.get().row)
    assert stored in json.dumps(archive)
    assert stored in json.dumps(list(read_lines(tmp_path / "backup")))
    delete_league(Actor(world.league, User.objects.create(username="admin", is_superuser=True), None), "Test League")
    assert not ContentChange.objects.exists()


def test_a_single_key_stands_for_a_list_and_characteristics_are_read_as_printed(world):
    put(world, SLANN.replace('only_for = ["slann"]', 'only_for = "slann"\ndiscount = { for = "orc", cost = 10000 }'))
    content.amend(world.boss, {"rosters": {"slann": {"choose_one": ["badlands_brawl", ["chaos_clash"]]}}})
    rows = own(world).own
    star, water = rows["stars", "old_croaker"], rows["inducements", "pond_water"]
    assert (star["plays_for"], star["stats"]) == (["any"], [6, 3, 2, 0, 9])
    assert (water["only_for"], water["discount"]["for"]) == (["slann"], ["orc"])
    assert rows["rosters", "slann"]["choose_one"] == [["badlands_brawl"], ["chaos_clash"]]


@pytest.mark.parametrize(
    ("right", "wrong", "words"),
    [
        ('"pogo"', '"Pogo"', "“Pogo” is unknown here. Write its key: “pogo”."),
        ('"dodge"', '"Esquive"', "Write its key: “dodge”."),
        ('"any"', '"Any team"', "Write its key: “any”."),
        ("stars.morg_n_thorg", "stars.\"Morg 'n' Thorg\"", "Write its key: “morg_n_thorg”."),
        ("stars.morg_n_thorg", "stars.morgnthorg", "Write its key: “morg_n_thorg”."),
        ('"2+"', '"-"', "AG · Give a whole number from 1 to 6."),
        ('"2+"', '"2++"', "AG · Give a whole number from 1 to 6."),
    ],
)
def test_a_slip_is_told_how_to_mend_it(world, right, wrong, words):
    assert words in text(send(world, SLANN.replace(right, wrong)))
