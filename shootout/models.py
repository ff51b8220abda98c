from django.conf import settings
from django.db import models

from leagues.models import Competitor, Fixture
from ledger import clock


class Agreement(models.Model):
    """Records a team's word, before kick-off, that a shootout will settle this match if it ends level."""

    fixture = models.ForeignKey(Fixture, models.CASCADE, related_name="agreements")
    competitor = models.ForeignKey(Competitor, models.CASCADE, related_name="+")
    author = models.ForeignKey(settings.AUTH_USER_MODEL, models.PROTECT, related_name="+")
    given_at = models.DateTimeField(default=clock.now)

    class Meta:
        constraints = [models.UniqueConstraint(name="one_agreement", fields=["fixture", "competitor"])]

    def __str__(self) -> str:
        return f"{self.fixture}: {self.competitor}"
