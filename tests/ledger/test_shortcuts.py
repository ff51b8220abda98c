"""A posting adds up and counts some kinds in the database. It must find what `verify` finds the long way."""

import random

import pytest

from leagues.services.writing import writing
from ledger.kinds import Kind, Payload
from ledger.models import Cause
from ledger.posting import effect, post, reversal, stale_rows
from ledger.registry import reference, subject_types
from referees.entries import kinds as referee_kinds
from tests.support.world import fresh

pytestmark = pytest.mark.database


def bare(subject, kind, amount):
    """The kinds that are summed or counted need no payload for that."""
    return effect(subject, Kind(kind, Payload), amount)


def posted(world, *entries):
    with writing(world.league):
        post(world.league.pk, entries, Cause.ADJUSTMENT, world.boss.user.pk, reason="For the test.")


@pytest.mark.parametrize("subject", ["referee", "team", "player"])
def test_any_run_of_entries_and_reversals_leaves_the_figures_of_the_long_way(world, subject):
    world.match("AB").scores("A1").hurt("A1").play(referee=world.referee, turns_near=30)
    row = {"referee": world.referee, "team": world.teams["A"], "player": world.player("A1")}[subject]
    subject_type = subject_types[reference(row)[0]]
    kinds, chance = sorted({*subject_type.summed, *subject_type.counted}), random.Random(1)
    standing = list(
        world.league.entries.filter(subject_type=subject_type.key, subject_id=row.pk).exclude(revision=None)
    )
    for _turn in range(30):
        chance.shuffle(standing)
        reversals = [reversal(standing.pop()) for _nth in range(min(chance.randrange(3), len(standing)))]
        new = [bare(row, chance.choice(kinds), chance.randrange(-2, 6)) for _nth in range(chance.randrange(3))]
        posted(world, *reversals, *new)
        standing += new
        assert list(stale_rows(subject_type, world.league.pk)) == []


def test_a_reversed_commendation_leaves_neither_its_xp_nor_its_count(world):
    first, second = (effect(world.referee, referee_kinds.COMMENDED, xp) for xp in (5, 3))
    posted(world, first, second, effect(world.referee, referee_kinds.SEND_OFF, 2))
    posted(world, reversal(first))
    referee = fresh(world.referee)
    assert (referee.xp, referee.commendations, referee.send_offs, referee.casualties) == (5, 1, 1, 0)


def test_a_wrong_total_heals_at_the_next_entry_that_is_only_summed(world):
    player = world.player("A1")
    type(player).objects.update(spp=99)
    posted(world, bare(player, min(subject_types["player"].summed), 3))
    assert fresh(player).spp == 3
