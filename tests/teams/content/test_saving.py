import pytest
from django.core.exceptions import PermissionDenied

from leagues.content.checking import checked
from leagues.rules.content import by_place
from leagues.services import content
from teams.content.books import book_of
from teams.rules.editions import EDITIONS
from tests.support.pageforms import forms_on
from tests.support.world import World, browser_of, fresh, text
from tests.teams.content.examples import CIDER, CLUB, FARMERS, GILES, PEASANT, catalogue, own, position, refusal


@pytest.fixture
def world(db):
    return World()


@pytest.mark.database
def test_a_save_reaches_the_league_and_its_teams_and_keeps_the_order_of_positions(world):
    content.amend(world.boss, CLUB)
    assert world.team("A").content_version == fresh(world.league).content_version != ""
    farmers = world.enter("E", "farmers")
    assert list(farmers.roster.positions) == ["peasant", "knight"]
    assert (farmers.roster.name.fr, len(farmers.on_books) >= 11) == ("Farmers", True)
    assert world.team("A").catalogue.stars["giles"].cost == 60_000


def test_only_what_differs_is_kept_and_saving_it_again_makes_no_version(world):
    content.amend(world.boss, position("human", "human_lineman", cost=60_000, max=16))
    version, rows = world.league.content_version, world.league.journal.count()
    assert own(world).own == {("rosters", "human", "positions", "human_lineman"): {"cost": 60_000}}
    assert not content.amend(world.boss, position("human", "human_lineman", cost=60_000)).changes
    assert (world.league.content_version, world.league.journal.count()) == (version, rows)


def test_a_league_and_its_teams_share_one_catalogue(world):
    content.amend(world.boss, CLUB)
    assert world.team("A").catalogue is catalogue(world)


def test_only_a_commissioner_saves(world):
    with pytest.raises(PermissionDenied):
        content.amend(world.coaches["A"], CLUB)


def test_the_audit_gives_old_and_new_values(world):
    content.amend(world.boss, CLUB)
    content.amend(world.boss, position("farmers", "knight", cost=100_000, skills=["pitchfork"]))
    said = text(browser_of(world.boss).get(world.url("audit"), {"page": 2}))
    assert "Position: Farmers · Knight Price: 90k → 100k Skills: Block → Pitchfork" in said


@pytest.mark.parametrize("edition", EDITIONS)
def test_a_copy_of_every_row_of_the_book_would_be_accepted(edition):
    book = book_of(edition)
    for place, row in book.rows.items():
        table = book.table_of(place)
        if len(place) == 2 and table.may_copy(row):
            copy = book.printed[place[0]][place[1]] | dict.fromkeys(table.naming, "Copy")
            copy.pop("hired_with", None)
            assert (place[0], "copy") in checked(book, by_place({place[0]: {"copy": copy}})).own


def star(**fields):
    return {"stars": {"giles": GILES | fields}}


def farmers(**fields):
    return {"rosters": {"farmers": FARMERS | fields}}


def inducement(key, **fields):
    return {"inducements": {key: fields}}


