"""A bout in each system, on two phones, through the pages alone."""

from playwright.sync_api import expect

from leagues.services.audit import verify_league
from tests.browser.conftest import PHONE, check
from tests.browser.test_main_job import press, says
from tests.duels.club import Club


def phones(live_server, open_page, match):
    pages = [open_page(live_server.url, PHONE, who) for who in (match.filer, match.opponent)]
    for page in pages:
        page.goto(match.url())
        press(page, "Fight it on the bout sheet")
    return pages


def move(page, name, then):
    page.locator(".moves button").filter(has=page.get_by_text(name, exact=True)).click()
    says(page, then)


def file_and_confirm(one, two, match):
    press(one, "Go to the report")
    press(one, "File the report")
    says(one, "Take it back to change it")
    two.wait_for_url(f"**{match.url()}")  # The other phone follows by itself.
    press(two, "Confirm the report")
    expect(two.locator(".badge.settled")).to_be_visible()
    assert verify_league(match.world.league) == []


def test_a_bout_of_oeil_noir(site, live_server, open_page):
    club = Club()
    one, two = phones(live_server, open_page, match := club.match("AB"))
    one.get_by_label("We roll our own dice").check()
    press(one, "Begin the bout")
    says(two, "Fighter A’s move")
    check(two)
    move(one, "Charge", "Attack (D20)")
    for face, then in ((2, "Parry (D20)"), (15, "Good attack"), (19, "Critical hit"), (5, "Left or right")):
        press(one, str(face))
        expect(one.locator("#pad h2")).to_contain_text(then)
    one.reload()
    check(one)
    for face, then in ((6, "How long"), (2, "Charge (D6)"), (4, "Damage"), (6, "Fighter B’s move")):
        press(one, str(face))
        expect(one.locator("#pad h2")).to_contain_text(then)
    expect(two.locator("#state")).to_contain_text("14 EV of 30")
    expect(two.locator("#state")).to_contain_text("Right arm useless")
    move(two, "Flee", "may strike as the foe flees")
    press(two, "Undo")
    expect(two.locator("#pad h2")).to_have_text("Fighter B’s move")
    press(two, "Fighter B yields")
    says(one, "Fighter A wins · By yielding")
    file_and_confirm(one, two, match)
    two.goto(club.teams["B"].get_absolute_url())
    expect(two.locator("#health")).to_contain_text("Unfit until")
    expect(two.locator("#health")).to_contain_text("12 EV of 30")


def test_a_bout_of_007(site, live_server, open_page):
    club = Club("007")
    match = club.match("AB")
    one, two = phones(live_server, open_page, match)
    home, away = (competitor.name for competitor in match.fixture.competitors)
    one.get_by_label("There is a wall").check()
    one.get_by_label("We roll our own dice").check()
    press(one, "Begin the bout")
    for face, then in ((6, f"{away} · The draw"), (1, f"{home}’s move")):
        press(one, str(face))
        expect(one.locator("#pad h2")).to_contain_text(then)
    check(one)

    def d100(page, value, then):
        page.get_by_label("Die", exact=True).fill(str(value))
        press(page, "We rolled this")
        says(page, then)

    move(one, "Jump in", "Evasion 12 × EF 5 = 60")
    d100(one, 60, "In melee")
    says(two, f"{away}’s move")
    move(two, "Hold back", f"{home}’s move")
    move(two, "Throw into a wall", "Hand-to-Hand 14 × EF ½ = 7")
    d100(two, 1, f"{away} may defend")
    check(two)
    move(two, "Block, dodge or parry", "Defence (D100)")
    d100(two, 90, f"{away} is about to fall")
    move(two, "Take it", f"{home} wins · By incapacity")
    file_and_confirm(one, two, match)
    two.goto(match.fixture.competitors[1].fighter.get_absolute_url())
    expect(two.locator("#health")).to_contain_text("Incapacitated")


def test_a_field_for_another_critical_hit_appears_as_one_is_filled(site, live_server, open_page):
    match = Club(rules={"detailed_criticals": True}).match("AB")
    page = open_page(live_server.url, PHONE, match.filer)
    page.goto(match.url("draft"))
    page.get_by_text("Critical hits", exact=True).click()
    fields = page.get_by_role("textbox", name="Dice of critical hit")
    expect(fields).to_have_count(2)
    fields.first.fill("5")
    page.keyboard.press("Tab")
    expect(page.get_by_label(f"Dice of critical hit 2 on {match.fixture.competitors[0]}")).to_be_focused()
    says(page, "On the D20, 5 is")
    expect(fields).to_have_count(3)
    check(page)
