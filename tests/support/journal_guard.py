"""Fails any test in which the site writes league data with neither a ledger entry nor a journal row.

It watches the SQL of the test's own thread, one transaction at a time. What a test writes by itself is let through.
"""

import inspect
import re
from contextlib import contextmanager
from functools import cache
from pathlib import Path

from django.apps import apps
from django.db import connection, transaction

from exchange.exports.archive import way_to_league
from leagues.display.journal import fields, kind_labels
from leagues.models import JournalRow

ROOT = str(Path(__file__).parents[2])
WRITE = re.compile(r'(INSERT INTO|UPDATE|DELETE FROM) "(\w+)"')
RECORDS = {"ledger_entry", "leagues_journalrow"}
EXEMPT = {
    "leagues_tap": "Part of a draft.",
    "teams_teamsheet": "Part of a draft.",
    "ledger_roll": "Append-only, and listed on the page of dice.",
    "leagues_conflict": "Worked out from the ledger.",
    "leagues_rosternotice": "A coach's own reminder of what the journal and the conflicts say.",
    "warbands_sitting": "Answers so far to a decision that is not made yet.",
    "exchange_upload": "A file that is not imported yet.",
    "news_notice": "Mail.",
    "news_postmark": "Mail.",
}
# By the file and the function that is on the stack.
EXEMPT_WORK = {
    "leagues/services/writing.py:renew_version": "For the page cache.",
    "leagues/services/leagues.py:delete_league": "The journal goes too.",
    "leagues/services/drafts.py:drafting": "A draft is not the league's yet.",
    "leagues/services/settlement.py:_begin_try": "Counts a try. One that succeeds posts entries.",
    "leagues/services/settlement.py:settle_waiting": "Notes why a try failed.",
    "ledger/posting.py:recompute": "Totals, worked out from the ledger.",
    "exchange/backups/restore.py": "Brings the journal with it.",
    "teams/services/hiring.py:_with_shirt": "A draft's star or mercenary, who is on no roster.",
    "teams/report/squads.py:enlist": "A draft's journeyman, who is on no roster.",
}


@cache
def _league_tables():
    return {model._meta.db_table for model in apps.get_models() if way_to_league(model)} - EXEMPT.keys()


def _writer():
    """The place in the source that is writing, unless a test is, or work that is exempt."""
    frame, places = inspect.currentframe(), []
    while frame:
        path = frame.f_code.co_filename
        if path.startswith(ROOT) and ".venv" not in path and path != __file__:
            places.append(f"{path[len(ROOT) + 1 :]}:{frame.f_code.co_name}")
        frame = frame.f_back
    places = [place for place in places if not place.startswith("tests/support/commits.py")]
    if not places or places[0].startswith(("tests/", "benchmarks/")) or "/migrations/" in places[0]:
        return None
    is_exempt = any(place in EXEMPT_WORK or place.partition(":")[0] in EXEMPT_WORK for place in places[:2])
    return None if is_exempt else places[0]


class Guard:
    def __init__(self):
        self.depth = len(connection.atomic_blocks)
        self.writes, self.has_record, self.faults = [], False, []

    def __call__(self, execute, sql, params, many, context):
        result = execute(sql, params, many, context)
        if found := WRITE.match(sql):
            verb, table = found.groups()
            if table in RECORDS:
                self.has_record = True
            elif table in _league_tables() and (verb == "INSERT INTO" or context["cursor"].rowcount):
                self.writes += [f"{writer}: {verb} {table}"] if (writer := _writer()) else []
            if len(connection.atomic_blocks) <= self.depth:
                self.finish(rolled_back=False)
        return result

    def finish(self, rolled_back):
        self.faults += [] if self.has_record or rolled_back else self.writes
        self.writes, self.has_record = [], False


@contextmanager
def guarding(monkeypatch):
    guard, leave, save = Guard(), transaction.Atomic.__exit__, JournalRow.save

    def leaving(self, error_type, *error):
        rolled_back = bool(error_type) or connection.needs_rollback
        is_watched = guard in connection.execute_wrappers
        if is_watched and len(connection.atomic_blocks) == guard.depth + 1:
            guard.finish(rolled_back)
        leave(self, error_type, *error)

    def saving(row, **options):
        unworded = ({row.kind} - kind_labels.keys()) | ({*row.old, *row.new} - fields.keys())
        guard.faults += [f"The journal has no words for “{name}”." for name in unworded]
        save(row, **options)

    monkeypatch.setattr(transaction.Atomic, "__exit__", leaving)
    monkeypatch.setattr(JournalRow, "save", saving)
    with connection.execute_wrapper(guard):
        yield guard
    assert not guard.faults, f"Written with neither an entry nor a journal row: {sorted(set(guard.faults))}"
