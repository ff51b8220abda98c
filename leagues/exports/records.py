"""What auditors read: the ledger, the journal, the server's dice, the members and the conflicts."""

from collections.abc import Iterable, Iterator, Sequence
from datetime import datetime
from typing import Annotated, Any

from django.db.models import Q, QuerySet
from django.utils.translation import gettext_lazy as _
from pydantic import BaseModel

from leagues.access import Need
from leagues.display.conflicts import listed
from leagues.display.journal import describe
from leagues.display.trail import words
from leagues.exports.history import journal_sheet, ledger_sheet, round_of
from leagues.journal.subjects import about
from leagues.listings import Filters, Heading, Listing, Ref, Term, narrow, row_of
from leagues.models import Conflict, JournalRow, League, Member
from ledger.models import Entry, Roll
from ledger.registry import subject_types


class Subject(Ref):
    type: str


class EntryRow(BaseModel):
    """In a preview it has no id, and has not been posted."""

    id: int | None
    subject: Subject
    kind: str
    text: str
    amount: int
    data: dict[str, Any]
    dice: list[dict[str, Any]]
    cause: str
    reason: str
    author: str | None
    fixture: int | None
    happened_at: datetime
    reverses: int | None
    is_reversed: bool
    posted_at: datetime | None


def entry_rows(league: League, entries: Iterable[Entry]) -> Iterator[EntryRow]:
    for line in words(league, entries):
        entry = line.entry
        yield EntryRow(
            id=entry.pk,
            subject=Subject(type=entry.subject_type, id=entry.subject_id, name=line.subject),
            text=line.text,
            author=str(entry.author) if entry.author else None,
            fixture=entry.revision.fixture_id if entry.revision else None,
            reverses=entry.reverses_id,
            is_reversed=line.is_reversed,
            posted_at=entry.posted_at if entry.pk else None,
            **{
                key: getattr(entry, key) for key in ("kind", "amount", "data", "dice", "cause", "reason", "happened_at")
            },
        )


def _entries(league: League, filters: Filters) -> QuerySet[Entry]:
    entries = league.entries.all()
    for key in filters.keys() & subject_types.keys():
        entries = entries.filter(subject_type=key, subject_id=filters[key])
    return entries.filter(revision__fixture=filters["fixture"]) if "fixture" in filters else entries


def _listed_entries(league: League, entries: Sequence[Entry]) -> Iterator[EntryRow]:
    """Only the entries of the page are joined to anything."""
    page = Entry.objects.filter(pk__in=[entry.pk for entry in entries]).marking_reversed()
    return entry_rows(league, page.select_related("author", "revision").defer("revision__parts"))


class JournalItem(BaseModel):
    """In `old` and `new`, a thing is given by its type and id, with the name that it had that day."""

    id: int
    kind: str
    at: datetime
    author: str | None
    subject: Subject
    old: dict[str, Any]
    new: dict[str, Any]
    reason: str
    text: str
    season: Ref | None
    round: int | None
    fixture: Ref | None


def _journal(league: League, filters: Filters) -> QuerySet[JournalRow]:
    rows = league.journal.select_related("author").order_by("at", "id")
    for key, pk in filters.items():
        rows = rows.filter(about(league, key, pk) if key in subject_types else Q(**{f"{key}_id": pk}))
    return rows


def _journal_items(league: League, rows: Sequence[JournalRow]) -> Iterator[JournalItem]:
    for line in describe(league, rows, links=False):
        row = line.row
        yield row_of(
            JournalItem,
            row,
            author=str(row.author) if row.author else None,
            subject=Subject(type=row.subject_type, id=row.subject_id, name=line.subject),
            text=line.text,
            season=Ref(id=row.season_id, name=row.season_name) if row.season_id else None,
            round=round_of(row),
            fixture=Ref(id=row.fixture_id, name=row.match["name"]) if row.fixture_id else None,
        )


