from django.conf import settings
from django.db import models

from leagues.models.competitors import Competitor
from leagues.models.conflicts import Conflict
from leagues.models.fixtures import Fixture
from leagues.models.reports import Revision
from ledger import clock


class FiledParts(models.Model):
    """A revision's parts as they were filed, once a change to the past has restated the figures that it had copied."""

    revision = models.OneToOneField(Revision, models.CASCADE, related_name="as_filed")
    parts = models.JSONField()
    restated_at = models.DateTimeField(default=clock.now)  # The first time.

    class Meta:
        verbose_name_plural = "filed parts"

    def __str__(self) -> str:
        return str(self.revision)


class RosterNotice(models.Model):
    """Tells a competitor's coach that its past has changed, or holds a conflict."""

    class Why(models.TextChoices):
        CORRECTED = "corrected"
        VOIDED = "voided"
        KNOCK_ON = "knock-on"
        CONFLICT = "conflict"
        REVERSED = "reversed"

    competitor = models.ForeignKey(Competitor, models.CASCADE, related_name="roster_notices")
    why = models.CharField(max_length=20, choices=Why)
    fixture = models.ForeignKey(Fixture, models.CASCADE, null=True, related_name="+")  # Whose report was changed.
    conflict = models.ForeignKey(Conflict, models.CASCADE, null=True, related_name="+")
    author = models.ForeignKey(settings.AUTH_USER_MODEL, models.PROTECT, null=True, related_name="+")
    at = models.DateTimeField(default=clock.now)

    class Meta:
        ordering = ["id"]

    def __str__(self) -> str:
        return f"{self.competitor}: {self.why}"
