from dataclasses import dataclass
from datetime import datetime

from django.db import models
from django.utils.translation import gettext

from leagues import limits
from leagues.models import Competitor, Fixture
from leagues.utils.addresses import address
from leagues.utils.formatting import say
from teams.models.catalogues import RulesOfTheDay, catalogue_of
from teams.rules.advancements import Learner
from teams.rules.aftermath import keyword_name
from teams.rules.building import Staff
from teams.rules.casualties import Victim
from teams.rules.catalogue import Catalogue
from teams.rules.characteristics import Characteristic, profile
from teams.rules.editions import Edition
from teams.rules.events import HireRole, PlayerCard, Shirt
from teams.rules.hires import Star
from teams.rules.rosters import Position, Roster, Skill
from teams.rules.values import Asset, Valuation, current_value, team_value, valuation


@dataclass(frozen=True)
class HeldSkill:
    """A skill as a player or a position has it."""

    skill: Skill
    value: str = ""  # In the reader's language, such as the "4+" of a Loner.
    is_gained: bool = False

    @property
    def label(self) -> str:
        name = say(self.skill.name)
        return f"{name} ({self.value})" if self.value else name


class Team(Competitor):
    edition_key = models.CharField(max_length=20)
    race = models.CharField(max_length=40)

    # Cached from the ledger.
    treasury = models.IntegerField(default=0)
    rerolls = models.IntegerField(default=0)
    fans = models.IntegerField(default=0)
    apothecary = models.BooleanField(default=False)
    assistants = models.IntegerField(default=0)
    cheerleaders = models.IntegerField(default=0)
    to_heal = models.BooleanField(default=False)
    to_redraft = models.BooleanField(default=False)
    affiliation = models.CharField(max_length=40, blank=True)  # A key of the group that it picked, if it has.

    waits: bool  # Annotated by `with_waiting`.
    rules_of: RulesOfTheDay | None = None  # Set in memory, to see it under the rules of a past day.

    def get_absolute_url(self) -> str:
        return address("team", self.league.slug, self.pk)

    @property
    def staff(self) -> Staff:
        return Staff(self.rerolls, self.assistants, self.cheerleaders, int(self.apothecary), self.fans)

    @property
    def on_books(self) -> "list[Player]":
        return [player for player in self.players.all() if player.on_books]

    @property
    def assets(self) -> list[Asset]:
        return [player.asset(available=player.is_available) for player in self.on_books]

    @property
    def value(self) -> int:
        return team_value(self.edition, self.roster, self.staff, self.assets)

    @property
    def current_value(self) -> int:
        return current_value(self.edition, self.roster, self.staff, self.assets)

    @property
    def catalogue(self) -> Catalogue:
        return catalogue_of(self.edition_key, self.content_version, self.rules_of)

    @property
    def edition(self) -> Edition:
        return self.catalogue.edition

    @property
    def roster(self) -> Roster:
        return self.catalogue.rosters[self.race]

    @property
    def chosen_group(self) -> tuple[str, ...]:
        """Give the league or god that it picked. One that its roster no longer has counts as none."""
        return self.roster.group_of(self.affiliation)

    @property
    def special_rules(self) -> frozenset[str]:
        return self.roster.special_rules.union(self.chosen_group)

    @property
    def hiring_keys(self) -> frozenset[str]:
        return self.roster.keys(self.affiliation)

    @property
    def valuation(self) -> Valuation:
        assets = self.assets
        needed = self.league.house_rules.fielded - sum(asset.available for asset in assets)
        journeymen = [Asset(self.roster.linemen[0], journeyman=True)] * needed
        return valuation(self.edition, self.roster, self.staff, assets + journeymen)


class PlayerQuerySet(models.QuerySet["Player"]):
    def on_books(self) -> "PlayerQuerySet":
        return self.filter(hired=True, dead=False, left="")


