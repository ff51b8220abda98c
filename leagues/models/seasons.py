from django.db import models
from django.urls import reverse
from django.utils.translation import gettext, gettext_lazy
from pydantic import TypeAdapter

from leagues import limits
from leagues.models.competitors import Competitor
from leagues.models.fixtures import Fixture, Stage
from leagues.models.league import League, Member
from leagues.rules.scoring import Scoring

_scoring = TypeAdapter(Scoring)


class Format(models.TextChoices):
    ROUND_ROBIN = "round-robin", gettext_lazy("Round robin")
    DOUBLE = "double", gettext_lazy("Double round robin")
    SWISS = "swiss", gettext_lazy("Swiss rounds")
    KNOCK_OUT = "knock-out", gettext_lazy("Knock-out")
    OPEN = "open", gettext_lazy("Open play")


class Season(models.Model):
    league = models.ForeignKey(League, models.CASCADE, related_name="seasons")
    name = models.CharField(max_length=limits.NAME_LENGTH)
    format = models.CharField(max_length=20, choices=Format, default=Format.ROUND_ROBIN)
    days_per_round = models.PositiveSmallIntegerField(default=14)
    paired = models.PositiveSmallIntegerField(default=0)  # How many of its Swiss rounds.
    scoring_rules = models.JSONField(default=dict)
    closed_at = models.DateTimeField(null=True)
    pays_prizes = models.BooleanField(default=False)
    past_since = models.DateField(null=True)  # The first day of one that was imported from before all the others.

    class Meta:
        ordering = [models.F("past_since").desc(nulls_first=True), "-id"]

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("table", args=[self.league.slug], query={"season": self.pk})

    @property
    def scoring(self) -> Scoring:
        return _scoring.validate_python(self.scoring_rules)

    @scoring.setter
    def scoring(self, scoring: Scoring) -> None:
        self.scoring_rules = _scoring.dump_python(scoring, mode="json")

    @property
    def has_table(self) -> bool:
        return self.format != Format.KNOCK_OUT

    @property
    def owner(self) -> str:
        """The `Conflict.owner` of the conflicts in its brackets and honours."""
        return f"season:{self.pk}"


class Division(models.Model):
    season = models.ForeignKey(Season, models.CASCADE, related_name="divisions")
    name = models.CharField(max_length=limits.NAME_LENGTH)

    class Meta:
        ordering = ["id"]

    def __str__(self) -> str:
        return self.name


class Entrant(models.Model):
    """A competitor's line in a season's table."""

    season = models.ForeignKey(Season, models.CASCADE, related_name="entrants")
    competitor = models.ForeignKey(Competitor, models.RESTRICT, related_name="entrants")
    division = models.ForeignKey(Division, models.CASCADE, null=True, related_name="entrants")
    seed = models.PositiveSmallIntegerField(default=0)
    withdrawn = models.BooleanField(default=False)
    former_coach = models.ForeignKey(Member, models.SET_NULL, null=True, related_name="+")  # When the season closed.

    # Cached from the ledger.
    points = models.IntegerField(default=0)
    won = models.IntegerField(default=0)
    drawn = models.IntegerField(default=0)
    lost = models.IntegerField(default=0)
    scored = models.IntegerField(default=0)
    conceded = models.IntegerField(default=0)
    tallies = models.JSONField(default=dict)  # The game's own columns.

    class Meta:
        constraints = [models.UniqueConstraint(name="one_entry_a_season", fields=["season", "competitor"])]

    def __str__(self) -> str:
        return self.competitor.name

    @property
    def coach(self) -> Member:
        return self.former_coach or self.competitor.coach

    @property
    def played(self) -> int:
        return self.won + self.drawn + self.lost

    @property
    def difference(self) -> int:
        return self.scored - self.conceded


class Round(models.Model):
    """All the divisions of a season play its rounds together."""

    season = models.ForeignKey(Season, models.CASCADE, related_name="rounds")
    number = models.PositiveSmallIntegerField()
    deadline = models.DateField()
    to_final = models.PositiveSmallIntegerField(null=True)  # In a knock-out: how many rounds come after it.

    class Meta:
        ordering = ["season_id", "number"]
        constraints = [models.UniqueConstraint(name="one_round_number", fields=["season", "number"])]

    def __str__(self) -> str:
        if self.to_final is None:
            return gettext("Round %(number)s") % {"number": self.number}
        names = [gettext("Final"), gettext("Semi-finals"), gettext("Quarter-finals")]
        return [*names, gettext("Round of 16"), gettext("Round of 32"), gettext("Round of 64")][self.to_final]

    @property
    def title(self) -> str:
        """Its name with its season's, for lists that may mix seasons."""
        return f"{self.season} · {self}"


class ByeQuerySet(models.QuerySet["Bye"]):
    def standing(self) -> "ByeQuerySet":
        """A bye lapses for as long as its team has a match that a commissioner has added to that round."""
        added = Fixture.objects.filter(round=models.OuterRef("round"), stage=Stage.LEAGUE, paired_in=None).uncancelled()
        return self.exclude(models.Exists(added.filter(sides__competitor=models.OuterRef("entrant__competitor"))))


class Bye(models.Model):
    """A round without an opponent. Only Swiss rounds store theirs, since there it is worth points."""

    round = models.ForeignKey(Round, models.CASCADE, related_name="byes")
    entrant = models.ForeignKey(Entrant, models.CASCADE, related_name="byes")

    objects = ByeQuerySet.as_manager()

    def __str__(self) -> str:
        return f"{self.round}: {self.entrant}"
