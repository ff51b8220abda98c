"""Gather what a printed sheet names, each thing once with its line, since paper cannot be tapped."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass

from django.utils.translation import gettext

from leagues.display.explanations import Explained
from leagues.utils.formatting import say
from leagues.utils.spelling import plain
from teams.display.affiliations import affiliations_of
from teams.models import Player, Team
from teams.report.squads import Squad
from teams.rules.events import HireRole

# Past so many characters, a page needs the smaller type of that class in paper.css.
ROSTER_DENSITIES = {5000: "densest", 2600: "dense"}
OVERLEAF_DENSITIES = {4500: "dense"}


@dataclass(frozen=True)
class RosterReminders:
    things: list[Explained]
    density: str


@dataclass(frozen=True)
class MatchReminders:
    parts: list[tuple[str, list[Explained]]]  # Each has a heading.
    density: str


def _skills(players: Iterable[Player]) -> list[Explained]:
    skills = {held.skill for player in players for held in player.held_skills}
    things = {Explained(say(skill.name), say(skill.effect)) for skill in skills}
    return sorted((thing for thing in things if thing.line), key=lambda thing: (plain(thing.name), thing.line))


def _special_rules(team: Team) -> list[Explained]:
    return affiliations_of(team.catalogue, team.roster, team.affiliation).special_rules


def _of_squad(squad: Squad) -> list[Explained]:
    catalogue = squad.team.catalogue
    keys = [hire.item for hire in squad.hires if hire.role is HireRole.INDUCEMENT and hire.item]
    bought = [catalogue.inducements[key] for key in keys]
    stars = [star for player in squad.playing if (star := player.star) and star.special_rule]
    things = [
        *_special_rules(squad.team),
        *(Explained(say(item.name), say(item.effect), gettext("Inducement")) for item in bought),
        *(Explained(say(prayer.name), say(prayer.effect), gettext("Prayer to Nuffle")) for prayer in squad.prayer_list),
        *(Explained(star.name, gettext("Special rule: %(name)s") % {"name": star.special_rule}) for star in stars),
    ]
    return list(dict.fromkeys(things))


def _density(densities: Mapping[int, str], things: Iterable[Explained], beside: int = 0) -> str:
    length = beside + sum(len(thing.name) + len(thing.line) for thing in things)
    return next((density for least, density in densities.items() if length > least), "")


def for_roster(team: Team, players: list[Player]) -> RosterReminders:
    things = _special_rules(team) + _skills(players)
    in_table = sum(len(name) for player in players for name in player.skills)
    return RosterReminders(things, _density(ROSTER_DENSITIES, things, in_table))


def for_match(squads: list[Squad]) -> MatchReminders:
    parts = [(str(squad.team), _of_squad(squad)) for squad in squads]
    parts.append((gettext("Skills"), _skills(player for squad in squads for player in squad.playing)))
    density = _density(OVERLEAF_DENSITIES, (thing for _heading, things in parts for thing in things))
    return MatchReminders([(heading, things) for heading, things in parts if things], density)
