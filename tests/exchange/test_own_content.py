"""An import reads a file by the league's own catalogue."""

import csv
import io

import pytest

from exchange.exports.blanks import examples, template
from leagues.services.audit import verify_league
from leagues.services.content import amend
from teams.models import Team
from teams.services.adjustments import adjust_player
from teams.services.affiliations import choose
from teams.services.rosters import enter_team
from tests.exchange.files import attempt, bring
from tests.exchange.test_exporting import rows, sheet
from tests.support.world import found

SKILL = {
    "en": "Sticky Tongue",
    "fr": "Langue Collante",
    "category": "general",
    "effect": {"en": "Grabs.", "fr": "Colle."},
}
WADER = {
    "en": "Marsh Wader",
    "fr": "Barboteur",
    "max": 16,
    "cost": 60_000,
    "stats": [6, 3, 3, 4, 9],
    "journeyman": True,
}
LEAPER = {
    "en": "Reed Leaper",
    "fr": "Sauteur",
    "max": 2,
    "cost": 90_000,
    "stats": [7, 2, 2, 4, 8],
    "skills": ["tongue"],
}
LEARNS = {"primary": ["general"], "secondary": ["agility"]}
FROGS = {
    "skills": {"tongue": SKILL},
    "rosters": {
        "frogs": {
            "en": "Marsh Frogs",
            "fr": "Grenouilles",
            "reroll_cost": 50_000,
            "apothecary": True,
            "choose_one": [["woodland_league"], ["chaos_clash", "favoured_of_nurgle"]],
            "positions": {"wader": WADER | LEARNS, "leaper": LEAPER | LEARNS},
        }
    },
}


def club(content, name="Test League", **settings):
    boss = found(name, **settings)
    if content:
        amend(boss, content)
    return boss


def squad(name):
    return [
        (player.position_key, player.learnt, player.changes, player.value)
        for player in Team.objects.get(name=name).on_books
    ]


def test_a_home_made_roster_goes_by_its_names_or_is_guessed_from_its_positions(site):
    boss = club(FROGS)
    bring(
        boss, "Team,Race,God,Position,Skills\nPond,grenouilles,Nurgle,Wader,langue collante\n,,,Sauteur,Sticky Tongue\n"
    )
    run = bring(boss, "Team,Position\nBog,Marsh Wader\n,Reed Leaper\n")
    assert squad("Pond") == [("wader", ["tongue"], [], 80_000), ("leaper", [], [], 90_000)]
    assert [(team.race, team.affiliation) for team in Team.objects.order_by("pk")] == [
        ("frogs", "chaos_clash"),
        ("frogs", ""),
    ]
    assert list(run.review.warnings) == ["Bog: The file gives no treasury, so it starts at 0."]
    assert [
        question.prompt for question in attempt(club({}, "Other"), "Team,Race\nPond,Marsh Frogs\n").review.unanswered
    ] == ["Which race is “Marsh Frogs”?"]


@pytest.mark.parametrize("language", ["en", "fr"])
def test_a_home_made_team_exported_then_imported_exports_the_same(site, language):
    boss, other = club(FROGS), club(FROGS, "Other")
    team = enter_team(boss, "Pond", "frogs", boss.member, affiliation="favoured_of_nurgle")
    adjust_player(
        boss, team.players.get(number=11), {"learnt": ["tongue"], "advances": 1, "added_value": 20_000}, "Won."
    )
    for key in ("teams", "players"):
        bring(other, sheet(boss, key, language))
    for key in ("teams", "players"):
        assert rows(sheet(other, key)) == rows(sheet(boss, key))
    assert rows(sheet(other, "teams"))[1][-1] == "Chaos Clash and Favoured of Nurgle"
    assert bring(other, sheet(boss, "teams", language)).added == 0
    assert not verify_league(other.league)


def test_what_is_renamed_goes_by_both_names_unless_something_new_has_taken_the_old_one(site):
    blitzer = {"en": "Knight", "fr": "Chevalier", "cost": 95_000}
    renamed = {"en": "Empire 100%", "fr": "Empire 100%", "positions": {"human_blitzer": blitzer}}
    boss = club({"rosters": {"human": renamed}, "skills": {"guard": {"en": "Shield", "fr": "Bouclier"}}})
    bring(boss, "Team,Race,Position,Skills\nNew,Empire 100%,Knight,Shield\nOld,Human,Blitzer,Guard\n")
    assert squad("New") == squad("Old") == [("human_blitzer", ["guard"], [], 125_000)]
    [asked] = attempt(boss, "Team,Race,Position\nOdd,Human,Juggler\n").review.unanswered
    assert asked.prompt == "Which position is “Juggler”? (Empire 100%)"
    amend(boss, FROGS | {"rosters": {"frogs": FROGS["rosters"]["frogs"] | {"en": "Human"}}})
    bring(boss, "Team,Race\nTaken,Human\n")
    assert Team.objects.get(name="Taken").race == "frogs"


