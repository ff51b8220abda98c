"""The words for the journal rows about a league's own content."""

from django.utils.translation import gettext_lazy as _

from leagues.content.books import keepers
from leagues.content.specs import name_of
from leagues.display.content import field_words
from leagues.display.journal import Field, register_journal
from leagues.journal import kinds
from leagues.models import League
from leagues.rules.content import Row

KINDS = {
    kinds.CONTENT_ADDED: _("Own content added"),
    kinds.CONTENT_CHANGED: _("Own content changed"),
    kinds.CONTENT_DELETED: _("Own content deleted"),
}


def _row(told: Row, league: League) -> str:
    return f"{name_of(told)} ({keepers[league.game_key].books()[told['book']].tables[told['table']].label})"


def _values(told: Row, league: League) -> str:
    content = keepers[league.game_key].stored(league, told["book"])
    return " ; ".join(map(str, field_words(content.book.tables[told["table"]], told["values"], content.tables)))


def register() -> None:
    register_journal(KINDS, content_row=Field(_("Content"), _row), content=Field(_("Values"), _values))
