"""The league's dice settings, on bouts from paper and on fighters' sheets."""

from dataclasses import replace

import pytest

from duels.services import fighters
from leagues.errors import Refused
from tests.duels.club import Club
from tests.duels.table import hero
from tests.support.world import browser_of, fresh, program_of, text

REASON = "The phones were flat."


def barred_by_the_settings():
    return Club(typed_results=False).match("AB").on_paper("A")


def with_typed_dice():
    return Club(typed_dice=False).match("AB").on_paper("A", life_B=12, critical_B_1="5 2 4")


def after_the_servers_dice():
    return Club().match("AB").begin().move("A", "attack", roll=True).undo().undo().on_paper("A")


@pytest.mark.parametrize("draft", [barred_by_the_settings, with_typed_dice, after_the_servers_dice])
def test_only_a_commissioner_files_this_paper_bout_and_the_reason_is_shown(loaded, draft):
    loaded(20)
    bout = draft()
    club, coach = bout.world, bout.filer
    api = f"/api/v1/leagues/{club.league.slug}/fixtures/{bout.pk}/report"
    with pytest.raises(Refused, match="Only a commissioner"):
        bout.file()
    answer = program_of(coach).post(api, {"fields": {"paper_reason": REASON}}, "application/json")
    assert (answer.status_code, "Only a commissioner" in answer.content.decode()) == (409, True)
    bout.filer = club.boss
    with pytest.raises(Refused, match="cannot be filed yet"):
        bout.file()
    bout.type(paper_reason=REASON).filer = coach
    with pytest.raises(Refused, match="Only a commissioner"):
        bout.file()
    assert program_of(club.boss).post(api, {}, "application/json").status_code == 201
    assert REASON in text(browser_of(bout.opponent).get(bout.url()))
    bout.revision = bout.fixture.report.revision
    bout.confirm().correcting().type(days_ago=1).correct()
    assert REASON in text(browser_of(None).get(bout.url()))


def test_a_coach_is_not_offered_the_paper_fields_that_he_cannot_file(site):
    club = Club(typed_results=False)
    url = club.match("AB").url("draft")
    assert ["Who won?" in text(browser_of(who).get(url)) for who in (club.coaches["A"], club.boss)] == [False, True]


def test_a_sheet_undone_before_the_server_rolled_leaves_paper_open(site):
    assert Club().match("AB").begin().undo().on_paper("A").play().status == "settled"


def test_where_only_the_server_rolls_a_fighter_has_its_figures(loaded):
    club = Club(typed_dice=False, typed_results=False)
    coach = club.coaches["A"]
    with pytest.raises(Refused, match="the server rolls a fighter’s characteristics"):
        fighters.enter(coach, "Typed", hero(), coach.member)
    fighters.roll(coach)
    sheet = hero(**fighters.rolled(coach)[0])
    sheet = replace(sheet, calling="adventurer")
    with pytest.raises(Refused, match="follow from the rules"):
        fighters.enter(coach, "Boosted", replace(sheet, attack=18), coach.member)
    fighter = fighters.enter(coach, "Rolled", sheet, coach.member)
    with pytest.raises(Refused, match="the server rolls a fighter’s characteristics"):
        fighters.change(coach, fighter, "Rolled", replace(sheet, stats=sheet.stats | {"CO": 13}), REASON)
    fighters.change(coach, fighter, "Renamed", replace(sheet, shield=True))
    assert fresh(fighter).career.sheet.shield


def test_with_typed_dice_alone_the_figures_are_those_that_dice_can_give(site):
    coach = Club(typed_results=False).coaches["A"]
    fighters.enter(coach, "Lucky", hero(CO=13), coach.member)
    with pytest.raises(Refused, match="from 8 to 13"):
        fighters.enter(coach, "Too lucky", hero(CO=14), coach.member)


def test_a_commissioner_types_a_fighter_in_with_a_reason_that_its_page_shows(site):
    club = Club(typed_dice=False, typed_results=False)
    client, sheet = browser_of(club.boss), hero()
    form = {"name": "Veteran", "calling": sheet.calling, "weapon": "sword", "armour": sheet.armour, **sheet.stats}
    form |= {"attack": 10, "parry": 8, "coach": club.coaches["A"].member.pk}
    assert "Give a reason." in text(client.post(club.url("new_fighter"), form))
    assert REASON in text(client.post(club.url("new_fighter"), form | {"reason": REASON}, follow=True))
    fighter = club.teams["A"]
    with pytest.raises(Refused, match="Give a reason"):
        fighters.change(club.boss, fighter, fighter.name, hero(CO=14))