def test_a_team_keeps_what_is_retired_but_no_new_team_takes_a_retired_roster(site):
    boss, retired = club({}), {"retired": True}
    bring(boss, "Team,Race\nOld,Human\n")
    amend(boss, {"rosters": {"human": retired | {"positions": {"ogre": retired}}}, "skills": {"guard": retired}})
    run = bring(boss, "Team,Race,Treasury,Position,Skills\nOld,Human,0,Ogre,Guard\n")
    assert squad("Old") == [("ogre", ["guard"], [], 170_000)]
    assert list(run.review.warnings) == ["Old: It keeps what the league no longer offers: Human, Ogre and Guard."]
    refused = attempt(boss, "Team,Race\nLate,Human\n")
    assert list(refused.review.problems) == ["Late: This race is not allowed in this league."]


def test_another_programs_printed_figures_are_neither_injuries_nor_discounts(site):
    printed = club({}, "Printed", edition="bb2020")
    bring(printed, "battlescribe.ros", name="team.ros")
    team = Team.objects.get(league=printed.league)
    theirs = next(player for player in team.on_books if player.position.skills)
    position = theirs.position
    ma, *others = position.stats.values()
    changed = {"cost": position.cost + 15_000, "stats": [ma + 1, *others], "skills": []}
    boss = club({"rosters": {team.race: {"positions": {position.key: changed}}}}, edition="bb2020")
    bring(boss, "battlescribe.ros", name="team.ros")
    ours = Team.objects.get(league=boss.league).players.get(number=theirs.number)
    assert (ours.learnt, ours.changes, ours.value) == (theirs.learnt, theirs.changes, theirs.value + 15_000)


def test_a_league_or_god_is_asked_about_if_unknown_and_never_replaces_the_teams_own(site):
    boss = club({})
    content = "Team,Race,League or god\nWolves,Norse,Odin\nBears,Norse,\nMen,Human,Sigmar\n"
    run = bring(boss, content, ("“Odin”", "Old World"))
    assert list(run.review.warnings) == ["Men: Its roster has no league or god to pick, so “Sigmar” is left out."]
    choose(boss, Team.objects.get(name="Bears"), "chaos_clash")
    bring(boss, "Team,League or god,Treasury,Position\nBears,Old World Classic,70k,Valkyrie\n")
    assert list(Team.objects.order_by("pk").values_list("affiliation", "treasury")) == [
        ("old_world_classic", 1_000_000),
        ("chaos_clash", 70_000),
        ("", 1_000_000),
    ]


def test_the_blank_sheets_use_what_the_league_offers(site):
    retired = {"retired": True}
    boss = club({"rosters": {"human": retired}, "skills": {"block": retired}})
    for key in ("teams", "players"):
        filled = io.StringIO()
        csv.writer(filled).writerows(template(examples(boss.league)[key]))
        assert not bring(boss, filled.getvalue()).review.warnings
    assert {team.race for team in Team.objects.all()} == {"amazon"}


@pytest.mark.parametrize("name", ["Hit/Run", "Bite, Claw; Kick", "Fly (Low)"])
def test_a_skill_whose_name_has_a_lists_separators_stays_one_skill(site, name):
    boss = club({"skills": {"odd": SKILL | {"en": name}}})
    bring(boss, f'Team,Race,Position,Skills\nMen,Human,Lineman,"Block, {name}, Dodge"\n')
    assert squad("Men")[0][1] == ["block", "odd", "dodge"]


def test_a_roster_named_almost_like_a_printed_one_is_told_from_it(site):
    boss = club(FROGS | {"rosters": {"frogs": FROGS["rosters"]["frogs"] | {"en": "The Orcs"}}})
    bring(boss, "Team,Race\nOurs,the orcs\nTheirs,Orc\n")
    assert [team.race for team in Team.objects.order_by("pk")] == ["frogs", "orc"]
