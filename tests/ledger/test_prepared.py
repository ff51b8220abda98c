"""Queries compiled once, and rows read once."""

from datetime import timedelta

import pytest
from django.db import transaction
from django.db.models import F
from django.db.models.functions import TruncDate
from django.utils import timezone

from leagues.models import Competitor, Fixture, Revision
from leagues.services.writing import locked
from ledger.memory import remembered, remembering
from ledger.models import Entry
from ledger.prepared import LONGEST, prepared

pytestmark = pytest.mark.database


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


@pytest.mark.parametrize(
    "build",
    [
        lambda rows: rows.values("kind", "pk", "data", "result_typed", match=F("revision__fixture")),
        lambda rows: rows.values(),
        lambda rows: rows.annotate(day=TruncDate("happened_at")).values_list("day", "revision__parts", "posted_at"),
        lambda rows: rows.values_list("amount", "kind", named=True),
        lambda rows: rows.values_list("revision__played_at", flat=True),
        lambda rows: rows.order_by("revision__number", "kind").values_list("subject_type").distinct(),
        lambda rows: rows.only("pk"),
    ],
)
def test_each_kind_of_set_holds_what_the_orm_gives(world, build):
    world.match("AB").scores("A1").play()
    ours = prepared(lambda league: build(Entry.objects.filter(league=league)))(world.league.pk)
    theirs = list(build(Entry.objects.filter(league=world.league)))
    assert len(ours) > 2
    assert [(type(each), each) for each in ours] == [(type(each), each) for each in theirs]


def test_joined_rows_have_every_column_and_know_each_other(world, django_assert_num_queries):
    world.match("AB").scores("A1").play()

    def columns(*rows):
        return [row and [getattr(row, each.attname) for each in row._meta.concrete_fields] for row in rows]

    def told(fixtures):
        return [columns(each, each.round, each.round.season, each.report, each.report.revision) for each in fixtures]

    expected = told(Fixture.objects.with_reports())
    with django_assert_num_queries(1):
        ours = prepared(lambda league: Fixture.objects.filter(league=league).with_reports())(world.league.pk)
        assert told(ours) == expected
        assert all(each.report.fixture is each and not hasattr(each, "tie") for each in ours)


def test_a_bulky_column_is_read_only_when_it_is_needed_and_survives_a_save(world):
    world.match("AB").scores("A1").play()
    stored = Revision.objects.get()
    read = prepared(lambda pk: Revision.objects.filter(pk=pk))
    (revision,) = read(stored.pk)
    assert ("parts" in vars(revision), revision.get_deferred_fields()) == (False, set())
    revision.save()
    assert Revision.objects.get().parts == stored.parts
    assert revision.parts == stored.parts
