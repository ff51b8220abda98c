"""Unicode and Windows files are read as they are. Any other encoding is chosen in the preview."""

import random

import pytest

from exchange.parsers.encodings import decode
from exchange.review import Review
from tests.exchange.files import attempt, bring
from tests.exchange.test_reading import read, why
from tests.support.world import found

UNICODE = ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be"]
WESTERN = {
    "plain": "Home,Away\nA,B\n",
    "French": "Domicile;Extérieur\r\nLes Écorcheurs;Cœurs d’Or\r\n",
    "capitals": "Équipe;Race\nÉTÉ;Œil\n",
    "Nordic": "Team,Coach\nBlåbär Ödlor,Þórður\nÆrø IF,Väinö\n",
    "symbols": "Home,Away\n€€€,†Dead†\n½ Men,™®©\n",
    "declared": '<?xml version="1.0" encoding="windows-1252"?><team><name>Zoé</name></team>',
}
OTHERS = {
    "Polish": "Home,Away\nŁódź,Żółć\n",
    "emoji": "Home,Away\n🔥🔥🔥,💀 Skulls 💀\n⚔️,🇫🇷 Bleus\n",
    "Russian": "Орки\nГномы\n",
    "signs": "Team\n«A» Team\n× €,½ Müller\n",  # As UTF-8, the library alone takes it for Windows.
    "stars": "Home,Away\n★★★,→←\n",
}
ASKED = "which system saved the file"


@pytest.mark.parametrize("encoding", UNICODE)
@pytest.mark.parametrize("name", WESTERN | OTHERS)
def test_unicode_is_read_with_or_without_its_mark(name, encoding):
    text = (WESTERN | OTHERS)[name]
    assert decode(text.encode(encoding), review := Review()) == text
    assert review.is_clear


@pytest.mark.parametrize("name", WESTERN)
def test_a_windows_file_is_read(name):
    assert decode(WESTERN[name].encode("cp1252"), review := Review()) == WESTERN[name]
    assert review.is_clear


@pytest.mark.parametrize("encoding", [*UNICODE, "cp1252"])
def test_one_accent_far_into_a_large_file(encoding):
    text = "Home,Away\n" + "Plain team,Other team\n" * (110_000 if "16" in encoding else 230_000) + "Zoé,B\n"
    assert decode(text.encode(encoding), Review())[-6:] == "Zoé,B\n"


@pytest.mark.parametrize(
    ("encoding", "system", "name"),
    [
        ("mac_roman", "Macintosh", "Les Écorcheurs"),
        ("mac_roman", "Macintosh", "Bête"),  # Windows has no letter for this byte.
        ("mac_roman", "Macintosh", "Bêtes"),  # With an even length, it could be UTF-16.
        ("cp850", "MS-DOS", "Müller"),
        ("cp1250", "Windows-1250", "Łódź"),
    ],
)
def test_another_encoding_is_chosen_in_the_preview(site, encoding, system, name):
    boss = found()
    bring(boss, f"Team,Race\n{name},Orc\n".encode(encoding), (ASKED, system))
    assert boss.league.competitors.get().name == name


def test_a_file_that_fits_no_encoding_waits_for_the_choice(site):
    boss = found()
    run = attempt(boss, "Team,Race\nBête,Orc\n".encode("mac_roman"))
    assert [ASKED in question.prompt for question in run.review.unanswered] == [True]
    assert not boss.league.competitors.exists()


def test_a_wrong_choice_can_be_changed(site):
    content = "Team,Race\nZoé,Orc\n".encode("utf-16-le")
    assert attempt(boss := found(), content, (ASKED, "Macintosh")).review.problems
    assert bring(boss, content, (ASKED, "Macintosh"), (ASKED, "UTF-16 LE")).added == 1


def test_the_command_is_told_the_encoding():
    content = "Home,Away\nBêtes,Cœurs d’Or\n".encode("mac_roman")
    assert "--encoding mac_roman (Macintosh)" in why(content)
    assert read(content, encoding="mac_roman")["fixtures"][0]["home"] == "Bêtes"


@pytest.mark.parametrize("size", [1000, 5_000_000])
def test_binary_junk_is_refused_with_no_question(size):
    assert why(random.Random(1).randbytes(size)).endswith("nor a team from BattleScribe, FUMBBL or NAFLM.")