LINEMAN = "rosters.human.positions.human_lineman"
BAD = [
    ({"prayers": {}}, "prayers", "no such table"),
    ({"stars": {"giles": 3}}, "stars", "table of rows"),
    ({"stars": {"Old Giles": GILES}}, "stars.Old Giles", "small letters"),
    ({"skills": {"MA": {"en": "Ma", "category": "general"}}}, "skills.MA", "small letters"),
    ({"rosters": {"chaos_clash": FARMERS}}, "rosters.chaos_clash", "means something else"),
    (position("human", "items", **PEASANT), "rosters.human.positions.items", "means something else"),
    (position("humans", "lineman", cost=0), "rosters.humans.en", "nothing under this key"),
    (position("human", "human_lineman", price=0), f"{LINEMAN}.price", "no such field"),
    (position("human", "human_lineman", cost=50), f"{LINEMAN}.cost", "whole thousands"),
    (position("human", "human_lineman", max=True), f"{LINEMAN}.max", "from 1 to 32"),
    (
        position("human", "human_lineman", max=1, cost=0) | farmers(positions={}),
        "rosters.farmers.positions",
        "journeymen",
    ),
    (position("human", "human_lineman", stats=[6, 3, 3, 9]), f"{LINEMAN}.stats", "MA, ST, AG, PA, AV"),
    (position("human", "human_lineman", stats=[6, 3, 3, 4, 12]), f"{LINEMAN}.stats", "from 3 to 11"),
    (position("human", "human_lineman", skills=["blok"]), f"{LINEMAN}.skills", "“blok” is unknown"),
    (position("human", "human_lineman", skills=["block", "block"]), f"{LINEMAN}.skills", "twice"),
    (position("human", "human_lineman", skill_values={"loner": "4+"}), f"{LINEMAN}.skill_values", "does not have"),
    (position("human", "human_lineman", primary=["trait"]), f"{LINEMAN}.primary", "unknown"),
    (position("human", "human_lineman", secondary=["general"]), f"{LINEMAN}.secondary", "both primary"),
    (position("human", "human_lineman", keywords=["turnip"]), f"{LINEMAN}.keywords", "unknown"),
    (position("human", "human_lineman", retired=True), "rosters.human.positions", "journeymen"),
    (farmers(positions={"few": PEASANT | {"max": 10, "journeyman": True}}), "rosters.farmers.positions", "field 11"),
    (farmers(en="HUMAN"), "rosters.farmers.en", "already taken"),
    (farmers(en="A\u202eB"), "rosters.farmers.en", "invisible"),
    (farmers(en=""), "rosters.farmers.en", "Give a name"),
    (farmers(choose_one=[["chaos_clash"]]), "rosters.farmers.choose_one", "two options"),
    (farmers(choose_one=[["chaos_clash"], ["old_world_classic"]]), "rosters.farmers.choose_one", "always has"),
    *(
        (farmers(choose_one=[["chaos_clash"], [rule]]), "rosters.farmers.choose_one", "holds for a whole roster")
        for rule in ("low_cost_linemen", "team_captain", "masters_of_undeath")
    ),
    (star(plays_for=[]), "stars.giles.plays_for", "required"),
    (star(plays_for=["farmers"]), "stars.giles.plays_for", "unknown"),
    (star(hired_with="giles"), "stars.giles.hired_with", "itself"),
    (star(hired_with="griff_oberwald"), "stars.giles.hired_with", "name each other"),
    ({"stars": {"grak": {"retired": True}}}, "stars.grak.retired", "together"),
    (inducement("cider", **CIDER, does="star"), "inducements.cider.does", "unknown"),
    (inducement("mercenary", does="bribe"), "inducements.mercenary.does", "cannot be set"),
    (inducement("prayer_to_nuffle", max=17), "inducements.prayer_to_nuffle.max", "16 at most"),
    (inducement("bribe", discount={"for": ["human"]}), "inducements.bribe.discount", "both its teams"),
    ({"inducements": {f"k{n}": CIDER for n in range(61)}}, "inducements", "60 here at most"),
]


def test_bad_content_is_refused_by_row_and_field_and_nothing_is_stored(world):
    for tables, path, words in BAD:
        assert words in refusal(world, tables).get(path, ""), (tables, refusal(world, tables))
    assert not world.league.content_changes.exists()


def test_a_change_that_leaves_a_team_past_a_limit_or_no_team_affordable_says_so(world):
    saved = content.amend(world.boss, position("skaven", "gutter_runner", max=1))
    assert saved.warnings == ["Team B is then past a limit, and keeps what it has. Gutter Runner: 1 at most."]
    dear = farmers(positions={"lord": PEASANT | {"cost": 100_000, "journeyman": True}})
    assert "the cheapest costs 1,100k" in content.amend(world.boss, dear).warnings[0]


def test_races_allowed_and_a_rosters_ban_are_one_switch(world):
    world.rules(barred_races=["orc"])
    assert own(world).rows["rosters", "orc"]["retired"]
    content.amend(world.boss, {"rosters": {"orc": {"retired": False}, "ogre": {"retired": True}}})
    assert fresh(world.league).house_rules.barred_races == ["ogre"]
    client = browser_of(world.boss)
    form = forms_on(client.get(world.url("house_rules")))[-1]
    assert ("orc" in form.values["races"], "ogre" in form.values["races"]) == (True, False)
    form.send(client, {"races": ["ogre", "human"]})
    assert set(fresh(world.league).house_rules.races) == {"ogre", "human"}
    assert not catalogue(world).rosters["ogre"].retired
