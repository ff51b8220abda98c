import pytest
from django.http import QueryDict

from leagues.content import edits
from leagues.content.books import keeper_of
from leagues.content.checking import checked
from leagues.content.copying import LEAVE, Copy, origins
from leagues.forms.content import RowForm
from leagues.services import content
from teams.rules.editions import EDITIONS
from teams.services import adjustments
from tests.duels.club import Club
from tests.support.pageforms import form_on, forms_on
from tests.support.world import World, browser_of, found, text
from tests.teams.content.examples import CLUB, catalogue, own, position

OGRE = "rosters.human.positions.ogre"


@pytest.fixture
def world(site):
    return World(["human", "skaven"])


def page(world, route, *args, **query):
    return browser_of(world.boss).get(world.url(route, *args), query)


def submit(world, response, **changes):
    return forms_on(response)[0].send(browser_of(world.boss), changes, follow=True)


def act(world, path, action):
    form = form_on(page(world, "content_withdraw", path), f"content_withdraw {action}")
    return form.send(browser_of(world.boss), follow=True)


def test_any_reader_sees_what_differs_and_no_way_to_change_it(world):
    content.amend(world.boss, CLUB)
    content.amend(world.boss, position("human", "ogre", cost=130_000))
    reader = browser_of(None)
    for args in (("content",), ("content_row", "rosters.human"), ("content_row", OGRE)):
        response = reader.get(world.url(*args))
        assert "Price: 140k → 130k" in text(response)
        assert b"/edit/" not in response.content
    for table, words in (("stars", "Old Giles"), ("inducements", "Cider"), ("skills", "Pitchfork")):
        assert f"{words} The league’s own" in text(reader.get(world.url("content_listing", table)))


def test_what_is_not_there_answers_404(world):
    for args in (("content_row", "rosters"), ("content_row", "prayers.stiletto"), ("content_listing", "positions")):
        assert page(world, *args).status_code == 404
    for shelf in ("positions", "rosters.nobody.positions", "stars.grak.positions", "rosters.human.stars"):
        assert page(world, "content_add", shelf).status_code == 404
    assert page(Club(name="Duels"), "content").status_code == 404


@pytest.mark.parametrize("edition", EDITIONS)
def test_a_form_that_is_sent_back_untouched_changes_nothing(db, edition):
    keeper = keeper_of(found(edition=edition).league)
    sent = {}
    for place, row in keeper.book.rows.items():
        if place[0] != "rosters" or place[1] in ("norse", "chaos_chosen", "orc", "vampire"):
            table, data = keeper.book.table_of(place), QueryDict(mutable=True)
            for field in RowForm(keeper, table, row, row, None):
                if (value := field.value()) is not None and value is not False:
                    data.setlist(field.name, list(map(str, value)) if isinstance(value, list) else [str(value)])
            form = RowForm(keeper, table, row, row, data)
            assert form.is_valid(), (place, form.errors)
            sent[place] = form.values
    assert checked(keeper.book, sent).own == {}


def test_a_position_is_edited_and_goes_back_to_the_books(world):
    submit(world, page(world, "content_edit", OGRE), cost="130", AG="5+", PA="-", skill_7="guard", value_7="x")
    ogre = catalogue(world).rosters["human"].positions["ogre"]
    assert (ogre.cost, list(ogre.stats.values()), ogre.skills[-1]) == (130_000, [5, 5, 5, 0, 10], "guard")
    assert set(own(world).own[tuple(OGRE.split("."))]) == {"cost", "stats", "skills", "skill_values"}
    assert "Characteristics: AG 4+, PA 5+ → AG 5+, PA –" in text(page(world, "content_row", OGRE))
    act(world, OGRE, "revert")
    assert own(world).own == {}


@pytest.mark.parametrize(
    ("path", "changes", "field", "words"),
    [
        (OGRE, {"ST": "9"}, "ST", "from 1 to 8"),
        (OGRE, {"en": "human catcher"}, "en", "already taken"),
        (OGRE, {"secondary": ["strength"]}, "secondary", "both primary and secondary"),
        ("rosters.human.positions.human_lineman", {"journeyman": []}, "journeyman", "must keep a position"),
        ("stars.grak", {"plays_for": []}, "plays_for", "required"),
        ("inducements.bribe", {"discount_cost": ""}, "discount_cost", "both its teams and its price"),
    ],
)
def test_a_bad_value_is_refused_beside_its_field(world, path, changes, field, words):
    errors = submit(world, page(world, "content_edit", path), **changes).context["form"].errors
    assert (list(errors), own(world).own) == ([field], {})
    assert words in errors[field][0]


