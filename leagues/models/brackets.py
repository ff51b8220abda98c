from django.db import models

from leagues.models.fixtures import Fixture
from leagues.models.seasons import Division, Round, Season
from leagues.rules.knockout import THIRD_PLACE, Slot


class Bracket(models.Model):
    """A knock-out: of one division, or with none of the whole season."""

    season = models.ForeignKey(Season, models.CASCADE, related_name="brackets")
    division = models.ForeignKey(Division, models.CASCADE, null=True, related_name="+")
    seeds = models.JSONField()  # Entrants, the best first.
    cuts = models.JSONField(default=dict)  # In play-offs, by entrant: the place that he needed, and had, in his table.
    dropped = models.JSONField(default=list)  # The deadlines of the empty rounds that made way for it.

    class Meta:
        ordering = ["id"]

    def __str__(self) -> str:
        return str(self.division or self.season)


class Tie(models.Model):
    """One pairing of a bracket. A seated entrant stays until a commissioner says otherwise, whatever is corrected."""

    bracket = models.ForeignKey(Bracket, models.CASCADE, related_name="ties")
    round = models.ForeignKey(Round, models.CASCADE, related_name="ties")
    to_final = models.PositiveSmallIntegerField()
    index = models.PositiveSmallIntegerField()
    places = models.JSONField()  # As in `rules.knockout`.
    walkover = models.IntegerField(null=True)  # Who went through without a match.
    fixture = models.OneToOneField(Fixture, models.SET_NULL, null=True, related_name="tie")

    class Meta:
        ordering = ["bracket_id", "-to_final", "index"]

    def __str__(self) -> str:
        return f"{self.bracket}: {self.round}"

    @property
    def slot(self) -> Slot:
        return Slot(self.to_final, self.index)

    @property
    def is_for_third(self) -> bool:
        return self.slot == THIRD_PLACE
