"""The next match of a league is settled without searching its history for conflicts, and with the same results."""

import pytest

from leagues.conflicts.outlook import Outlook, owner
from leagues.conflicts.search import find
from leagues.services.audit import verify_league
from ledger import history, posting
from ledger.models import Entry
from referees.report.sheet import involved
from teams.entries.kinds import ONLY_SPP
from teams.services import market
from tests.exchange.files import bring


@pytest.fixture
def read(monkeypatch):
    """The subjects whose history is read, whole or in a digest."""
    subjects, standing, digests = [], history.standing_entries, posting.digests

    def noting(subject_type, ids):
        subjects.extend((subject_type, pk) for pk in ids)
        return standing(subject_type, ids)

    def digesting(subject_type, rows):
        subjects.extend((subject_type.key, row.pk) for row in rows)
        return digests(subject_type, rows)

    monkeypatch.setattr(history, "standing_entries", noting)
    monkeypatch.setattr(posting, "digests", digesting)
    return subjects


def all_are_listed(world):
    everyone = [*map(owner, world.teams.values()), involved(world.referee.pk)]
    listed = world.league.conflicts.filter(holds=True).values_list("key", flat=True)
    return sorted(listed) == sorted(find(Outlook(world.league, everyone)))


def test_only_the_careers_that_gain_more_than_spp_are_read_and_each_once(world, loaded, read):
    world.match("AB").scores("A1").play(days_ago=2, referee=world.referee)
    match = world.match("AC").scores("A1").hurt("C9", "block", "A2", result="miss-next-game")
    match.type(days_ago=1, referee=world.referee).file()
    read.clear()
    match.confirm()
    entries = Entry.objects.filter(revision__fixture=match.fixture).exclude(kind__in=ONLY_SPP)
    added_to = entries.values_list("subject_type", "subject_id")
    assert sorted(subject for subject in read if subject[0] != "entrant") == sorted(
        set(added_to.exclude(subject_type="entrant"))
    )
    assert (world.player("A1").spp, verify_league(world.league), all_are_listed(world)) == (6, [], True)


@pytest.mark.parametrize("result", ["dead", "miss-next-game"])
def test_a_player_put_out_after_the_next_report_was_filed_is_still_a_conflict(world, result):
    second = world.match("AC").scores("A9").type(days_ago=1).file()
    world.match("AB").hurt("A9", result=result).play(days_ago=2)
    second.confirm()
    assert (world.conflicts(), all_are_listed(world)) == (["player.fielded"], True)


def test_a_match_reported_late_is_checked_against_those_played_since(world):
    world.match("AC").scores("A9").play(days_ago=1)
    world.match("AB").hurt("A9", result="dead").play(days_ago=2)
    assert (world.conflicts(), all_are_listed(world)) == (["player.fielded"], True)


def test_the_next_match_clears_a_conflict_that_it_ends(world):
    world.rules(typed_winnings=True, losses=False)
    first = world.match("AB").gate("A", takings=200).gate("B", takings=0).play(days_ago=2)
    team = world.team("A")
    while world.team("A").treasury >= 50_000:
        market.hire(world.coaches["A"], world.team("A"), team.roster.linemen[0].key)
    first.correcting().gate("A", takings=0).correct()
    assert world.conflicts() == ["team.overdrawn"]
    world.match("AC").gate("A", takings=300).gate("C", takings=0).play(days_ago=1)
    assert world.conflicts() == []


def test_a_player_put_out_by_hand_after_the_filing_is_a_conflict_at_once(world):
    match = world.match("AB").file()
    world.set("A1", injured=True)
    match.confirm()
    assert (world.conflicts(), all_are_listed(world)) == (["player.fielded"], True)


def test_a_team_imported_past_a_limit_is_a_conflict_at_once(world):
    rows = [f"Team E,Human,{nth},Player {nth},{'Blitzer' if nth < 7 else 'Lineman'}" for nth in range(1, 12)]
    bring(world.boss, "\n".join(["Team,Race,Number,Name,Position", *rows]).encode())
    assert world.conflicts() == ["team.crowded"]