def test_a_form_opened_earlier_undoes_nothing(world):
    earlier, removal = page(world, "content_edit", OGRE), page(world, "content_withdraw", OGRE)
    content.amend(world.boss, position("human", "ogre", cost=150_000, skills=["block"], skill_values={}))
    assert "since you opened the page" in text(submit(world, earlier, cost="120"))
    submit(world, earlier, max="2")
    assert "since you opened the page" in text(form_on(removal, "content_withdraw ban").send(browser_of(world.boss)))
    ogre = catalogue(world).rosters["human"].positions["ogre"]
    assert (ogre.cost, ogre.most, ogre.skills, ogre.retired) == (150_000, 2, ("block",), False)


def test_each_kind_of_row_is_added_with_a_key_that_nobody_types(world):
    figures = {"MA": 6, "ST": 3, "AG": 3, "PA": 4, "AV": 8, "cost": 50}
    for shelf, typed, key in (
        ("rosters", {"fr": "Chaos-Clash !"}, "chaos_clash_2"),
        ("rosters.human.positions", {"en": "Items", "max": 2, **figures}, "items_2"),
        ("skills", {"en": "Ярость", "category": "general", "effect_fr": "Il crie."}, "own"),
        ("stars", {"name": "Grak’s Aunt", **figures}, "graks_aunt"),
        ("inducements", {"en": "Free Beer", "cost": 0, "max": 1}, "free_beer"),
    ):
        assert "Saved." in text(submit(world, page(world, "content_add", shelf), **typed))
        assert (*shelf.split("."), key) in own(world).own
    assert catalogue(world).skills["own"].effect.en == "Il crie."
    assert len(world.enter("C", "chaos_clash_2").on_books) >= 11


def test_a_pair_is_made_banned_and_parted_from_one_side(world):
    content.amend(world.boss, CLUB)
    submit(world, page(world, "content_edit", "stars.giles"), hired_with="grak")
    act(world, "stars.grak", "ban")
    stars = catalogue(world).stars
    assert (stars["grak"].hired_with, stars["crumbleberry"].hired_with, stars["giles"].retired) == ("giles", "", True)
    act(world, "stars.giles", "allow")
    act(world, "stars.giles", "delete")
    stars = catalogue(world).stars
    assert ("giles" in stars, stars["grak"].hired_with, stars["grak"].retired) == (False, "", False)


def test_the_last_journeymen_cannot_be_banned(world):
    assert "must keep a position" in text(act(world, "rosters.human.positions.human_lineman", "ban"))
    assert own(world).own == {}


@pytest.mark.parametrize(("answer", "skills"), [(None, ("pogo",)), ("+", ("pogo_stick",)), ("-", ())])
def test_the_2020_slann_are_copied_with_a_question_about_the_skill_that_2025_lacks(world, answer, skills):
    asking = page(world, "content_copy", "rosters", of="bb2020.rosters.slann")
    assert "Pogo Stick (Skills)" in text(asking)
    assert "The original has nothing for: Keywords." in text(asking)
    submit(world, asking, **{"for_skills_pogo_stick": answer} if answer else {})
    assert catalogue(world).rosters["slann"].positions["lineman"].skills == (*skills, "very_long_legs")
    assert ("pogo_stick" in catalogue(world).skills) == (answer == "+")


def test_a_stranger_with_no_namesake_must_be_answered(world):
    asking = page(world, "content_copy", "rosters.human.positions", of="crp.rosters.vampire.positions.vampire")
    assert "converted" in text(asking)
    submit(world, asking)
    assert list(catalogue(world).rosters["human"].positions["vampire"].stats.values()) == [6, 4, 2, 3, 9]
    asking = page(world, "content_copy", "stars", of="crp.stars.wilhelm_chaney")
    errors = submit(world, asking, name="Old Wilhelm").context["form"].errors
    assert list(errors) == ["for_plays_for_necromantic"]


