from functools import cached_property
from itertools import zip_longest

from django.db import models
from django.urls import reverse
from django.utils.translation import gettext as _

from leagues import limits
from leagues.models.league import League, Member
from leagues.rules.standings import POINTS, Outcome


class Competitor(models.Model):
    """Whatever takes part in fixtures. Each game extends it."""

    league = models.ForeignKey(League, models.CASCADE, related_name="competitors")
    coach = models.ForeignKey(Member, models.RESTRICT, related_name="competitors")
    name = models.CharField(max_length=limits.NAME_LENGTH)

    class Meta:
        ordering = ["name", "id"]

    def __str__(self) -> str:
        return self.name


class Season(models.Model):
    league = models.ForeignKey(League, models.CASCADE, related_name="seasons")
    name = models.CharField(max_length=limits.NAME_LENGTH)

    class Meta:
        ordering = ["-id"]

    def __str__(self) -> str:
        return self.name


class Entrant(models.Model):
    """A competitor's line in a season's table. Its figures are cached from the ledger."""

    season = models.ForeignKey(Season, models.CASCADE, related_name="entrants")
    competitor = models.ForeignKey(Competitor, models.RESTRICT, related_name="entrants")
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
    def played(self) -> int:
        return self.won + self.drawn + self.lost

    @property
    def points(self) -> int:
        return self.won * POINTS[Outcome.WIN] + self.drawn * POINTS[Outcome.DRAW] + self.lost * POINTS[Outcome.LOSS]

    @property
    def difference(self) -> int:
        return self.scored - self.conceded


class Round(models.Model):
    season = models.ForeignKey(Season, models.CASCADE, related_name="rounds")
    number = models.PositiveSmallIntegerField()
    deadline = models.DateField()

    class Meta:
        ordering = ["season_id", "number"]
        constraints = [models.UniqueConstraint(name="one_round_number", fields=["season", "number"])]

    def __str__(self) -> str:
        return _("Round %(number)s") % {"number": self.number}

    @property
    def title(self) -> str:
        """For lists that may mix seasons."""
        return f"{self.season} · {self}"


class FixtureQuerySet(models.QuerySet["Fixture"]):
    def with_details(self) -> "FixtureQuerySet":
        sides = models.Prefetch("sides", Side.objects.select_related("competitor__coach"))
        return self.select_related("round__season", "report__revision__settlement").prefetch_related(sides)


class Fixture(models.Model):
    league = models.ForeignKey(League, models.CASCADE, related_name="fixtures")
    round = models.ForeignKey(Round, models.CASCADE, related_name="fixtures")
    scheduled_at = models.DateTimeField(null=True, blank=True)

    objects = FixtureQuerySet.as_manager()

    class Meta:
        ordering = ["round_id", "id"]

    def __str__(self) -> str:
        return " – ".join(competitor.name for competitor in self.competitors)

    def get_absolute_url(self) -> str:
        return reverse("match", args=[self.league.slug, self.pk])

    @cached_property
    def competitors(self) -> list[Competitor]:
        return [side.competitor for side in self.sides.all()]

    @property
    def scoreline(self) -> list[tuple[Competitor, int | None]]:
        return list(zip_longest(self.competitors, self.report.filed.score if self.report.filed else []))

    @property
    def is_overdue(self) -> bool:
        return self.report.is_editable and self.round.deadline < self.league.today()


class Side(models.Model):
    fixture = models.ForeignKey(Fixture, models.CASCADE, related_name="sides")
    competitor = models.ForeignKey(Competitor, models.RESTRICT, related_name="sides")
    position = models.PositiveSmallIntegerField()  # 0 is at home.

    class Meta:
        ordering = ["fixture_id", "position"]
        constraints = [models.UniqueConstraint(name="one_side_a_position", fields=["fixture", "position"])]

    def __str__(self) -> str:
        return self.competitor.name
