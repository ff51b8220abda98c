"""A league's ledger and journal as one history."""

from collections.abc import Mapping
from dataclasses import dataclass
from datetime import datetime
from itertools import groupby

from django.core.paginator import Page
from django.db.models import QuerySet, Value

from leagues import limits
from leagues.display.journal import JournalLine, describe
from leagues.display.people import Person
from leagues.display.trail import cause_of, entries_by_id, lines_of
from leagues.forms.history import HistoryFilter
from leagues.models import JournalRow
from leagues.utils.paging import in_whole_runs
from ledger.models import Entry
from ledger.wording import Line

# At one instant, what somebody did comes before its effects.
JOURNAL, LEDGER = 0, 1

Key = tuple[datetime, int, int]  # When it was posted, where, and its id there.


@dataclass(frozen=True)
class Run:
    """The entries that share a cause, or the journal rows that one person wrote in one minute."""

    author: Person | None
    entries: list[Line]
    rows: list[JournalLine]


@dataclass(frozen=True)
class History:
    page: Page[Key]
    runs: list[Run]
    starts_midway: bool
    ends_midway: bool


def _latest_first(entries: QuerySet[Entry], rows: QuerySet[JournalRow]) -> QuerySet[Entry, Key]:
    posted = entries.annotate(source=Value(LEDGER)).values_list("posted_at", "source", "id").order_by()
    noted = rows.annotate(source=Value(JOURNAL)).values_list("at", "source", "id").order_by()
    return posted.union(noted, all=True).order_by("-posted_at", "-source", "-id")


def _read(keys: list[Key]) -> dict[Key, Entry | JournalRow]:
    found: dict[int, Mapping[int, Entry | JournalRow]] = {
        LEDGER: entries_by_id([pk for _at, source, pk in keys if source == LEDGER]),
        JOURNAL: JournalRow.objects.in_bulk([pk for _at, source, pk in keys if source == JOURNAL]),
    }
    return {key: found[key[1]][key[2]] for key in keys}


def _run_of(item: Entry | JournalRow) -> object:
    if isinstance(item, Entry):
        return LEDGER, cause_of(item)
    return JOURNAL, item.author_id, item.reason, item.at.replace(second=0, microsecond=0)


def history(form: HistoryFilter, page: str | None) -> History:
    """Word one page of what the form keeps, the last posted first."""
    league = form.league
    leaf = in_whole_runs(_latest_first(form.entries, form.rows), limits.AUDIT_SIZE, page, _read, _run_of)
    posted = [item for item in leaf.rows if isinstance(item, Entry)]
    noted = [item for item in leaf.rows if isinstance(item, JournalRow)]
    lines = {line.entry.pk: line for line in lines_of(league, posted, known=form.loaded)}
    notes = {line.row.pk: line for line in describe(league, noted, known=[*form.loaded, *form.seasons])}
    runs = []
    for _key, run in groupby(leaf.rows, _run_of):
        items = list(run)
        author = form.people.get(items[0].author_id or 0)
        if isinstance(items[0], Entry):
            runs.append(Run(author, [lines[entry.pk] for entry in reversed(items)], []))
        else:
            runs.append(Run(author, [], [notes[row.pk] for row in items]))
    return History(leaf.page, runs, leaf.starts_midway, leaf.ends_midway)