@pytest.mark.sweep
@pytest.mark.parametrize("edition", EDITIONS)
def test_every_row_of_every_edition_can_be_copied(db, edition):
    keeper = keeper_of(found(edition=edition).league)
    for origin in origins(keeper).values():
        for place, row in origin.rows.items():
            if len(place) == 2 and (table := keeper.book.table_of(place)).may_copy(row):
                copy, names = Copy(keeper, origin, place), dict.fromkeys(table.naming, "Copy")
                stand_ins = {"category": "general", "plays_for": "any", "choose_one": "sylvanian_spotlight"}
                answers = {
                    one.question: "+"
                    if copy.brought(one) and not one.suggestion
                    else stand_ins.get(one.spec.name, LEAVE)
                    for one in copy.strangers.values()
                }
                at = edits.new_place(keeper.content, place[:1], names)
                assert at in checked(keeper.book, copy.made(at, names, answers)).own


def test_a_league_of_bare_scores_only_names_its_races(db):
    world = World.of_scores(2)
    asking = page(world, "content_add", "rosters")
    assert forms_on(asking)[0].editable == {"en", "fr"}
    assert "Lineman" not in text(submit(world, asking, en="Farmers"))
    assert world.enter("F", "farmers").roster.name.en == "Farmers"
    assert page(world, "content_listing", "stars").status_code == 404


def test_each_withdrawal_says_what_was_done(world):
    content.amend(world.boss, CLUB | position("human", "ogre", cost=130_000))
    for path, action, words in (
        ("stars.grak", "ban", "Grak is banned. Crumbleberry is banned."),
        ("stars.giles", "ban", "Old Giles is retired."),
        ("stars.giles", "allow", "Old Giles is allowed again."),
        ("stars.giles", "delete", "Old Giles is deleted."),
        (OGRE, "revert", "Human · Ogre is back to the book’s version."),
    ):
        assert words in text(act(world, path, action))


def test_the_audit_tells_a_change_field_by_field(world):
    content.amend(world.boss, CLUB)
    content.amend(world.boss, position("human", "ogre", cost=130_000, max=2, stats=[6, 5, 4, 5, 10]))
    act(world, "inducements.cider", "delete")
    said = text(page(world, "audit", source="journal"))
    assert "Position: Human · Ogre Most on a team: 1 → 2 Price: 140k → 130k Characteristics: MA 5 → MA 6" in said
    assert "Own content deleted Inducement: Cider Name in English: Cider" in said
    assert " ; " not in said


def test_banning_the_last_skill_of_a_category_warns_once(world):
    last, *others = catalogue(world).skills_in("passing")
    assert content.amend(world.boss, {"skills": {key: {"retired": True} for key in others}}).warnings == []
    assert "The category “Passing” is left with no skill to learn." in text(act(world, f"skills.{last}", "ban"))
    assert content.amend(world.boss, CLUB).warnings == []


def test_the_copy_of_an_unofficial_roster_is_marked_so(world):
    copied = submit(world, page(world, "content_copy", "rosters", of="bb2020.rosters.slann"))
    assert "Unofficial" in text(copied)


def test_the_builder_gives_the_cap_on_big_guys_only_if_there_is_one(world):
    content.amend(world.boss, position("human", "ogre", big_guy=True))
    assert "Big Guys:" not in text(page(world, "build_team", race="human"))
    content.amend(world.boss, {"rosters": {"human": {"max_big_guys": 1}}})
    assert "Big Guys: 1 at most." in text(page(world, "build_team", race="human"))


def test_the_audit_names_a_barred_race_as_the_league_does(world):
    content.amend(world.boss, {"rosters": {"amazon": {"en": "Jaguars"}}})
    adjustments.save_house_rules(world.boss, barred_races=["amazon"])
    told = text(page(world, "audit", source="journal")).partition("Races not allowed")[2]
    assert told.partition("→")[2].split()[0] == "Jaguars"


def test_an_error_under_the_row_of_characteristics_names_its_own(world):
    refused = submit(world, page(world, "content_edit", OGRE), ST="9")
    assert "ST · Give a whole number from 1 to 8." in text(refused)


def test_stars_and_mercenaries_say_how_they_are_priced(db):
    listing = text(page(World(["human", "skaven"], edition="bb2020"), "content_listing", "inducements"))
    assert "Star Player At the star’s price · 0–2" in listing
    assert "Mercenary The position’s price +30k · no cap" in listing
