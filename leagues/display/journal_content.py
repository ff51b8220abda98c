"""The words for the journal rows about a league's own content."""

from django.utils.translation import gettext_lazy as _

from leagues.content.books import keepers
from leagues.content.changes import RowChange
from leagues.content.specs import name_of
from leagues.display.content import change_words, field_words
from leagues.display.journal import Change, Field, register_journal
from leagues.journal import kinds
from leagues.models import League
from leagues.rules.content import Row

KINDS = {
    kinds.CONTENT_ADDED: _("Own content added"),
    kinds.CONTENT_CHANGED: _("Own content changed"),
    kinds.CONTENT_DELETED: _("Own content deleted"),
}


def _row(old: None, told: Row, league: League) -> list[Change]:
    table = keepers[league.game_key].books()[told["book"]].tables[told["table"]]
    return [Change(str(table.label), "", name_of(told))]


def _values(old: Row | None, new: Row | None, league: League) -> list[Change]:
    """Tell it field by field, as a file's preview does. A deleted row gives the values that it had."""
    told = new or old or {}
    content = keepers[league.game_key].stored(league, told["book"])
    table, tables = content.book.tables[told["table"]], content.tables
    if new is None:
        return [Change(had.label, had.new, "") for had in field_words(table, told["values"], tables)]
    return change_words(table, RowChange((), old and old["values"], new["values"]), tables, tables)


def register() -> None:
    register_journal(KINDS, content_row=Field(_("Content"), spread=_row), content=Field(_("Values"), spread=_values))
