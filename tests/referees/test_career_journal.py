"""What a career tells from the journal: assignments, absences and changes of rules."""

from datetime import timedelta

import pytest

from leagues.models import Role
from leagues.services import closing, entrants, fixtures, seasons
from referees.models import Absence, Assignment
from referees.services import availability, corps, players, proposals
from referees.services.advances import take_advance
from referees.services.assignments import assign
from teams.services.rosters import name_team
from tests.leagues.test_switches import switch
from tests.referees.thresholds import set_thresholds
from tests.support.world import World, browser_of, fresh, statements, text

DAY = timedelta(days=1)
PLAIN = {"advance": 1, "advance_again": 2, "racial": 1}


def career(world, who=None, referee=None, **filters):
    return browser_of(who).get(world.url("career", referee or world.referee), filters)


def fates(world, **filters):
    return {match.fixture: match.fate for match in career(world, **filters).context["given"]}


def give(world, *pairs):
    matches = [world.match(pair) for pair in pairs]
    for match in matches:
        assign(world.boss, match.fixture, world.referee)
    return matches


def test_an_assignment_says_who_made_it_how_and_whom_he_replaced(world):
    helper, match = world.joins("helper", Role.COMMISSIONER), world.match("AB")
    round_, name = match.fixture.round, str(match.fixture)
    proposals.accept(helper, round_, proposals.Proposal(world.league, round_).fingerprint)
    other = corps.appoint(world.boss, "Other", "orc")
    assign(world.boss, match.fixture, other)
    seasons.rename(world.boss, world.season, "Spring")
    name_team(world.boss, world.team("A"), "Aces", {})
    auditor = world.joins("auditor", Role.AUDITOR)
    first, second = (text(career(world, auditor, referee)) for referee in (world.referee, other))
    assert f"{name} Relieved One · {round_}" in first
    assert "Through: a proposal helper · 13 May 2026, 14:30" in first
    assert "Replaced by: Other boss ·" in first
    assert "Through: a choice by hand · Instead of: Whistler boss ·" in second
    for who in (None, world.coaches["A"]):
        public = text(career(world, who))
        assert ("Through: a proposal" in public, "helper" in public, "Replaced by" in public) == (True, False, False)


@pytest.mark.database
def test_a_match_that_was_never_played_says_what_became_of_it(world):
    played, called_off, forfeited, dropped, closed = give(world, "AB", "AC", "BC", "CD", "AD")
    played.play(turns_near=16)
    fixtures.remove(world.boss, called_off.fixture)
    forfeited.forfeited_by("B")
    assert fates(world)[closed.pk] == "To play"
    entrants.drop_out(world.boss, world.entrant("C"), "A private matter.", forfeits=False)
    closing.close(world.boss, world.season)
    assert fates(world) == {
        played.pk: "Refereed",
        called_off.pk: "Called off",
        forfeited.pk: "Forfeited",
        dropped.pk: "A team dropped out",
        closed.pk: "Closed with the season",
    }
    audited, public = (text(career(world, who)) for who in (world.boss, None))
    for reason in ("A private matter.", "Snowed in."):
        assert (reason in audited, reason in public) == (True, False)
    assert "Season closed · One boss · 13 May 2026" in audited
    assert set(fates(world, team=world.teams["D"].pk)) == {dropped.pk, closed.pk}
    closing.reopen(world.boss, world.season)
    assert fates(world)[closed.pk] == "To play"


def test_what_befell_a_match_after_he_lost_it_is_not_his(world):
    (match,) = give(world, "AB")
    assign(world.boss, match.fixture, None)
    match.forfeited_by("B")
    assert fates(world) == {match.pk: "Relieved"}
    assert "Snowed in." not in text(career(world, world.boss))


