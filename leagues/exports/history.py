"""The ledger and the journal as spreadsheets. Columns keep their names and places: a new one goes at the end."""

import heapq
from collections.abc import Iterable, Iterator, Mapping
from datetime import datetime
from operator import itemgetter

from django.db.models import QuerySet
from django.utils.translation import gettext as _

from accounts.models import User
from leagues.display.journal import JournalLine, describe
from leagues.display.people import Person
from leagues.display.trail import revisions_of
from leagues.models import Entrant, JournalRow, League, Revision
from leagues.utils.spreadsheets import Cell
from ledger import wording
from ledger.dice import Source
from ledger.models import Cause, Entry
from ledger.registry import wordings


def _minute(league: League, moment: datetime) -> str:
    return moment.astimezone(league.zone).replace(tzinfo=None).isoformat(" ", "minutes")


def _headings(figures: Mapping[str, str]) -> list[Cell]:
    return [
        *(_("Entry"), _("Date"), _("Subject"), _("Effect"), _("Amount"), _("Unit"), _("Dice"), _("Cause")),
        *(_("Season"), _("Round"), _("Match"), _("Revision"), _("Filed by"), _("Confirmed by")),
        *(_("Author"), _("Reason"), _("Rule")),
        *figures.values(),
        *(_("Cancels entry"), _("Posted on")),
    ]


def _dice(entry: Entry) -> str:
    if entry.result_typed:
        return _("Result given by the coaches")
    server, typed = _("server"), _("typed")
    return ", ".join(
        f"{throw.die}: {throw.value} ({server if throw.source is Source.SERVER else typed})" for throw in entry.throws
    )


def _accounts(entries: Iterable[Entry]) -> dict[int | None, str]:
    authors = User.objects.filter(pk__in={entry.author_id for entry in entries if entry.author_id})
    return {None: "", **{author.pk: str(author) for author in authors}}


def _report(revision: Revision) -> list[Cell]:
    fixture = revision.fixture
    signed = str(revision.filer), str(revision.settlement.confirmer or _("silence"))
    return [fixture.round.season.name, fixture.round.number, str(fixture), revision.number, *signed]


def _entry_cells(
    league: League, entries: QuerySet[Entry], figures: Mapping[str, str]
) -> Iterator[tuple[Entry, list[Cell]]]:
    """A report is worded once for all its entries. A penalty, a bye or an honour has its season too."""
    causes = {key: str(label) for key, label in Cause.choices}
    seasons = dict(Entrant.objects.filter(season__league=league).values_list("pk", "season__name"))
    found = list(entries)
    accounts = _accounts(found)
    reports = {pk: _report(revision) for pk, revision in revisions_of(league, found).items()}
    units = {key: str(kind.unit) for key, kind in wordings.items()}
    for line in wording.describe(league.pk, league.slug, found):
        entry = line.entry
        report: list[Cell] = [""] * 6
        if entry.revision_id:
            report = reports[entry.revision_id]
        elif entry.subject_type == "entrant":
            report[:2] = seasons[entry.subject_id], entry.data.get("round", "")
        what = line.subject, line.text, entry.amount, units[entry.kind], _dice(entry), causes[entry.cause]
        why = accounts[entry.author_id], entry.reason, line.rule
        happened, posted = _minute(league, entry.happened_at), _minute(league, entry.posted_at)
        more = *map(entry.data.get, figures), entry.reverses_id, posted
        yield entry, [entry.pk, happened, *what, *report, *why, *more]


def ledger_sheet(league: League, entries: QuerySet[Entry], figures: Mapping[str, str]) -> Iterator[list[Cell]]:
    """`figures` adds a column for each of these keys of the entries' data, under its heading."""
    yield _headings(figures)
    for _entry, cells in _entry_cells(league, entries, figures):
        yield cells


def _lines(league: League, rows: QuerySet[JournalRow]) -> list[JournalLine]:
    return describe(league, rows.select_related(None).prefetch_related("author"), links=False)


def round_of(row: JournalRow) -> int | None:
    """Give the number of the round that a row is about, or of its match's."""
    number: int | None = (row.match or row.subject).get("round")
    return number


def _where(row: JournalRow, seasons: Mapping[int | None, str]) -> list[Cell]:
    """A season has one name in a sheet, so that a spreadsheet can filter on it. A match has the name of its day."""
    return [seasons.get(row.season_id, row.season_name), round_of(row) or "", row.match["name"] if row.match else ""]


def _season_names(league: League) -> dict[int | None, str]:
    return dict(league.seasons.values_list("pk", "name"))


def _before_and_after(line: JournalLine) -> Iterator[Cell]:
    for side in ("old", "new"):
        given = ({"label": change.label, "value": getattr(change, side)} for change in line.changes)
        yield " · ".join(_("%(label)s: %(value)s") % words for words in given if words["value"])


def journal_sheet(league: League, rows: QuerySet[JournalRow]) -> Iterator[list[Cell]]:
    yield [
        *(_("Journal row"), _("Date"), _("Kind"), _("Action"), _("Author"), _("Subject"), _("Before"), _("After")),
        *(_("Reason"), _("Season"), _("Round"), _("Match")),
    ]
    seasons = _season_names(league)
    for line in _lines(league, rows):
        row = line.row
        what = row.kind, line.label, str(row.author or ""), line.subject, *_before_and_after(line)
        yield [row.pk, _minute(league, row.at), *what, row.reason, *_where(row, seasons)]


def history_sheet(
    league: League, entries: QuerySet[Entry], rows: QuerySet[JournalRow], people: Mapping[int, Person]
) -> Iterator[list[Cell]]:
    """Write the ledger's columns and then the journal's, the first posted first."""
    names: dict[int | None, str] = {pk: person.league_name for pk, person in people.items()}
    journal = _("Journal")
    seasons = _season_names(league)

    def posted() -> Iterator[tuple[datetime, list[Cell]]]:
        for entry, cells in _entry_cells(league, entries.order_by("posted_at", "id"), {}):
            yield entry.posted_at, [*cells, names.get(entry.author_id, ""), None, "", ""]

    def noted() -> Iterator[tuple[datetime, list[Cell]]]:
        for line in _lines(league, rows.order_by("at", "id")):
            row = line.row
            at = _minute(league, row.at)
            what = line.subject, line.label, None, "", "", journal, *_where(row, seasons), "", "", ""
            why = str(row.author or ""), row.reason, "", None, at, names.get(row.author_id, "")
            yield row.at, [None, at, *what, *why, row.pk, *_before_and_after(line)]

    yield [*_headings({}), _("Author’s name in the league"), _("Journal row"), _("Before"), _("After")]
    for _at, cells in heapq.merge(noted(), posted(), key=itemgetter(0)):
        yield cells
