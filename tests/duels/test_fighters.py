"""Entering fighters and changing their sheets; the league's rules; the words of the shared pages."""

import re

import pytest

from duels.models import DuelRules, Fighter
from exchange.uploads.importing import confirm, preview, receive
from ledger.models import Cause, Roll
from tests.support.catalogues import texts, vocabulary
from tests.support.world import browser_of, fresh, text

HERO = dict.fromkeys(["CO", "IN", "CH", "AD", "FO"], 10) | {
    "calling": "adventurer",
    "weapon": "sword",
    "armour": "clothes",
}
HERO |= {"name": "New", "attack": 10, "parry": 8}
AGENT = dict.fromkeys(["STR", "DEX", "WIL", "PER", "INT", "hand_to_hand", "evasion"], 9) | {"name": "New"}


def enter(club, data):
    return browser_of(club.coaches["A"]).post(club.url("new_fighter"), data, follow=True)


def test_characteristics_are_rolled_once_and_keep_their_dice(club, loaded):
    loaded(6, 1, 2, 3, 5, 6, 6, 6, 6, 6)
    for _twice in range(2):
        form = enter(club, {"name": "Kept", "weapon": "axe", "roll": ""}).context["form"]
    assert [form[key].value() for key in ("name", "weapon", "CO", "IN", "FO")] == ["Kept", "axe", 13, 8, 12]
    assert (form.errors, Roll.objects.count()) == ({}, 5)
    rolled = {"CO": 13, "IN": 8, "CH": 9, "AD": 10, "FO": 12, "calling": "warrior", "armour": "mail", "shield": "on"}
    told = text(enter(club, HERO | rolled))
    assert "Life (EV) 30 Weapon’s damage (PI) 1D+4 Protection (PR) 5" in told
    assert "with characteristics rolled by the server" in told
    assert "with a sheet typed in" in text(enter(club, HERO | rolled | {"name": "Twin"}))


def test_a_fighter_of_007_has_his_derived_values(club_of):
    told = text(enter(club_of("007"), AGENT | {"STR": 14, "PER": 15, "arts": ["judo", "fencing"], "blade": "on"}))
    assert "Speed 3 Damage class C Hand-to-Hand 23 Evasion 20 Carries a blade" in told
    assert "Block and throw" in told


@pytest.mark.parametrize(
    ("system", "data", "error"),
    [
        (
            "oeil-noir",
            HERO | {"calling": "dwarf", "FO": 12},
            "This class needs FO 12+, AD 12+, and the sheet has AD 10.",
        ),
        ("oeil-noir", HERO | {"weapon": "two-handed-sword", "shield": "on"}, "takes both hands"),
        ("oeil-noir", HERO | {"own_damage": "lots"}, "Write it as “1D+4”"),
        ("oeil-noir", HERO | {"name": "fighter b"}, "already taken"),
        ("007", AGENT | {"STR": 16}, "from 1 to 15"),
        ("007", AGENT | {"arts": ["thai-boxing", "judo"]}, "Thai boxing counts as two."),
        ("007", AGENT | {"arts": ["thai-boxing"], "PER": 6}, "DEX 8, and the sheet has 1 and 9."),
        ("007", AGENT | {"blade": "on"}, "Only a fencer"),
    ],
)
def test_requirements_are_checked(club_of, system, data, error):
    errors = enter(club_of(system), data).context["form"].errors
    assert error in " ".join(words for field in errors.values() for words in field)
    assert Fighter.objects.count() == 3


def test_once_he_has_fought_his_coach_changes_only_his_arms(club):
    def change(who, **data):
        return text(browser_of(who).post(club.url("edit_fighter", club.teams["A"]), HERO | data, follow=True))

    assert "Courage 13 → 10 · Weapon Sword → Axe" in change(club.coaches["A"], weapon="axe")
    club.match("AB").on_paper("A", life_A=10).play()
    change(club.coaches["A"], weapon="sabre", CO=20, own_life=99)
    sheet = fresh(club.teams["A"]).career.sheet
    assert (sheet.weapon, sheet.stats["CO"], sheet.life) == ("sabre", 10, 30)
    assert "Give a reason." in change(club.boss, attack=11)
    assert "would leave no EV" in change(club.boss, own_life=20, reason="Slip.")
    assert "Attack (AT) 10 → 11" in change(club.boss, attack=11, reason="A new level.")
    assert club.league.entries.filter(cause=Cause.ADJUSTMENT).count() == 1


def test_the_system_is_fixed_once_a_fighter_has_entered(club):
    data = {"name": "Renamed", "time_zone": "UTC", "server_dice": "on", "confirm_after_days": 3, "system": "007"}
    assert browser_of(club.boss).post(club.url("settings"), data).status_code == 302
    assert list(DuelRules.objects.values_list("system", "detailed_criticals")) == [("oeil-noir", False)]


def test_imported_results_can_name_a_new_fighter(club):
    upload = receive(club.boss, "old.csv", b"Date,Home,Away,Winner\n2026-01-05,Fighter A,Stranger,Stranger\n")
    upload.answers = {
        key: question.options[0][0]
        for key, question in preview(club.boss, upload).review.questions.items()
        if not question.answer
    }
    assert confirm(club.boss, upload).review.is_clear
    stranger = Fighter.objects.get(name="Stranger")
    assert "Fit 30 EV of 30" in text(browser_of(None).get(stranger.get_absolute_url()))


def test_no_french_message_gives_a_fighter_a_feminine_word():
    feminine = re.compile(
        r"\b(une|cette|la|l’|aucune|nouvelle|quelle|toutes les|de le) ?combattants?\b|\béquipes?\b", re.I
    )
    told = [words for message in vocabulary("duels", "fr").values() for words in texts(message.string)]
    assert "Inscrire un combattant" in told
    assert [words for words in told if feminine.search(words)] == []
