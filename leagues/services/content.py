"""Saving a version of a league's own content."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any

from django.utils.translation import gettext as _

from leagues import limits
from leagues.access import Actor, require
from leagues.content import files
from leagues.content.books import BadContent, Content, Fault, Keeper, keeper_of
from leagues.content.changes import RowChange, changes
from leagues.content.checking import checked, rows_in
from leagues.errors import within_limit
from leagues.journal import kinds
from leagues.journal.recording import journal_row
from leagues.models import Competitor, ContentChange, JournalRow, League
from leagues.models.content import as_stored, overlay_of
from leagues.models.league import new_token
from leagues.rules.content import Place, Row, Rows
from leagues.services.review import review_listed
from leagues.services.writing import writing


@dataclass(frozen=True)
class Proposal:
    """A change that has passed every check."""

    before: Content
    after: Content
    changes: list[RowChange]
    warnings: list[str]


def use_of(keeper: Keeper, place: Place) -> str:
    """Say why a row cannot be deleted, if it cannot."""
    content = keeper.content
    mutual = content.book.table_of(place).mutual
    partner = (*place[:-1], content.rows[place].get(mutual))
    other = next((other for other in content.naming(place) if other != partner), None)
    return _in_use(content.title(other) if other else keeper.use_of(place))


def _in_use(user: str) -> str:
    return user and _("This is in use (%(user)s), so it can be retired but not deleted.") % {"user": user}


def propose(keeper: Keeper, rows: Rows) -> Proposal:
    """Check these rows as the whole of a league's content, and store nothing."""
    before, after = keeper.content, checked(keeper.book, rows)
    if len(files.write(after)) > limits.CONTENT_FILE:
        raise files.too_large()
    found = list(changes(before, after))
    gone = (change.place for change in found if change.new is None)
    if faults := [Fault(place, "", _in_use(user)) for place in gone if (user := keeper.use_of(place))]:
        raise BadContent(faults)
    return Proposal(before, after, found, keeper.foresee(after) if found else [])


def save(actor: Actor, edit: Callable[[Content], Rows]) -> Proposal:
    """`edit` is given the content as it is under the league's lock, and returns all of the league's own rows."""
    require(actor.commissions)
    with writing(actor.league):
        keeper = keeper_of(league := League.objects.get(pk=actor.league.pk))
        proposal = propose(keeper, edit(keeper.content))
        if proposal.changes:
            _store(league, proposal.after)
            keeper.saved(proposal.after)
            JournalRow.objects.bulk_create(_told(actor, proposal, change) for change in proposal.changes)
            review_listed(League.objects.get(pk=league.pk))
    actor.league.refresh_from_db()
    return proposal


def amend(actor: Actor, tables: Mapping[str, Any]) -> Proposal:
    """Set some fields, given in the shape of the file, and keep all else."""

    def edit(content: Content) -> Rows:
        given = rows_in(content.book, tables).items()
        return {**content.own, **{place: {**content.own.get(place, {}), **row} for place, row in given}}

    return save(actor, edit)


def _store(league: League, content: Content) -> None:
    stored, wanted = (
        {(table, key): row for table, rows in overlay.items() for key, row in rows.items()}
        for overlay in (overlay_of(content.book.key, league.content_version), content.overlay)
    )
    version = new_token()
    rows = [
        ContentChange(league=league, version=version, book=content.book.key, table=table, key=key, row=as_stored(row))
        for table, key in {**stored, **wanted}
        if (row := wanted.get((table, key))) != stored.get((table, key))
    ]
    if rows:  # There are none if only what the game keeps in its own tables has changed.
        within_limit(league.content_changes.count() + len(rows) - 1, limits.CONTENT_CHANGES, _("changes of content"))
        ContentChange.objects.bulk_create(rows)
        League.objects.filter(pk=league.pk).update(content_version=version)
        Competitor.objects.filter(league=league).update(content_version=version)


def _told(actor: Actor, proposal: Proposal, change: RowChange) -> JournalRow:
    """A journal row names the content as it was called that day, in both languages."""
    content = proposal.before if change.new is None else proposal.after
    where = {"book": content.book.key, "table": change.place[-2]}
    lineage = [content.rows[change.place[:end]] for end in range(2, len(change.place) + 1, 2)]
    names = {language: " · ".join(row.get(language) or row["name"] for row in lineage) for language in ("en", "fr")}

    def side(values: Row | None) -> dict[str, Any]:
        return {} if values is None else {"content": where | {"values": values}}

    kind = kinds.CONTENT_CHANGED
    if change.old is None or change.new is None:
        kind = kinds.CONTENT_ADDED if change.old is None else kinds.CONTENT_DELETED
    about = {"content_row": where | names | {"place": change.place}}
    return journal_row(actor, kind, actor.league, old=side(change.old), new=about | side(change.new))
