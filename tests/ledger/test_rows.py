"""The quick ways to make and store a row give what Django's own do."""

import pytest
from django.apps import apps
from django.utils import timezone

from leagues.models import Tap
from ledger.rows import Row, insert, unsaved

pytestmark = pytest.mark.database


def columns(row):
    """Of a default that is made anew each time, only its type."""
    return {
        each.attname: type(value) if callable(each.default) else value
        for each in row._meta.concrete_fields
        for value in [getattr(row, each.attname)]
    }


@pytest.mark.parametrize("model", [each for each in apps.get_models() if issubclass(each, Row)])
def test_an_unsaved_row_has_the_defaults_and_shares_no_list(model):
    one, other = unsaved(model), unsaved(model)
    assert columns(one) == columns(model())
    assert (one.pk, one._state.adding) == (None, True)
    assert not [
        name for name, value in vars(one).items() if isinstance(value, list | dict) and value is vars(other)[name]
    ]


def test_a_column_that_does_not_exist_is_refused():
    with pytest.raises(TypeError, match="no such column: report"):
        unsaved(Tap, report=1)


def test_an_inserted_row_reads_back_and_can_be_saved_again(world):
    where = {"report_id": world.match("AB").fixture.report.pk, "screen": "companion", "author_id": world.boss.user.pk}
    start = timezone.now()
    tap = insert(unsaved(Tap, key="100%s '", data={"é": [1, None]}, **where))
    stored = Tap.objects.get()
    assert (stored.pk, stored.key, stored.data) == (tap.pk, "100%s '", {"é": [1, None]})
    assert start <= stored.made_at <= timezone.now()
    tap.key = "again"
    tap.save()
    assert Tap.objects.get().key == "again"
