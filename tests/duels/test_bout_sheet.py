"""The bout sheet: its taps, its dice, and its refusals."""

import pytest

from duels.rules.bout import Ground
from duels.rules.script import MovePick
from duels.services import bouts
from leagues.errors import Refused
from leagues.services.taps import Seen
from ledger.models import Roll
from tests.support.world import at_once, browser_of, program_of, text

TOKEN = "0" * 32


def lost(match, letter):
    return match.section.bout.state.fighters[match.side(letter)].lost


def post(match, **data):
    return text(browser_of(match.filer).post(match.url("bout"), {"token": TOKEN} | data, follow=True))


def test_the_server_rolls_up_to_the_next_choice_and_the_page_shows_the_sums(club, loaded):
    match = club.match("AB").begin("near")
    page = text(browser_of(match.opponent).get(match.url("bout")))
    assert "Charge 28% PI +D/2, but it gives the foe an opening AT 10 −2 charge = 8 · PRD 8 −2 charge = 6" in page
    loaded(7, 15, 3, 5)
    page = post(match, move=f"{match.side('A')}:charge")
    assert "Fighter B loses 10 EV, and has 20 left. 5 rolled +4 weapon +2 charge −1 PR = 10" in page
    assert "Fighter B’s move" in page


def test_a_chance_that_is_no_whole_per_cent_gives_its_fraction(club):
    club.match("AB").on_paper("B", life_A=20, critical_A_1="13 1 6").play()
    match = club.match("AC").begin()
    assert "Attack 27% AT 10 −1 wounds = 9" in text(browser_of(match.filer).get(match.url("bout")))
    assert "Attack 32.5% (13/40)" in post(match, move=f"{match.side('A')}:wait")


def test_typed_dice_are_asked_one_at_a_time_and_can_be_mixed_with_the_servers(club, loaded):
    match = club.match("AB").begin()
    assert "Fighter A · Attack (D20)" in post(match, move=f"{match.side('A')}:attack", own_dice="on")
    assert "A D20 cannot show 21." in post(match, die=21, own_dice="on")
    assert "Fighter B · Parry (D20)" in post(match, die=9, own_dice="on")
    loaded(20, 6)
    post(match, do="roll", own_dice="on")
    assert (lost(match, "B"), Roll.objects.count()) == (9, 2)


def test_percentile_dice_show_100_as_two_noughts(club_of):
    match = club_of("007").match("AB").begin(dice=(6, 1))
    match.order(pick=MovePick(0, "punch"))
    post(match, die="00", own_dice="on")
    assert match.section.steps[-1].throw.value == 100


@pytest.mark.database
def test_an_undone_roll_stays_visible_and_comes_back_the_same(club, loaded):
    match = club.match("AB").begin("near")
    loaded(19, 5, 20, 6)
    match.move("A", "attack", roll=True).undo()
    assert "Fighter A: Attack. 19" in text(browser_of(match.opponent).get(match.url("bout")))
    assert match.move("A", "charge", 3).section.steps[-1].throw.value == 19
    match.move("B", "yield").play()
    match.correcting().undo().move("A", "yield").correct()
    assert "Fighter A: Attack. 19" in text(browser_of(None).get(match.url()))


@pytest.mark.database
def test_a_wiped_bout_filed_on_paper_still_shows_the_servers_dice(club):
    match = club.match("AB").begin().move("A", "attack", roll=True)
    assert "Begin the bout" in post(match, do="wipe")
    match.filer = club.boss
    match.on_paper("A", paper_reason="Begun by mistake.").play()
    assert "undone after the server had rolled" in text(browser_of(None).get(match.url()))


def test_a_tap_sent_twice_counts_once_and_a_stale_one_not_at_all(club):
    match = club.match("AB").begin()
    seen, order = Seen(about=match.section.last_tap), bouts.BoutOrder(pick=MovePick(match.side("A"), "wait"))
    for _twice in range(2):
        bouts.play(match.filer, match.fixture, TOKEN, order, seen)
    with pytest.raises(Refused, match="has moved on"):
        bouts.play(
            match.opponent, match.fixture, "other", bouts.BoutOrder(pick=MovePick(match.side("B"), "wait")), seen
        )
    with pytest.raises(Refused, match="nothing was undone"):
        bouts.undo(match.filer, match.fixture, seen.about)
    assert len(match.section.steps) == 1


