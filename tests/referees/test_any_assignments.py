"""Whatever is done in whatever order, the pages, the journal and the players agree on who referees each match."""

import random
from contextlib import suppress

import pytest

from leagues.errors import Refused
from leagues.services import entrants
from referees import journal
from referees.assignments.situation import SeasonBoard
from referees.models import Commitment
from referees.queries import coming_reports, referees_of
from referees.services import answers, players
from referees.services.assignments import assign
from referees.services.proposals import Proposal, accept
from tests.support.world import fresh

STEPS = 60


def _step(club, chance):
    boss, first = club.boss, club.season.rounds.first()
    match = club.match(chance.choice(["AB", "CD", "AC"]))
    match.filer = boss
    referee = fresh(chance.choice([club.referee, club.other]))
    member = chance.choice([club.pat.member, club.coaches["A"].member, club.coaches["D"].member])

    def link():
        try:
            players.link(boss, referee, member)
        except players.Unwarned as warning:
            players.link(boss, referee, member, warned=warning.key)

    chance.choice(
        [
            lambda: assign(boss, match.fixture, referee),
            lambda: assign(boss, match.fixture, chance.choice([referee, None])),
            lambda: accept(boss, first, Proposal(club.league, first, onwards=True).fingerprint, onwards=True),
            lambda: match.type(referee=chance.choice([referee, referee, None])),
            lambda: chance.random() < 0.3 and match.type(turns_near=chance.randint(10, 20)),
            lambda: answers.accept(boss, referee, match.fixture),
            lambda: answers.decline(boss, referee, match.fixture),
            lambda: answers.withdraw_refusal(boss, referee, match.fixture),
            lambda: entrants.change_coach(boss, club.teams[chance.choice("ABCD")], member),
            link,
        ]
    )()


def _by_the_journal(league):
    holders = {}
    for row in league.journal.filter(kind__in=[journal.ASSIGNED, journal.RELIEVED]):
        if row.kind == journal.RELIEVED:
            assert holders.pop(row.fixture_id) == row.subject_id
        else:
            assert row.fixture_id not in holders
            holders[row.fixture_id] = row.subject_id
    return holders


@pytest.mark.parametrize("seed", [pytest.param(0, marks=pytest.mark.database), 1])
def test_all_agree_and_nobody_has_a_match_that_is_barred_to_him(club, seed):
    chance, league = random.Random(seed), club.league
    for _number in range(STEPS):
        with suppress(Refused):
            _step(club, chance)
        fixtures = league.fixtures.with_details().in_bulk()
        referees = referees_of(league, list(fixtures.values()))
        holders = {pk: referee.pk for pk, referee in referees.items()}
        board = SeasonBoard(league, club.season).engagements
        coming = {row.fixture_id: pk for pk in (club.referee.pk, club.other.pk) for row in coming_reports(pk)}
        assert (
            holders
            == _by_the_journal(league)
            == coming
            == {pk: row.referee for pk, row in board.items() if row.referee}
        )
        for pk, referee in referees.items():
            assert referee.player_id not in [team.coach_id for team in fixtures[pk].competitors]
        for row in Commitment.objects.all():
            assert (holders.get(row.fixture_id) == row.referee_id) == (row.state == Commitment.State.ACCEPTED)
