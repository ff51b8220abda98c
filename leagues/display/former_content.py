"""Names for content that was banned or deleted while a page that offered it was open."""

from leagues.content.books import keeper_of
from leagues.content.specs import name_of
from leagues.journal import kinds
from leagues.models import JournalRow, League
from leagues.rules.content import Place


def titles_ever(league: League) -> dict[Place, str]:
    """Name each row that the league has or has had. The journal keeps the names of the deleted ones."""
    content = keeper_of(league).content
    deletions = JournalRow.objects.filter(league=league, kind=kinds.CONTENT_DELETED).order_by("pk")
    deleted = (new["content_row"] for new in deletions.values_list("new", flat=True))
    titles = {tuple(row["place"]): name_of(row) for row in deleted if row["book"] == content.book.key}
    return titles | {place: content.title(place) for place in content.rows}
