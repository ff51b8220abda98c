from datetime import datetime

from django.db import models
from django.utils.translation import gettext as _

from leagues import limits
from leagues.models import Competitor, Fixture, League, Member
from leagues.utils.addresses import address
from leagues.utils.dates import date_words
from ledger.models import Entry
from referees.rules.advances import THRESHOLDS, advances_earned
from referees.rules.board import Weights
from referees.rules.catalogue import Catalogue, Race, Skill, packaged
from referees.rules.duty import Duty
from teams.rules.casualties import Victim
from teams.rules.characteristics import Characteristic, profile

SWITCH_KEY = "referees"


def catalogue_of(league: League) -> Catalogue:
    """A career stores only changes to the lineman's figures, so the league's own content never moves them."""
    return packaged(league.house_rules.edition_key)


class CorpsRules(models.Model):
    league = models.OneToOneField(League, models.CASCADE, related_name="corps_rules")
    thresholds = models.CharField(max_length=20, default="crp")
    per_round = models.PositiveSmallIntegerField(null=True, blank=True)  # A referee's matches. None: any number.
    aims = models.JSONField(default=dict)
    players_advance = models.BooleanField(default=False)  # A referee's player picks his advances.

    class Meta:
        verbose_name_plural = "corps rules"

    def __str__(self) -> str:
        return f"{self.league}: {self.thresholds}"

    @property
    def weights(self) -> Weights:
        return Weights(**self.aims)


class Referee(models.Model):
    league = models.ForeignKey(League, models.CASCADE, related_name="referees")
    name = models.CharField(max_length=limits.NAME_LENGTH)
    race_key = models.CharField(max_length=20)
    came_from = models.OneToOneField("self", models.SET_NULL, null=True, related_name="successor")
    former_leagues = models.JSONField(default=list)  # Ids of the leagues that struck him off, even deleted ones.
    player = models.ForeignKey(Member, models.SET_NULL, null=True, related_name="referees")  # Who moves his figure.

    # Cached from the ledger.
    xp = models.IntegerField(default=0)
    advances = models.IntegerField(default=0)
    advances_brought = models.IntegerField(default=0)  # Earned elsewhere, perhaps on another table.
    skill_keys = models.JSONField(default=list)
    changes = models.JSONField(default=list)
    niggling = models.IntegerField(default=0)
    matches = models.IntegerField(default=0)
    turns = models.IntegerField(default=0)  # Of the matches in which he was judged.
    turns_near = models.IntegerField(default=0)
    commendations = models.IntegerField(default=0)
    send_offs = models.IntegerField(default=0)
    casualties = models.IntegerField(default=0)
    struck_off = models.BooleanField(default=False)
    dead = models.BooleanField(default=False)
    moved = models.BooleanField(default=False)
    left_at = models.DateTimeField(null=True)

    class Meta:
        ordering = ["name", "id"]

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return address("career", self.league.slug, self.pk)

    @property
    def catalogue(self) -> Catalogue:
        return catalogue_of(self.league)

    @property
    def race(self) -> Race:
        return self.catalogue.races[self.race_key]

    @property
    def skills(self) -> list[Skill]:
        return self.catalogue.skills_of(self.skill_keys)

    @property
    def characteristics(self) -> list[Characteristic]:
        return profile(self.catalogue.players.edition, self.catalogue.stats(self.race), self.changes)

    @property
    def record(self) -> Duty:
        """Return all his judged turns, as if they were one match."""
        return Duty(self.turns, self.turns_near)

    @property
    def victim(self) -> Victim:
        skills = self.skill_keys
        return Victim(self.niggling, "personal-apothecary" in skills, "regeneration" in skills, regenerates_last=True)

    @property
    def is_active(self) -> bool:
        return self.left_at is None and not self.moved

    @property
    def standing(self) -> str:
        if self.dead:
            return _("Dead")
        if self.struck_off:
            return _("Struck off")
        return _("No longer in the corps") if self.moved else _("Active")

    @property
    def may_move(self) -> bool:
        return self.struck_off and not (self.dead or self.moved)

    @property
    def level(self) -> int:
        """Count the advances that he has earned, taken or not."""
        return max(advances_earned(self.xp, self.league.corps_rules.thresholds), self.advances_brought, self.advances)

    @property
    def advances_due(self) -> int:
        if self.dead or self.moved:
            return 0
        return self.level - self.advances

    @property
    def next_threshold(self) -> int | None:
        ahead = THRESHOLDS[self.league.corps_rules.thresholds][self.level :]
        return ahead[0] if ahead and not (self.dead or self.moved) else None

    def had_left(self, played_at: datetime) -> bool:
        """A match played before the one that ended his career is still his, until a move closes his record."""
        return self.moved or (self.left_at is not None and self.left_at <= played_at)


