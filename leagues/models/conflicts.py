from django.conf import settings
from django.db import models

from leagues.models.fixtures import Fixture
from leagues.models.league import League
from ledger import clock


class ConflictQuerySet(models.QuerySet["Conflict"]):
    def open(self) -> "ConflictQuerySet":
        return self.filter(state=Conflict.State.OPEN)

    def decided(self) -> "ConflictQuerySet":
        """The latest first, and after all others those that `has_lapsed` is true of."""
        lapsed = models.Q(state=Conflict.State.ACCEPTED, holds=False)
        return self.exclude(decided_at=None).alias(lapsed=lapsed).order_by("lapsed", "-decided_at", "-id")


class Conflict(models.Model):
    """Something in a history that an earlier change has left without grounds. One that clears by itself is deleted."""

    class State(models.TextChoices):
        OPEN = "open"
        ACCEPTED = "accepted"
        REVERSED = "reversed"

    league = models.ForeignKey(League, models.CASCADE, related_name="conflicts")
    owner = models.CharField(max_length=40)  # Whose history: "competitor:7", or as in a revision's `involves`.
    kind = models.CharField(max_length=40)
    subject_type = models.CharField(max_length=20)
    subject_id = models.BigIntegerField()
    key = models.CharField(max_length=140)  # The same for as long as it is the same conflict.
    depth = models.IntegerField(default=0)  # How far it is out. An accepted conflict comes back if this grows.
    data = models.JSONField(default=dict)
    fixture = models.ForeignKey(Fixture, models.CASCADE, null=True, related_name="conflicts")
    entry = models.ForeignKey("ledger.Entry", models.CASCADE, null=True, related_name="+")  # What reversing cancels.

    state = models.CharField(max_length=20, choices=State, default=State.OPEN)
    holds = models.BooleanField(default=True)
    raised_at = models.DateTimeField(default=clock.now)
    decided_by = models.ForeignKey(settings.AUTH_USER_MODEL, models.PROTECT, null=True, related_name="+")
    decided_at = models.DateTimeField(null=True)

    objects = ConflictQuerySet.as_manager()

    class Meta:
        ordering = ["id"]

    def __str__(self) -> str:
        return self.key

    @property
    def has_lapsed(self) -> bool:
        """It was accepted, but what was accepted has since been voided, corrected or made worse."""
        return self.state == self.State.ACCEPTED and not self.holds
