"""Queries compiled once, and rows read once."""

from datetime import timedelta

import pytest
from django.db import transaction
from django.utils import timezone

from leagues.models import Competitor, Revision
from leagues.services.writing import locked
from ledger.memory import remembered, remembering
from ledger.models import Entry
from ledger.prepared import LONGEST, prepared


def entries(kind, ids, before, standing):
    found = Entry.objects.filter(kind=kind, subject_id__in=ids, happened_at__lt=before).select_related("revision")
    return found.standing() if standing else found


@remembered
def named(league):
    return Competitor.objects.filter(league=league)


def test_it_finds_what_the_orm_finds_whatever_came_before(world):
    world.match("AB").scores("A1").play().correcting("touchdown").scores("B1").correct()
    quick, now, sizes = prepared(entries), timezone.now(), set()
    everyone = list(world.season.entrants.values_list("pk", flat=True))
    for ids in (everyone, [], everyone[:3], everyone[:1], [*everyone, *range(-LONGEST, 0)], [2**62]):
        for arguments in [
            ("table.result", ids, now + timedelta(1), True),
            ("table.result", ids, now + timedelta(1), False),
            ("table.result", ids, now - timedelta(9), False),
            ("' OR 1=1 --%s", ids, now, False),
        ]:
            ours, theirs = (
                [(each.pk, each.data, each.happened_at, each.revision.parts, each.revision.filed_at) for each in rows]
                for rows in (quick(*arguments), entries(*arguments))
            )
            assert ours == theirs
            sizes.add(len(ours))
    assert {0, 2, 6} <= sizes


@pytest.mark.parametrize("name", ["100%s", "50%%", "O'Neil \\ $1"])
def test_a_constant_stays_text_beside_an_argument(world, name):
    Competitor.objects.filter(name="Team B").update(name=name)
    quick = prepared(lambda league: Competitor.objects.filter(name=name).filter(league=league))
    assert [[each.name for each in quick(pk)] for pk in (world.league.pk, 0, world.league.pk)] == [[name], [], [name]]


def test_an_id_too_large_for_any_column_finds_nothing(site):
    assert prepared(lambda pk: Revision.objects.filter(pk=pk))(2**70) == []


def test_a_query_that_changes_its_argument_is_refused(site):
    with pytest.raises(TypeError, match="as it is"):
        prepared(lambda pk: Revision.objects.filter(pk=pk + 1))(1)


def test_rows_are_read_once_and_each_caller_has_its_own(world, django_assert_num_queries):
    with remembering(), django_assert_num_queries(1):
        named(world.league.pk)[0].name = "Scribbled"
        assert named(world.league.pk)[0].name == "Team A"
    with django_assert_num_queries(1):
        named(world.league.pk)


def test_a_write_a_lock_and_a_rollback_each_make_them_be_read_again(world, django_assert_num_queries):
    def first():
        return named(world.league.pk)[0].name

    with remembering():
        assert first() == "Team A"
        with transaction.atomic(), transaction.atomic():
            Competitor.objects.filter(name="Team A").update(name="Aces")
            assert first() == "Aces"
            transaction.set_rollback(True)
        assert first() == "Team A"
        with locked(world.league), django_assert_num_queries(1):
            first()