class _Subjects(Sequence[str]):
    """Some filters, and each type of subject, of which the games register theirs after this module has loaded."""

    def __init__(self, *others: str) -> None:
        self.others = others

    def __len__(self) -> int:
        return len(self.others) + len(subject_types)

    def __getitem__(self, index: Any) -> Any:
        return [*self.others, *subject_types][index]


class RollRow(BaseModel):
    id: Annotated[int, Heading(_("Number"))]
    rolled_at: Annotated[datetime, Heading(_("Date"))]
    fixture: int | None
    occasion: Annotated[str, Heading(_("Occasion"))]
    question: Annotated[str, Heading(_("Question"))]
    die: Annotated[str, Heading(_("Die"))]
    value: Annotated[int, Heading(_("Result"))]


def _roll_rows(league: League, rolls: Sequence[Roll]) -> Iterator[RollRow]:
    for roll in rolls:
        yield row_of(RollRow, roll, fixture=roll.fixture_id)


class MemberRow(BaseModel):
    id: int
    name: Annotated[str, Heading(_("Name"))]
    role: Annotated[Term, Heading(_("Role"))]
    account: Annotated[str | None, Heading(_("Username"))]
    teams: Annotated[list[Ref], Heading(_("Teams"))]


def _member_rows(league: League, members: Sequence[Member]) -> Iterator[MemberRow]:
    for member in members:
        role, teams = Term.of(member.role, member.get_role_display()), list(map(Ref.to, member.competitors.all()))
        yield MemberRow(
            id=member.pk, name=member.name, role=role, account=str(member.user) if member.user else None, teams=teams
        )


class ConflictRow(BaseModel):
    id: int
    raised_at: Annotated[datetime, Heading(_("Date"))]
    subject: Annotated[Subject, Heading(_("Subject"))]
    kind: str
    text: Annotated[str, Heading(_("Conflict"))]
    fixture: Annotated[Ref | None, Heading(_("Match"))]
    entry: Annotated[int | None, Heading(_("Entry"))]
    state: Annotated[Term, Heading(_("Status"))]
    decided_by: Annotated[str | None, Heading(_("Author"))]
    lapsed: Annotated[bool, Heading(_("No longer in force"))]


def _conflict_rows(league: League, conflicts: Sequence[Conflict]) -> Iterator[ConflictRow]:
    states = {"open": _("To decide"), "accepted": _("Accepted"), "reversed": _("Reversed")}
    for item in listed(league, conflicts):
        found = item.conflict
        yield ConflictRow(
            id=found.pk,
            raised_at=found.raised_at,
            subject=Subject(type=found.subject_type, id=found.subject_id, name=item.subject),
            kind=found.kind,
            text=item.text,
            fixture=Ref.maybe(item.fixture),
            entry=found.entry_id,
            state=Term.of(found.state, states[found.state]),
            decided_by=str(found.decided_by) if found.decided_by else None,
            lapsed=found.has_lapsed,
        )


ENTRIES = Listing(
    "entries",
    _("Ledger"),
    EntryRow,
    _entries,
    _listed_entries,
    _Subjects("fixture"),
    Need.AUDIT,
    opens=_Subjects("fixture"),
    sheet=lambda league, entries: ledger_sheet(league, entries, {}),
)
JOURNAL = Listing(
    "journal",
    _("Journal"),
    JournalItem,
    _journal,
    _journal_items,
    _Subjects("season", "fixture"),
    Need.AUDIT,
    sheet=journal_sheet,
)
ROLLS = Listing(
    "rolls",
    _("The server’s dice"),
    RollRow,
    lambda league, filters: narrow(league.rolls.order_by("pk"), filters),
    _roll_rows,
    ["fixture"],
    Need.AUDIT,
)
MEMBERS = Listing(
    "members",
    _("People"),
    MemberRow,
    lambda league, filters: league.members.select_related("user").prefetch_related("competitors"),
    _member_rows,
    need=Need.AUDIT,
)
CONFLICTS = Listing(
    "conflicts",
    _("Conflicts"),
    ConflictRow,
    lambda league, filters: league.conflicts.select_related("entry", "decided_by"),
    _conflict_rows,
    need=Need.AUDIT,
)
