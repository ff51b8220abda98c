"""Besides a block, tell for which players it matters that they caused a casualty."""

from collections.abc import Sequence

from teams.models import Player
from teams.report.squads import Squad
from teams.rules.aftermath import infects
from teams.rules.events import BY_SKILL, By
from teams.rules.hires import Prayer


def suspects(squad: Squad, by: By, players: list[Player], prayers: Sequence[Prayer]) -> list[Player]:
    if any(by in prayer.spp for prayer in prayers):
        return players
    edition = squad.team.edition
    if by in BY_SKILL:
        return [player for player in players if edition.spp_by_skill and BY_SKILL[by] in player.skill_keys]
    return [player for player in players if infects(edition, by, player.skill_keys)]
