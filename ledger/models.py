import sys

from django.conf import settings
from django.db import models
from django.db.models.functions import Coalesce
from django.utils.translation import gettext_lazy as _

from ledger import clock
from ledger.dice import Source, Throw


class Cause(models.TextChoices):
    REPORT = "report", _("Match report")
    CREATION = "creation", _("Creation")
    DECISION = "decision", _("Decision")
    MOVE = "move", _("Move between leagues")
    ADJUSTMENT = "adjustment", _("Manual adjustment")
    PURCHASE = "purchase", _("Purchase or dismissal")
    UNDO = "undo", _("Undone")
    CORRECTION = "correction", _("Correction of a report")
    VOID = "void", _("Voiding of a report")
    KNOCK_ON = "knock-on", _("Knock-on effect")
    CONFLICT = "conflict", _("Conflict resolved")
    REDRAFT = "redraft", _("Between seasons")
    SEASON = "season", _("Running of the season")
    SCORING = "scoring", _("Change of scoring")
    IMPORT = "import", _("Import from a file")


class EntryQuerySet(models.QuerySet["Entry"]):
    def standing(self) -> "EntryQuerySet":
        """The entries that count: a reversal and what it reverses cancel out."""
        # For a plain IS NULL, SQLite would use the index on `reverses`, and so read the whole ledger.
        return self.alias(cancels=Coalesce("reverses", 0, output_field=models.BigIntegerField())).filter(
            cancels=0, reversal=None
        )

    def marking_reversed(self) -> "EntryQuerySet":
        """Give each entry `is_reversed`, by which a page strikes it through."""
        return self.annotate(is_reversed=models.Q(reversal__isnull=False))


class Entry(models.Model):
    """One effect on one subject. It stores keys and numbers, and is never changed or deleted."""

    league = models.ForeignKey("leagues.League", models.CASCADE, related_name="entries")
    subject_type = models.CharField(max_length=20)
    subject_id = models.BigIntegerField()
    kind = models.CharField(max_length=40)
    amount = models.IntegerField(default=0)
    data = models.JSONField(default=dict)
    dice = models.JSONField(default=list)
    result_typed = models.BooleanField(default=False)

    cause = models.CharField(max_length=20, choices=Cause)
    revision = models.ForeignKey("leagues.Revision", models.RESTRICT, null=True, related_name="entries")
    step = models.CharField(max_length=20, blank=True)
    reason = models.TextField(blank=True)
    author = models.ForeignKey(settings.AUTH_USER_MODEL, models.PROTECT, null=True, related_name="+")
    happened_at = models.DateTimeField(default=clock.now)
    posted_at = models.DateTimeField(default=clock.now)

    reverses = models.OneToOneField("self", models.RESTRICT, null=True, related_name="reversal")
    place = models.BigIntegerField(null=True)  # For one that amends the past: the id of the entry that it stands at.
    batch = models.CharField(max_length=40, blank=True, db_index=True)  # Shared by the entries of one tap.

    objects = EntryQuerySet.as_manager()

    class Meta:
        ordering = ["id"]
        verbose_name_plural = "entries"
        indexes = [
            models.Index(fields=["subject_type", "subject_id"]),
            # A subject's summed kinds are added up, or passed over, without reading their rows.
            models.Index(name="entry_sums", fields=["subject_type", "subject_id", "kind", "reverses", "amount"]),
        ]
        constraints = [
            models.CheckConstraint(
                name="adjustment_has_reason", condition=~models.Q(cause=Cause.ADJUSTMENT, reason="")
            ),
            models.CheckConstraint(
                name="report_has_revision", condition=~models.Q(cause=Cause.REPORT, revision__isnull=True)
            ),
        ]

    def __str__(self) -> str:
        return f"{self.kind} ({self.subject_type} {self.subject_id})"

    def get_cause_display(self) -> str:  # type: ignore[no-redef]
        """Django's own translates every cause to find one."""
        return str(Cause(self.cause).label)

    @property
    def position(self) -> int:
        """Its rank in its subject's history. One that is neither posted nor placed comes last."""
        return self.place or self.pk or sys.maxsize

    @property
    def mentions(self) -> tuple[str, int] | None:
        """The type and the id of the other subject that it names, if it names one."""
        return tuple(self.data["mentions"]) if "mentions" in self.data else None

    @property
    def has_server_dice(self) -> bool:
        return any(throw.source is Source.SERVER for throw in self.throws)

    @property
    def throws(self) -> list[Throw]:
        return [Throw(**{**throw, "source": Source(throw["source"])}) for throw in self.dice]


class Roll(models.Model):
    """A die rolled by the server, kept under the question it answers so that it is never rolled again."""

    league = models.ForeignKey("leagues.League", models.CASCADE, related_name="rolls")
    fixture = models.ForeignKey("leagues.Fixture", models.RESTRICT, null=True, related_name="rolls")
    occasion = models.CharField(max_length=100)
    question = models.CharField(max_length=40)
    die = models.CharField(max_length=8)
    value = models.PositiveSmallIntegerField()
    rolled_at = models.DateTimeField(default=clock.now)

    class Meta:
        constraints = [models.UniqueConstraint(name="one_roll", fields=["league", "occasion", "question", "die"])]

    def __str__(self) -> str:
        return f"{self.occasion} {self.question}: {self.die} = {self.value}"
