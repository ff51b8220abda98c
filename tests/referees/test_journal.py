"""What the journal says of referees."""

import pytest
from django.utils import translation

from leagues.display.journal import describe
from referees import journal
from referees.display.journal import KINDS, WHYS
from referees.models import Departure
from referees.rules.board import Weights
from referees.services import answers, availability, players
from referees.services.assignments import assign, dismiss, mark, pin, swap
from referees.services.proposals import Proposal, accept
from tests.support.world import statements


@pytest.fixture
def news(club):
    """Tell the rows about referees since it was last called, each with its author."""
    seen = set()

    def since():
        rows = list(club.league.journal.filter(kind__in=KINDS).exclude(pk__in=seen))
        seen.update(row.pk for row in rows)
        return [f"{line.row.author}: {line.subject} · {line.text}" for line in describe(club.league, rows)]

    since()
    return since


def test_every_kind_and_cause_has_its_words():
    assert set(KINDS) == {key for name, key in vars(journal).items() if name.isupper() and isinstance(key, str)}
    assert set(WHYS) == set(journal.Why)


@pytest.mark.database
def test_a_choice_by_hand_says_whom_it_replaces_and_only_once(club, news):
    for _tap in range(2):
        assign(club.boss, club.ab.fixture, club.other)
    assert news() == [
        "boss: Whistler · Relieved of a match · Cause: a choice by hand · Replaced by: Other",
        "boss: Other · Given a match · Through: a choice by hand · Instead of: Whistler",
    ]
    assert club.league.journal.last().fixture_id == club.ab.pk


def test_a_swap_has_rows_for_both_fixtures(club, news):
    other = club.match("CD").fixture
    assign(club.boss, other, club.other)
    news()
    swap(club.boss, club.ab.fixture, other, club.other)
    assert sorted(row.fixture_id for row in club.league.journal.reverse()[:4]) == sorted([club.ab.pk, other.pk] * 2)
    assert len(news()) == 4


@pytest.mark.database
def test_a_proposal_has_a_row_for_each_pick_in_a_fixed_number_of_queries(club, news):
    first, counts = club.season.rounds.first(), []
    for onwards in (False, True):
        seen = Proposal(club.league, first, onwards).fingerprint
        with statements() as queries:
            accept(club.boss, first, seen, onwards=onwards)
        counts.append(len(queries))
    given = [line for line in news() if "Given a match · Through: a proposal" in line]
    assert len(given) >= 5
    assert counts[1] <= counts[0]


def test_a_draft_a_correction_and_a_voiding_each_say_who_changed_the_referee(club, news):
    club.ab.type(turns_near=20)
    assert news() == []
    club.ab.type(referee=club.other)
    assert news()[1] == "coach-A: Other · Given a match · Through: the coaches’ report · Instead of: Whistler"
    club.ab.play().correcting().type(referee=None)
    assert news() == []
    club.ab.correct()
    assert news() == ["boss: Other · Relieved of a match · Cause: a correction"]
    club.ab.void()
    assert news() == ["boss: Whistler · Given a match · Through: a voided report"]


@pytest.mark.database
@pytest.mark.parametrize(("ending", "cause"), [({"turns_near": 0}, "striking-off"), ({"injury": "dead"}, "death")])
def test_assignments_lost_with_a_career_and_restored_with_it_have_rows(club, news, ending, cause):
    match = club.match("CD").type(referee=club.referee)
    news()
    match.play(**ending)
    dismiss(club.boss, Departure.objects.get())
    assert news() == [f"None: Whistler · Relieved of a match · Cause: his {cause}", "boss: Whistler · Departure noted"]
    match.void()
    assert news()[0] == "None: Whistler · Given a match · Through: an earlier assignment, restored"


@pytest.mark.parametrize(("ending", "cause"), [({"turns_near": 0}, "striking-off"), ({"injury": "dead"}, "death")])
def test_a_voided_match_is_not_left_to_a_referee_whose_career_has_ended_since(club, news, ending, cause):
    club.ab.play(turns_near=16, days_ago=1)
    club.match("CD").play(referee=club.referee, **ending)
    news()
    club.ab.void()
    assert news() == [f"boss: Whistler · Relieved of a match · Cause: his {cause}"]
    assert not club.referee.assignments.exists()


def test_a_referee_keeps_the_voided_match_that_had_ended_his_career(club):
    club.ab.play(turns_near=0).void()
    assert club.referee.assignments.filter(fixture=club.ab.pk).exists()


def test_answers_have_rows_under_the_players_name(club, news):
    answers.accept(club.pat, club.referee, club.ab.fixture)
    for _tap in range(2):
        answers.decline(club.pat, club.referee, club.ab.fixture, "Ill.")
    for _tap in range(2):
        answers.withdraw_refusal(club.pat, club.referee, club.ab.fixture)
    assert [line.removeprefix("Pat: Whistler · ") for line in news()] == [
        "Match accepted",
        "Match declined",
        "Relieved of a match · Cause: his refusal",
        "Refusal withdrawn",
    ]
    assert club.league.journal.get(kind=journal.DECLINED).reason == "Ill."


def test_limits_marks_and_links_have_one_row_each_in_both_languages(club, news):
    boss, referee, fixture = club.boss, club.referee, club.ab.fixture
    for _tap in range(2):
        pin(boss, fixture, pinned=False)
        mark(boss, fixture, is_key=True)
        availability.declare_absence(boss, referee, club.league.today())
        availability.declare_interest(boss, referee, club.teams["C"])
        availability.set_aims(boss, Weights(race=0), 2)
        players.link(boss, referee, None)
    availability.remove_absence(boss, referee.absences.get())
    availability.withdraw_interest(boss, referee.interests.get())
    lines = [line.split(" · ", 1)[1] for line in news()]
    assert [line.split(" · ")[0] for line in lines] == [
        "Assignment pinned or unpinned",
        "Key match marked or unmarked",
        "Absence added",
        "Conflict of interest declared",
        "Limits and aims changed",
        "Referee’s player changed",
        "Absence removed",
        "Conflict of interest withdrawn",
    ]
    assert "Matches a referee may take in one round: – → 2" in lines[4]
    assert "Not his own race (0)" in lines[4]
    assert lines[5].endswith("Played by: Pat → –")
    with translation.override("fr"):
        assert (
            describe(club.league, club.league.journal.filter(kind=journal.ABSENCE_ADDED))[0].label == "Absence ajoutée"
        )
