from django.db import models

from leagues import limits
from leagues.models.league import League, Member


class Competitor(models.Model):
    """Whatever takes part in fixtures. Each game extends it."""

    league = models.ForeignKey(League, models.CASCADE, related_name="competitors")
    coach = models.ForeignKey(Member, models.RESTRICT, related_name="competitors")
    name = models.CharField(max_length=limits.NAME_LENGTH)
    has_past = models.BooleanField(default=False)  # It was imported with experience or results.
    # A copy of its league's, so that its catalogue is found without a query.
    content_version = models.CharField(max_length=32, blank=True)

    class Meta:
        ordering = ["name", "id"]

    def __str__(self) -> str:
        return self.name
