from datetime import datetime

from django.db import models
from django.utils.translation import get_language

from leagues import limits
from leagues.models import Competitor, League, Report
from teams.rules.casualties import Victim
from teams.rules.characteristics import Characteristic, profile
from teams.rules.editions import EDITIONS, Edition
from teams.rules.events import Act, By, Given, Happening, Phase, Shirt
from teams.rules.rosters import Position, Roster, rosters, skill_names


class HouseRules(models.Model):
    league = models.OneToOneField(League, models.CASCADE, related_name="house_rules")
    edition_key = models.CharField(max_length=20, default="bb2025")
    tracks_players = models.BooleanField(default=True)
    ban_after = models.PositiveSmallIntegerField(null=True, blank=True)

    class Meta:
        verbose_name_plural = "house rules"

    def __str__(self) -> str:
        return f"{self.league}: {self.edition_key}"

    @property
    def edition(self) -> Edition:
        return EDITIONS[self.edition_key]


class Team(Competitor):
    edition_key = models.CharField(max_length=20)
    race = models.CharField(max_length=40)

    # Cached from the ledger.
    treasury = models.IntegerField(default=0)
    rerolls = models.IntegerField(default=0)
    fans = models.IntegerField(default=0)
    apothecary = models.BooleanField(default=False)

    @property
    def edition(self) -> Edition:
        return EDITIONS[self.edition_key]

    @property
    def roster(self) -> Roster:
        return rosters(self.edition_key)[self.race]


class Player(models.Model):
    team = models.ForeignKey(Team, models.CASCADE, related_name="players")
    number = models.PositiveSmallIntegerField()
    name = models.CharField(max_length=limits.NAME_LENGTH, blank=True)
    position_key = models.CharField(max_length=40)

    # Cached from the ledger.
    spp = models.IntegerField(default=0)
    send_offs = models.IntegerField(default=0)
    niggling = models.IntegerField(default=0)
    changes = models.JSONField(default=list)
    learnt = models.JSONField(default=list)
    injured = models.BooleanField(default=False)
    banned = models.BooleanField(default=False)
    dead = models.BooleanField(default=False)
    out_since = models.DateTimeField(null=True)

    class Meta:
        ordering = ["team_id", "number"]

    def __str__(self) -> str:
        return f"{self.shirt} ({self.team})"

    @property
    def shirt(self) -> Shirt:
        return Shirt(self.pk, self.number, self.name)

    @property
    def position(self) -> Position:
        return self.team.roster.positions[self.position_key]

    @property
    def characteristics(self) -> list[Characteristic]:
        return profile(self.team.edition, self.position.stats, self.changes)

    @property
    def skills(self) -> list[str]:
        """In the reader's language."""
        language, names, values = get_language(), skill_names(self.team.edition_key), self.position.skill_values
        return [
            names[key].say(language) + (f" ({values[key].say(language)})" if key in values else "")
            for key in (*self.position.skills, *self.learnt)
        ]

    @property
    def victim(self) -> Victim:
        skills = {*self.position.skills, *self.learnt}
        return Victim(self.niggling, regeneration="regeneration" in skills, decay="decay" in skills)

    def is_out(self, played_at: datetime) -> bool:
        """A match played before the one that put him out is still his, whenever it is reported."""
        return self.out_since is not None and self.out_since <= played_at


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
    edits = models.PositiveIntegerField(default=0)
    removed = models.BooleanField(default=False)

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
            injury=Given(self.dice, self.result or None),
            phase=Phase(self.phase),
        )
