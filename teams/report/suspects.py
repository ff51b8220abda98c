"""Besides a block, tell for which players it matters that they caused a casualty."""

from collections.abc import Sequence

from teams.models import Player
from teams.report.squads import Squad
from teams.rules.events import BY_SKILL, By
from teams.rules.hires import Prayer

SPREAD_BY_FOULS = {"nurgles_rot", "plague_ridden"}


def suspects(squad: Squad, by: By, players: list[Player], prayers: Sequence[Prayer]) -> list[Player]:
    if any(by in prayer.spp for prayer in prayers):
        return players
    if by in BY_SKILL:
        skills = {BY_SKILL[by]} if squad.team.edition.spp_by_skill else set()
    else:
        skills = SPREAD_BY_FOULS if by is By.FOUL else set()
    return [player for player in players if skills & player.skill_keys]
