from django.db import models

from leagues.models import League
from teams.models.catalogues import catalogue_of
from teams.rules.building import FEWEST_PLAYERS, MOST_PLAYERS, Brief
from teams.rules.catalogue import Catalogue
from teams.rules.editions import EDITIONS, Edition
from teams.rules.mvp import MvpPick
from teams.rules.redraft import USUAL_CAP
from teams.rules.rosters import Roster


class HouseRules(models.Model):
    league = models.OneToOneField(League, models.CASCADE, related_name="house_rules")
    edition_key = models.CharField(max_length=20, default="bb2025")
    tracks_players = models.BooleanField(default=True)
    ban_after = models.PositiveSmallIntegerField(null=True, blank=True)
    budget = models.PositiveIntegerField(default=1_000_000)
    fewest_players = models.PositiveSmallIntegerField(default=FEWEST_PLAYERS)
    most_players = models.PositiveSmallIntegerField(default=MOST_PLAYERS)
    barred_races = models.JSONField(default=list)
    spp = models.JSONField(default=dict)  # Only the values that differ from the edition's.
    mvp = models.CharField(max_length=20, default=MvpPick.NAMED.value)
    typed_winnings = models.BooleanField(default=False)
    losses = models.BooleanField(default=True)  # Expensive mistakes, or spiralling expenses.
    redraft_cap = models.PositiveIntegerField(null=True, blank=True, default=USUAL_CAP)

    class Meta:
        verbose_name_plural = "house rules"

    def __str__(self) -> str:
        return f"{self.league}: {self.edition_key}"

    @property
    def edition(self) -> Edition:
        return EDITIONS[self.edition_key]

    @property
    def catalogue(self) -> Catalogue:
        return catalogue_of(self.edition_key, self.league.content_version)

    @property
    def offered(self) -> dict[str, Roster]:
        return {key: roster for key, roster in self.catalogue.rosters.items() if not roster.retired}

    @property
    def races(self) -> dict[str, Roster]:
        return {key: roster for key, roster in self.offered.items() if key not in self.barred_races}

    @property
    def fielded(self) -> int:
        """Journeymen bring a team up to this many."""
        return min(self.fewest_players, FEWEST_PLAYERS)

    def brief(self, roster: Roster) -> Brief:
        return Brief(self.catalogue, roster, self.budget, self.fewest_players, self.most_players)