def test_an_assignment_and_an_absence_from_before_the_journal_show(world):
    match, today = world.match("AB"), world.league.today()
    Assignment.objects.create(fixture=match.fixture, referee=world.referee)
    Absence.objects.create(referee=world.referee, first=today, last=today + DAY)
    match.forfeited_by("A")
    assert fates(world) == {match.pk: "Forfeited"}
    assert "Away from 13 May 2026 to 14 May 2026" in text(career(world, world.boss))


def test_absences_are_for_auditors_even_once_removed(world):
    availability.declare_absence(world.boss, world.referee, world.league.today() + 30 * DAY)
    availability.remove_absence(world.boss, world.referee.absences.get())
    audited = text(career(world, world.boss))
    assert "Absence removed · First day: 12 June 2026" in audited
    assert "Absence added · First day: 12 June 2026" in audited
    assert "Absence" not in text(career(world, world.coaches["A"]))


def test_a_change_of_the_xp_table_explains_the_advance_that_it_gave_or_took(world, clock):
    corps.adjust_xp(world.boss, world.referee, 12, "From paper.", "a")
    for table in ("third-edition", "crp"):
        clock.shift(DAY)
        set_thresholds(world, table)
    clock.shift(DAY)
    corps.adjust_xp(world.boss, world.referee, 20, "More.", "b")
    world.rules(ban_after=2)
    taken, given = (change.effect for change in career(world).context["rule_changes"])
    assert given == ["With 12 XP, he gained advance no. 2.", "The next was then at 26 XP."]
    assert taken == ["With 12 XP, he lost advance no. 2.", "The next was then at 16 XP."]
    assert career(world, referee=corps.appoint(world.boss, "Newcomer", "orc")).context["rule_changes"] == []


def test_an_advance_already_taken_is_kept(world, clock):
    set_thresholds(world, "third-edition")
    clock.shift(DAY)
    corps.adjust_xp(world.boss, world.referee, 12, "From paper.", "a")
    for nth, skill in ((1, "block"), (2, "mighty-blow")):
        take_advance(world.boss, fresh(world.referee), nth, PLAIN, skill)
    clock.shift(DAY)
    set_thresholds(world, "crp")
    assert "With 12 XP, he neither gained nor lost an advance. He kept those that" in text(career(world))


def test_a_later_correction_that_moves_him_across_a_threshold_is_explained(world, clock):
    corps.adjust_xp(world.boss, world.referee, 8, "From paper.", "a")
    match = world.match("AB").play(referee=world.referee, turns_near=16)
    clock.shift(DAY)
    set_thresholds(world, "third-edition")
    clock.shift(DAY)
    match.correcting().tap("send-off", "A1", "referee")
    match.correct()
    assert fresh(world.referee).level == 2
    page = text(career(world))
    assert "With 13 XP, he gained advance no. 2." in page
    assert "As known then: With 8 XP, he neither gained nor lost an advance." in page


def test_auditors_keep_his_history_and_his_past_when_referees_are_switched_off(world):
    switch(world, referees=[])
    boss, subject = browser_of(world.boss), f"referee:{world.referee.pk}"
    assert "Joined the corps" in text(boss.get(world.url("audit"), {"subject": subject}))
    assert "Whistler Dwarf" in text(boss.get(world.url("audit"), {"of": subject, "on": "2026-05-13"}, follow=True))


def test_a_career_with_all_of_this_stays_within_twenty_queries(world):
    players.link(world.boss, world.referee, world.joins("mover").member)
    played, forfeited, _coming = give(world, "AB", "AC", "AD")
    forfeited.forfeited_by("A")
    availability.declare_absence(world.boss, world.referee, world.league.today() + 90 * DAY)
    for table in ("third-edition", "crp"):
        set_thresholds(world, table)
    played.tap("send-off", "A1", "referee")
    played.play(turns_near=1)
    corps.move(world.boss, fresh(world.referee), World(name="Second", is_public=False).league, "Moved")
    client = browser_of(world.boss)
    with statements() as queries:
        assert "His career goes on in" in text(client.get(world.url("career", world.referee)))
    assert len(queries) <= 20