class Assignment(models.Model):
    fixture = models.OneToOneField(Fixture, models.CASCADE, related_name="assignment")
    referee = models.ForeignKey(Referee, models.CASCADE, related_name="assignments")
    pinned = models.BooleanField(default=True)  # A proposal leaves it as it is.

    def __str__(self) -> str:
        return f"{self.fixture}: {self.referee}"


class Commitment(models.Model):
    """Records where a referee's player stands on a match: he has accepted it, declined it, or been relieved of it."""

    class State(models.TextChoices):
        ACCEPTED = "accepted"
        DECLINED = "declined"
        RELIEVED = "relieved"

    fixture = models.ForeignKey(Fixture, models.CASCADE, related_name="commitments")
    referee = models.ForeignKey(Referee, models.CASCADE, related_name="commitments")
    state = models.CharField(max_length=10, choices=State)
    scheduled_at = models.DateTimeField(null=True)  # The match's date when he answered.
    reason = models.TextField(blank=True)  # His own, for declining.
    why = models.CharField(max_length=20, blank=True)  # He was relieved: a `journal.Why`.
    is_noted = models.BooleanField(default=False)  # He has read that he was.

    class Meta:
        ordering = ["id"]
        constraints = [models.UniqueConstraint(name="one_commitment", fields=["fixture", "referee"])]

    def __str__(self) -> str:
        return f"{self.fixture}: {self.referee} ({self.state})"

    def accepts(self, scheduled_at: datetime | None) -> bool:
        """Whether he has accepted the match on this date. A new date asks him again."""
        return self.state == self.State.ACCEPTED and scheduled_at in (None, self.scheduled_at)


class KeyMatch(models.Model):
    """Marks a fixture that a commissioner has declared important."""

    fixture = models.OneToOneField(Fixture, models.CASCADE, related_name="key_match")

    def __str__(self) -> str:
        return str(self.fixture)


class Absence(models.Model):
    referee = models.ForeignKey(Referee, models.CASCADE, related_name="absences")
    first = models.DateField()
    last = models.DateField()

    class Meta:
        ordering = ["first", "last"]

    def __str__(self) -> str:
        return f"{self.referee}: {self.first} – {self.last}"

    @property
    def days(self) -> str:
        return " – ".join(date_words(day, "j F Y") for day in sorted({self.first, self.last}))


class Interest(models.Model):
    """Records a declared conflict of interest: the referee never gets this team."""

    referee = models.ForeignKey(Referee, models.CASCADE, related_name="interests")
    competitor = models.ForeignKey(Competitor, models.CASCADE, related_name="+")

    class Meta:
        ordering = ["id"]
        constraints = [models.UniqueConstraint(name="one_interest", fields=["referee", "competitor"])]

    def __str__(self) -> str:
        return f"{self.referee}: {self.competitor}"


class Departure(models.Model):
    """Tells the commissioners that a referee is gone, and which fixtures have lost him."""

    referee = models.ForeignKey(Referee, models.CASCADE, related_name="departures")
    entry = models.OneToOneField(Entry, models.CASCADE, related_name="+")
    released = models.PositiveIntegerField()
    fixtures = models.JSONField(default=list)  # Which ones, should a correction bring him back.
    unpinned = models.JSONField(default=list)
    dismissed = models.BooleanField(default=False)

    def __str__(self) -> str:
        return str(self.referee)
