from django.db import models

from leagues.models import Report


class TeamSheet(models.Model):
    """Holds what a coach has said of his team before a match. A team without one lines up as its roster stands."""

    report = models.ForeignKey(Report, models.CASCADE, related_name="team_sheets")
    side = models.PositiveSmallIntegerField()
    left_out = models.JSONField(default=list)
    brought_in = models.JSONField(default=list)  # Players who played, although their hiring was recorded later.
    journeymen = models.JSONField(default=dict)  # Their positions by slot, where the roster gives a choice.
    hires = models.JSONField(default=list)
    prayers = models.JSONField(default=list)
    petty_cash = models.PositiveIntegerField(default=0)
    edits = models.PositiveIntegerField(default=0)

    class Meta:
        constraints = [models.UniqueConstraint(name="one_team_sheet", fields=["report", "side"])]

    def __str__(self) -> str:
        return f"{self.report}: {self.side}"
