from django.conf import settings
from django.db import models

from leagues.models.league import League
from leagues.models.seasons import Round
from ledger import clock


class JournalRow(models.Model):
    """One thing that somebody did to a league. It is never changed or deleted.

    It outlives what it is about, so it holds plain ids, and the names of that day. People have an id and no name.
    """

    league = models.ForeignKey(League, models.CASCADE, related_name="journal")
    kind = models.CharField(max_length=40)
    at = models.DateTimeField(default=clock.now)
    # None: the site did it by itself.
    author = models.ForeignKey(settings.AUTH_USER_MODEL, models.PROTECT, null=True, related_name="+")
    subject_type = models.CharField(max_length=20)
    subject_id = models.BigIntegerField()
    subject = models.JSONField()  # As `leagues.journal.values.mention` gives it.
    old = models.JSONField(default=dict)
    new = models.JSONField(default=dict)
    reason = models.TextField(blank=True)

    season_id = models.BigIntegerField(null=True)
    season_name = models.TextField(blank=True)
    fixture_id = models.BigIntegerField(null=True)
    match = models.JSONField(null=True)  # The fixture's mention.

    class Meta:
        ordering = ["id"]
        indexes = [
            models.Index(name="journal_subject", fields=["subject_type", "subject_id"]),
            models.Index(name="journal_kind", fields=["league", "kind"]),
        ]

    def __str__(self) -> str:
        return f"{self.kind} ({self.subject_type} {self.subject_id})"

    @property
    def round(self) -> Round | None:
        """Its match's round as it was that day, not saved."""
        return Round(number=self.match["round"], to_final=self.match["to_final"]) if self.match else None