class Player(models.Model):
    """A player belongs to a team, now or in the past. One with a `role` came for a single `fixture`."""

    team = models.ForeignKey(Team, models.CASCADE, related_name="players")
    number = models.PositiveSmallIntegerField()
    name = models.CharField(max_length=limits.NAME_LENGTH, blank=True)
    position_key = models.CharField(max_length=40)  # Empty for a star or a mercenary.
    role = models.CharField(max_length=20, blank=True)
    fixture = models.ForeignKey(Fixture, models.RESTRICT, null=True, related_name="+")
    slot = models.PositiveSmallIntegerField(default=0)  # Which of that fixture's journeymen he is.
    profile_key = models.CharField(max_length=40, blank=True)  # A star's key, or a mercenary's position.
    bought_skill = models.CharField(max_length=40, blank=True)  # A mercenary's.

    # Cached from the ledger.
    hired = models.BooleanField(default=False)
    captain = models.BooleanField(default=False)
    left = models.CharField(max_length=20, blank=True)  # Why, if he has.
    retired = models.BooleanField(default=False)  # For the season.
    advances = models.IntegerField(default=0)
    added_value = models.IntegerField(default=0)
    improved = models.JSONField(default=list)
    hatreds = models.JSONField(default=list)
    rolled = models.JSONField(default=dict)  # The dice of an advancement that is not chosen yet.
    spp = models.IntegerField(default=0)
    send_offs = models.IntegerField(default=0)
    niggling = models.IntegerField(default=0)
    changes = models.JSONField(default=list)
    learnt = models.JSONField(default=list)
    injured = models.BooleanField(default=False)
    banned = models.BooleanField(default=False)
    dead = models.BooleanField(default=False)
    out_since = models.DateTimeField(null=True)

    is_renumbered = False  # A draft has given this journeyman a number that is not stored yet.

    objects = PlayerQuerySet.as_manager()

    class Meta:
        ordering = ["team_id", "number", "id"]

    def __str__(self) -> str:
        return f"{self.label} ({self.team})"

    @property
    def label(self) -> str:
        return stand_in_words(self.shirt, "" if self.hired else self.role)

    @property
    def known_as(self) -> str:
        """Return his shirt, with his position if he has no name."""
        return self.label if self.name or self.is_journeyman else f"{self.shirt} {self.position_name}"

    @property
    def shirt(self) -> Shirt:
        return Shirt(self.pk, self.number, self.name)

    @property
    def card(self) -> PlayerCard:
        changes = tuple((stat, step) for stat, step in self.changes)
        figures = (self.niggling, self.spp, self.advances, self.added_value, self.position_key)
        return PlayerCard(self.hired, tuple(self.learnt), tuple(self.hatreds), changes, *figures)

    @property
    def on_books(self) -> bool:
        return self.hired and not (self.dead or self.left)

    @property
    def is_journeyman(self) -> bool:
        return self.role == HireRole.JOURNEYMAN and not self.hired

    @property
    def has_career(self) -> bool:
        """Stars and mercenaries have none: they leave no entry."""
        return bool(self.position_key)

    @property
    def has_profile(self) -> bool:
        """A star or a mercenary whose name was only typed has no position, figures or skills."""
        return bool(self.position_key or self.profile_key)

    @property
    def star(self) -> Star | None:
        return self.team.catalogue.stars.get(self.profile_key) if self.role == HireRole.STAR else None

    @property
    def is_available(self) -> bool:
        return not (self.injured or self.banned or self.retired)

    @property
    def value(self) -> int:
        return self.position.cost + self.added_value

    def asset(self, *, available: bool) -> Asset:
        return Asset(self.position, self.added_value, available, self.is_journeyman)

    @property
    def learner(self) -> Learner:
        figures = (self.spp, self.advances, self.learnt, self.changes, self.improved)
        return Learner(self.team.catalogue, self.position, *figures)

    @property
    def position(self) -> Position:
        if star := self.star:
            return star.profile
        return self.team.roster.positions[self.position_key or self.profile_key]

    @property
    def position_name(self) -> str:
        return say(self.position.name)

    @property
    def characteristics(self) -> list[Characteristic]:
        return profile(self.team.edition, self.position.stats, self.changes)

    @property
    def gained_keys(self) -> list[str]:
        return [*self.learnt, self.bought_skill] if self.bought_skill else self.learnt

    @property
    def skill_keys(self) -> set[str]:
        return {*self.position.skills, *self.gained_keys} if self.has_profile else set()

    @property
    def held_skills(self) -> list[HeldSkill]:
        if not self.has_profile:
            return []
        catalogue = self.team.catalogue
        skills = catalogue.skills
        return [
            *starting_skills(catalogue, self.position, loner=self.is_journeyman or self.role == HireRole.MERCENARY),
            *(HeldSkill(skills[key], is_gained=True) for key in self.gained_keys),
            *(HeldSkill(skills["hatred"], say(keyword_name(catalogue, key)), is_gained=True) for key in self.hatreds),
        ]

    @property
    def skills(self) -> list[str]:
        """Name his skills in the reader's language."""
        return [held.label for held in self.held_skills]

    @property
    def gained_skills(self) -> list[str]:
        return [held.label for held in self.held_skills if held.is_gained]

    @property
    def victim(self) -> Victim:
        skills = self.skill_keys
        return Victim(self.niggling, regeneration="regeneration" in skills, decay="decay" in skills)

    def is_out(self, played_at: datetime) -> bool:
        """A match played before the one that put him out is still his, whenever it is reported."""
        return self.out_since is not None and self.out_since <= played_at


def stand_in_words(shirt: Shirt, role: str) -> str:
    """One with no name, who is there for one match only, is known by what he is."""
    if shirt.name or not role:
        return str(shirt)
    return f"{shirt} {gettext('Journeyman') if role == HireRole.JOURNEYMAN else gettext('Mercenary')}"


def starting_skills(catalogue: Catalogue, position: Position, *, loner: bool = False) -> list[HeldSkill]:
    values = {key: say(value) for key, value in position.skill_values.items()}
    held = [HeldSkill(catalogue.skills[key], values.get(key, "")) for key in position.skills]
    if loner and "loner" not in position.skills:
        held.append(HeldSkill(catalogue.skills["loner"], "4+" if catalogue.edition.targets else ""))
    return held