@pytest.mark.commits
def test_two_phones_tapping_at_once_make_one_move(club):
    match = club.match("AB").begin()
    seen, order = (
        Seen(about=match.section.last_tap),
        bouts.BoutOrder(pick=MovePick(match.side("A"), "attack"), roll=True),
    )
    jobs = (
        lambda who=who: bouts.play(who, match.fixture, who.member.name, order, seen)
        for who in (match.filer, match.opponent)
    )
    assert sorted(type(result).__name__ for result in at_once(*jobs)) == ["NoneType", "Stale"]
    assert len(match.section.taps) == 2


@pytest.mark.parametrize(
    ("letter", "move", "dice", "reason"),
    [
        ("A", "charge", (), "Fighter A cannot choose “Charge”. The foe is too close."),
        ("B", "attack", (), "It is the other fighter’s turn to choose."),
        ("A", "shoot", (), "It needs a missile weapon."),
        ("A", "kick", (), "It is not one of the choices at this point."),
        ("A", "fireball", (), "There is no move “fireball”."),
        ("A", "attack", (19, 3), "No more dice are needed now."),
        ("A", "attack", (5, 20, 7), "A D6 cannot show 7."),
    ],
)
def test_an_illegal_move_is_refused_with_the_reason(club, letter, move, dice, reason):
    match = club.match("AB").begin()
    with pytest.raises(Refused, match=reason):
        match.move(letter, move, *dice)
    assert match.section.steps == []


def test_a_bout_begins_once_and_as_its_system_allows(club_of):
    match = club_of("007").match("AB")
    for order, reason in (({"roll": True}, "has not begun"), ({"ground": Ground("joust")}, "cannot begin that way")):
        with pytest.raises(Refused, match=reason):
            match.order(**order)
    with pytest.raises(Refused, match="already begun"):
        match.begin().begin()
    assert match.problems == ["The bout is not over. Finish it on the bout sheet."]


def test_the_leagues_ways_with_dice_hold(club_of):
    match = club_of(typed_dice=False, typed_results=False).match("AB")
    assert match.problems == ["This league takes no result from paper. Fight the bout on the bout sheet."]
    with pytest.raises(Refused, match="the server rolls"):
        match.begin().move("A", "attack", 5)
    match = club_of(name="Own dice", server_dice=False).match("AB").begin().move("A", "attack", roll=True)
    assert (match.section.bout.script.waits.question, Roll.objects.count()) == ("duel_attack", 0)


def test_a_bout_through_the_api(club_of):
    club = club_of("007")
    match, client = club.match("AB"), program_of(club.coaches["A"])

    def tap(row, **body):
        return client.post(match.url("api:bout_tap"), {"tap": row["tap"]} | body, content_type="application/json")

    opening = client.get(match.url("api:bout")).json()
    row = tap(opening, begin={"start": "close"}, dice=[6, 1]).json()
    assert tap(opening, begin={"start": "close"}, dice=[6, 1]).json() == row
    moves = {move["key"]: move for move in row["moves"] if move["side"] == 0}
    assert (moves["punch"]["chance"], moves["flee"]["refusal"]) == ("21/50", "They are already in melee.")
    assert "None of this fighter’s arts teaches it." in tap(row, move={"side": 0, "key": "jump-kick"}).json()["detail"]
    asked = tap(row, move={"side": 0, "key": "kick"}, roll=False).json()
    assert asked["die"] == {"side": 0, "die": "D100", "question": "duel_strike"}
    assert client.post(match.url("api:bout_undo"), {"tap": asked["tap"]}, content_type="application/json").json() == row
    assert tap(row, move={"side": 0, "key": "kick"}, roll=False).json()["die"] == asked["die"]
    row = tap(client.get(match.url("api:bout")).json(), dice=[99]).json()
    assert tap(row, move={"side": 1, "key": "yield"}).json()["winner"] == 0
    assert client.post(match.url("api:file_report"), {}, content_type="application/json").status_code == 201
