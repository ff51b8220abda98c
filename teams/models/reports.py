"""What a draft holds besides its fields."""

from django.conf import settings
from django.db import models

from leagues.models import Report
from teams.models.rosters import Player
from teams.rules.events import Act, By, Given, Happening, Phase


class TeamSheet(models.Model):
    """What a coach has said of his team before a match. A team without one lines up as its roster stands."""

    report = models.ForeignKey(Report, models.CASCADE, related_name="team_sheets")
    side = models.PositiveSmallIntegerField()
    left_out = models.JSONField(default=list)
    brought_in = models.JSONField(default=list)  # Players who played, although their hiring was recorded later.
    journeymen = models.JSONField(default=dict)  # Their positions by slot, where the roster gives a choice.
    hires = models.JSONField(default=list)
    petty_cash = models.PositiveIntegerField(default=0)
    edits = models.PositiveIntegerField(default=0)

    class Meta:
        constraints = [models.UniqueConstraint(name="one_team_sheet", fields=["report", "side"])]

    def __str__(self) -> str:
        return f"{self.report}: {self.side}"


class Event(models.Model):
    """One tap into a draft. A removed event stays, so that a late repeat of its tap cannot bring it back."""

    report = models.ForeignKey(Report, models.CASCADE, related_name="events")
    key = models.CharField(max_length=120)
    phase = models.CharField(max_length=20, default=Phase.MATCH.value)
    act = models.CharField(max_length=20)
    side = models.PositiveSmallIntegerField()
    player = models.ForeignKey(Player, models.RESTRICT, null=True, related_name="+")
    by = models.CharField(max_length=20, blank=True)
    culprit = models.ForeignKey(Player, models.RESTRICT, null=True, related_name="+")
    dice = models.JSONField(default=dict)
    result = models.CharField(max_length=20, blank=True)
    apothecary = models.BooleanField(default=False)
    edits = models.PositiveIntegerField(default=0)
    removed = models.BooleanField(default=False)
    # As on a `Tap`. Only an event tapped on the report's own page has an author and a device.
    author = models.ForeignKey(settings.AUTH_USER_MODEL, models.SET_NULL, null=True, related_name="+")
    made_at = models.DateTimeField(null=True)
    device = models.CharField(max_length=32, blank=True)

    class Meta:
        ordering = ["id"]
        constraints = [models.UniqueConstraint(name="one_event_a_tap", fields=["report", "key"])]

    def __str__(self) -> str:
        return f"{self.report}: {self.act}"

    @property
    def happening(self) -> Happening:
        return Happening(
            act=Act(self.act),
            side=self.side,
            player=self.player_id,
            by=By(self.by) if self.by else None,
            culprit=self.culprit_id,
            injury=Given(self.dice, self.result or None, self.apothecary),
            phase=Phase(self.phase),
        )

    @classmethod
    def of(cls, report: Report, key: str, event: Happening) -> "Event":
        return cls(
            report_id=report.pk,
            key=key,
            phase=event.phase,
            act=event.act,
            side=event.side,
            player_id=event.player,
            by=event.by or "",
            culprit_id=event.culprit,
            dice=event.injury.dice,
            result=event.injury.result or "",
            apothecary=event.injury.apothecary,
        )
