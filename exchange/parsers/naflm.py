"""A team from NAFLM. It gives characteristics as they are now, and mixes starting skills with gained ones."""

from xml.etree.ElementTree import Element

from exchange.parsers import cells
from exchange.parsers.parsed_file import PlayerRead, Scale, TeamRead
from exchange.parsers.values import Values, listed, player_place, team_place
from teams.rules.editions import Stat


def _player(nth: int, element: Element) -> PlayerRead:
    said = Values.of(player_place(nth), element)
    player = PlayerRead(said.place, said.need(cells.name, "position"), said.get(cells.word, "name") or "")
    player.number, player.xp = said.get(cells.count, "number"), said.get(cells.experience, "spp")
    player.skills, player.changes = cells.skills_and_changes(
        listed(said.place, [skill.text for skill in element.iter("skill")])
    )
    stats = {stat.value: said.get(cells.characteristic, stat.lower()) for stat in Stat}
    player.stats = {stat: value for stat, value in stats.items() if value is not None}
    player.niggling, player.injured = said.get(cells.tally, "nigglings") or 0, bool(said.get(cells.truth, "injured"))
    player.value = said.get(cells.gold, "value")
    return player


def from_xml(root: Element) -> TeamRead:
    said = Values.of(team_place(), root)
    team = TeamRead(
        said.place, said.need(cells.name, "name"), said.get(cells.word, "race"), said.get(cells.word, "coach")
    )
    team.figures = said.figures(
        treasury="treasury",
        rerolls="rerolls",
        fans="fanfactor",
        apothecary="apothecary",
        assistants="assistants",
        cheerleaders="cheerleaders",
    )
    team.players = [_player(nth, element) for nth, element in enumerate(root.findall("players/player"), 1)]
    team.scale = Scale.TARGETS if any("PA" in player.stats for player in team.players) else Scale.POINTS
    team.is_foreign = True
    return team
