"""The busiest pages take 15 queries at most, and no more as a league grows."""

import pytest
from django.db import connection, transaction
from django.test.utils import CaptureQueriesContext

from accounts.models import User
from benchmarks import leagues
from benchmarks.site import jobs
from leagues import kept, tasks
from ledger.dice import seeded
from tests.world import browser_of

MOST = 15


@pytest.mark.parametrize("size", [leagues.Size(1, 4, 2), leagues.Size(2, 6, 3)], ids=["small", "larger"])
def test_for_a_coach_a_commissioner_and_a_visitor(site, monkeypatch, size):
    monkeypatch.setattr("leagues.services.reports.ring", lambda pk: transaction.on_commit(lambda: tasks.settle(pk)))
    with seeded(1):
        leagues.blood_bowl(size)
        leagues.mordheim(size)
    counts = {}
    for name, (ask,) in jobs.reading().items():
        boss = User.objects.get(username="campaigner" if name == "warband" else leagues.COMMISSIONER)
        for role, client, headers in [
            ("coach", browser_of(None), ask["headers"]),
            ("commissioner", browser_of(boss), {}),
            ("visitor", browser_of(None), {}),
        ]:
            kept.pages.clear()
            with CaptureQueriesContext(connection) as queries:
                page = client.get(ask["path"], headers=headers)
            assert page.status_code == 200
            counts[name, role] = len(queries)
    assert {key: count for key, count in counts.items() if count > MOST} == {}
