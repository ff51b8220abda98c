"""Read a team from NAFLM, which gives characteristics as they are now, and mixes starting and gained skills."""

from xml.etree.ElementTree import Element

from exchange.parsers import cells
from exchange.parsers.parsed_file import PlayerRead, Scale, TeamRead
from exchange.parsers.values import Values, listed, player_place, team_place


def _player(nth: int, element: Element) -> PlayerRead:
    said = Values.of(player_place(nth), element)
    player = said.player()
    player.number, player.xp = said.get(cells.count, "number"), said.get(cells.experience, "spp")
    skills = listed(said.place, [skill.text for skill in element.iter("skill")])
    player.skills, player.changes = cells.skills_and_changes(skills)
    player.stats = said.stats()
    player.niggling, player.injured = said.get(cells.tally, "nigglings") or 0, bool(said.get(cells.truth, "injured"))
    player.value = said.get(cells.gold, "value")
    return player


def from_xml(root: Element) -> TeamRead:
    said = Values.of(team_place(), root)
    team = said.team()
    team.figures = said.figures(["fanfactor"], apothecary="apothecary", assistants="assistants")
    team.players = [_player(nth, element) for nth, element in enumerate(root.findall("players/player"), 1)]
    team.scale = Scale.TARGETS if any("PA" in player.stats for player in team.players) else Scale.POINTS
    return team
