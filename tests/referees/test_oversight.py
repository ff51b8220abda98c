"""The site admin's page of all referees."""

from datetime import timedelta

import pytest
from django.urls import reverse

from accounts.models import User
from leagues.access import Actor
from leagues.models import Role
from leagues.services import corrections, entrants, people
from referees.rules.familiarity import Familiarity
from referees.services import corps
from tests.support.world import World, browser_of, fresh, statements, text


@pytest.fixture
def admin(site):
    return browser_of(User.objects.create(username="admin", is_superuser=True))


def findings(admin, **filters):
    """Each career's last name, with the acts or else the number of each of its concerns."""
    dossiers = admin.get(reverse("oversight"), filters).context["dossiers"]
    for evidence in (evidence for dossier in dossiers for finding in dossier.findings for evidence in finding.latest):
        assert admin.get(evidence.url).status_code == 200
    return [
        (
            dossier.stays[-1].name,
            {
                finding.concern: sorted(filter(None, (shown.flag.act for shown in finding.latest))) or finding.count
                for finding in dossier.findings
            },
        )
        for dossier in dossiers
    ]


def promote(world, letter):
    people.change_role(world.boss, world.coaches[letter].member, Role.COMMISSIONER)
    world.coaches[letter] = Actor.of(world.coaches[letter].user, world.league)
    return world.coaches[letter]


@pytest.mark.database
def test_a_referee_is_followed_through_his_moves_with_his_flags(world, admin):
    second = World(name="Second", is_public=False)
    corps.adjust_xp(world.boss, world.referee, 2, "From paper.", "a")
    world.match("AB").play(referee=world.referee, turns_near=1)
    moved = corps.move(world.boss, fresh(world.referee), second.league, "Zed")
    corps.adjust_xp(second.boss, moved, 1, "A welcome.", "b")
    assert findings(admin) == [("Zed", {"adjusted": 2}), ("Whistler", {})]
    page = text(admin.get(reverse("oversight")))
    assert "Test League as “Whistler” Struck off → Moved to Second" in page
    assert "From paper." in page
    assert findings(admin, league=world.league.pk) == findings(admin, concern="adjusted") == [("Zed", {"adjusted": 2})]
    assert findings(admin, league="x") == []
    assert f'href="{reverse("oversight")}"' in admin.get("/").content.decode()
    assert "Referees of all leagues" not in text(browser_of(world.boss).get("/"))


@pytest.mark.database
def test_a_commissioner_who_coaches_a_side_is_flagged_whether_he_confirms_corrects_or_voids(world, admin):
    interested = promote(world, "B")
    other = corps.appoint(world.boss, "Other", "orc")
    own = world.match("AB").play(referee=world.referee, turns_near=16)
    own.correcting().scores("B1")
    corrections.correct(interested, own.fixture, "I scored.")
    corrections.void(interested, own.fixture, "I did not.")
    neutral = world.match("CD").play(referee=other, turns_near=16)
    neutral.correcting().scores("C1").correct()
    corrections.void(interested, neutral.fixture, "Not my match.")
    assert findings(admin) == [
        ("Whistler", {"interested": ["confirmed", "corrected", "voided"]}),
        ("Other", {"changed": ["corrected", "voided"]}),
    ]


def test_the_role_that_counts_is_the_one_he_had_when_he_confirmed(world, admin, clock):
    other, former = corps.appoint(world.boss, "Other", "orc"), promote(world, "B")
    world.match("AB").play(referee=world.referee, turns_near=16)
    world.match("CD").play(referee=other, turns_near=16)
    clock.shift(timedelta(days=1))
    people.change_role(world.boss, former.member, Role.COACH)
    promote(world, "D")
    assert findings(admin) == [("Whistler", {"interested": ["confirmed"]}), ("Other", {})]


def test_a_voiding_stays_flagged_once_he_has_handed_his_team_on(world, admin):
    interested, match = promote(world, "A"), world.match("AB").play(referee=world.referee, turns_near=16)
    corrections.void(interested, match.fixture, "I lost.")
    entrants.change_coach(world.boss, world.teams["A"], world.coaches["C"].member)
    assert findings(admin) == [("Whistler", {"interested": ["voided"]})]


@pytest.mark.parametrize("act", ["voided", "corrected"])
def test_handing_his_team_on_first_does_not_clear_a_commissioner(world, admin, act):
    interested, match = promote(world, "A"), world.match("AB").play(referee=world.referee, turns_near=16)
    entrants.change_coach(world.boss, world.teams["A"], world.coaches["C"].member)
    if act == "voided":
        corrections.void(interested, match.fixture, "I lost.")
    else:
        corrections.correct(interested, match.correcting().scores("A1").fixture, "I won.")
    assert findings(admin) == [("Whistler", {"interested": [act]})]


def test_a_career_that_changes_after_a_move_is_marked(world, admin):
    first = world.match("AB").play(referee=world.referee, turns_near=16, days_ago=1)
    world.match("CD").play(referee=world.referee, turns_near=1)
    corps.move(world.boss, fresh(world.referee), World(name="Second").league, "Zed")
    assert "Changed since" not in text(admin.get(reverse("oversight")))
    first.void()
    words = f"Changed since he moved: now {fresh(world.referee).xp} XP and 1 match there."
    assert words in text(admin.get(reverse("oversight")))


def test_a_correction_flags_the_referee_whom_it_took_off_too(world, admin):
    other = corps.appoint(world.boss, "Other", "orc")
    corps.appoint(world.boss, "Bystander", "orc")
    world.match("AB").play(referee=world.referee, turns_near=16).correcting().type(referee=other).correct()
    changed = {"changed": ["corrected"]}
    assert findings(admin) == [("Other", changed), ("Whistler", changed), ("Bystander", {})]


@pytest.mark.database
def test_a_referee_often_with_one_team_is_flagged(world, admin):
    other = corps.appoint(world.boss, "Other", "orc")
    for pair in ("AB", "AC", "AD", "BC", "BD"):
        world.match(pair).play(referee=world.referee if "A" in pair else other, turns_near=16)
    assert findings(admin) == [("Whistler", {"familiar": 1}), ("Other", {})]
    page = text(admin.get(reverse("oversight")))
    assert "Team A: 3 of his 3 matches Test League · In the league’s other matches: 0 of 2" in page


@pytest.mark.parametrize(
    ("figures", "is_unusual"),
    [
        ((4, 10, 2, 10), True),
        ((4, 11, 0, 10), False),
        ((4, 10, 3, 10), False),
        ((2, 2, 0, 9), False),
        ((3, 6, 0, 0), False),
    ],
)
def test_often_means_three_matches_two_fifths_of_his_and_twice_the_usual(figures, is_unusual):
    assert Familiarity(*figures).is_unusual is is_unusual


def test_it_is_paged_in_a_constant_number_of_queries(world, admin):
    def queries():
        with statements() as seen:
            admin.get(reverse("oversight"))
        return len(seen)

    world.match("AB").play(referee=world.referee, turns_near=16).void()
    few = queries()
    second = World(name="Second")
    second.match("AB").play(referee=second.referee, turns_near=16).void()
    for nth in range(25):
        corps.appoint(second.boss, f"Referee {nth}", "orc")
        corps.adjust_xp(world.boss, world.referee, 1, "Again.", str(nth))
    assert queries() == few <= 20
    assert len(findings(admin, page=2)) == 2
    for filters, shown in (({}, 10), ({"referee": world.referee.pk}, 25)):
        assert text(admin.get(reverse("oversight"), filters)).count("Again.") == shown
