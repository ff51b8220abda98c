from functools import lru_cache

from django.db import models

from leagues import limits
from leagues.models import Competitor, League
from leagues.models.content import overlay_of
from leagues.utils.addresses import address
from leagues.utils.formatting import say
from warbands.rules.band import Fighter
from warbands.rules.catalogue import Catalogue, Faction, Profile, build, packaged
from warbands.rules.records import WarriorRecord

BOOK = "mordheim"  # Of its `ContentChange` rows.


def catalogue_of(version: str, then: str | None = None) -> Catalogue:
    """Give a league's catalogue at its present `version`, or as it was `then`."""
    return _built(version, version if then is None else then)


@lru_cache(maxsize=64)
def _built(version: str, then: str) -> Catalogue:
    """A version's content never changes, so nothing here goes stale."""
    if then != version:
        return build(overlay_of(BOOK, then), overlay_of(BOOK, version))
    return build(overlay_of(BOOK, version)) if version else packaged()


class CampaignRules(models.Model):
    league = models.OneToOneField(League, models.CASCADE, related_name="campaign_rules")
    adds_absences = models.BooleanField(default=False)
    one_pit_roll = models.BooleanField(default=False)

    class Meta:
        verbose_name_plural = "campaign rules"

    def __str__(self) -> str:
        return str(self.league)


class Warband(Competitor):
    faction_key = models.CharField(max_length=20)

    record = models.JSONField(default=dict)  # Cached from the ledger: its `Coffers`.
    waits: bool  # Annotated by `open_books`: a report of its is filed and not settled.

    def get_absolute_url(self) -> str:
        return address("warband", self.league.slug, self.pk)

    @property
    def catalogue(self) -> Catalogue:
        return catalogue_of(self.content_version)

    @property
    def faction(self) -> Faction:
        return self.catalogue.factions[self.faction_key]


def label(name: str, profile: Profile, number: int) -> str:
    return name or (f"{say(profile.name)} {number}" if number > 1 else say(profile.name))


class Warrior(models.Model):
    """A hero, a henchman group or a hired sword."""

    warband = models.ForeignKey(Warband, models.CASCADE, related_name="warriors")
    name = models.CharField(max_length=limits.NAME_LENGTH, blank=True)
    profile_key = models.CharField(max_length=30)
    number = models.PositiveSmallIntegerField(default=1)  # Among those of his type.

    # Cached from the ledger.
    record = models.JSONField(default=dict)
    held_by = models.BigIntegerField(default=0, db_index=True)

    class Meta:
        ordering = ["id"]

    def __str__(self) -> str:
        return f"{self.fighter} ({self.warband})"

    @property
    def fighter(self) -> Fighter:
        return self.fighter_in(self.warband.catalogue)

    def fighter_in(self, catalogue: Catalogue) -> Fighter:
        profile = catalogue.factions[self.warband.faction_key].profile(self.profile_key)
        name = label(self.name, profile, self.number)
        return Fighter(self.pk, name, profile, WarriorRecord(**self.record), catalogue)


class Offer(models.Model):
    """A captor's terms: a ransom, or one of his own heroes back."""

    captive = models.OneToOneField(Warrior, models.CASCADE, related_name="offer")
    captivity = models.CharField(max_length=40)  # Which one: an offer lapses with it.
    price = models.PositiveIntegerField(default=0)
    in_exchange = models.ForeignKey(Warrior, models.CASCADE, null=True, related_name="+")

    def __str__(self) -> str:
        return str(self.captive)


class Sitting(models.Model):
    """The answers so far to a decision that takes several steps."""

    warband = models.ForeignKey(Warband, models.CASCADE, related_name="sittings")
    occasion = models.CharField(max_length=100)
    answers = models.JSONField(default=dict)

    class Meta:
        constraints = [models.UniqueConstraint(name="one_sitting", fields=["warband", "occasion"])]

    def __str__(self) -> str:
        return self.occasion
