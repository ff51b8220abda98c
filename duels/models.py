from datetime import datetime

from django.db import models
from django.urls import reverse
from django.utils import timezone

from duels.rules.bout import Contender, System
from duels.rules.career import CAREER, FighterCareer
from leagues.models import Competitor, League


def on_clock(league: League, moment: datetime | None = None) -> datetime:
    """Convert a moment to the league's clock, with no time zone, as the rules count time."""
    return timezone.localtime(moment, league.zone).replace(tzinfo=None)


class DuelRules(models.Model):
    league = models.OneToOneField(League, models.CASCADE, related_name="duel_rules")
    system = models.CharField(max_length=20, default=System.OEIL_NOIR.value)
    detailed_criticals = models.BooleanField(default=True)
    stun_until_passed = models.BooleanField(default=False)

    class Meta:
        verbose_name_plural = "duel rules"

    def __str__(self) -> str:
        return str(self.league)


class Fighter(Competitor):
    record = models.JSONField(default=dict)  # Cached from the ledger: his `Career`.

    def get_absolute_url(self) -> str:
        return reverse("fighter", args=[self.league.slug, self.pk])

    @property
    def career(self) -> FighterCareer:
        return CAREER.validate_python(self.record)

    def contender(self, moment: datetime) -> Contender:
        career = self.career
        return Contender(career.sheet, career.health.on(moment))
