from datetime import datetime

from django.db import models

from leagues.models.league import League
from leagues.rules.content import NESTED, Row
from ledger import clock


class ContentChange(models.Model):
    """One row of a league's own content, as a save left it. Rows are only added, and one save's share a `version`."""

    league = models.ForeignKey(League, models.CASCADE, related_name="content_changes")
    version = models.CharField(max_length=32, db_index=True)  # A random token.
    at = models.DateTimeField(default=clock.now)
    book = models.CharField(max_length=20)  # The game, or its edition, whose tables it changes.
    table = models.CharField(max_length=20)
    key = models.CharField(max_length=40)
    row = models.JSONField(null=True)  # None: the league no longer has a row of its own here.

    class Meta:
        ordering = ["id"]

    def __str__(self) -> str:
        return f"{self.table}.{self.key} ({self.version})"


def overlay_of(book: str, version: str) -> dict[str, dict[str, Row]]:
    """Fold a league's changes up to a version. The empty version has none."""
    overlay: dict[str, dict[str, Row]] = {}
    if not version:
        return overlay
    last = ContentChange.objects.filter(version=version).latest("pk")
    changes = ContentChange.objects.filter(league=last.league_id, book=book, pk__lte=last.pk)
    for table, key, row in changes.values_list("table", "key", "row"):
        rows = overlay.setdefault(table, {})
        if row is None:
            rows.pop(key, None)
        else:
            rows[key] = row | {field: dict(row[field]) for field in NESTED if field in row}
    return overlay


def as_stored(row: Row | None) -> Row | None:
    """Turn a row's nested tables into lists of pairs, since PostgreSQL does not keep the order of an object's keys."""
    return row and {**row, **{field: list(row[field].items()) for field in NESTED if field in row}}


def version_at(league: League, moment: datetime) -> str:
    return league.content_changes.filter(at__lt=moment).values_list("version", flat=True).last() or ""
