"""Read a team from FUMBBL, which lists gained skills and every injury ever suffered, and no characteristic."""

import re
from typing import Any
from xml.etree.ElementTree import Element

from django.utils.translation import gettext as _

from exchange import limits
from exchange.parsers import cells
from exchange.parsers.parsed_file import PlayerRead, Scale, TeamRead, Unreadable
from exchange.parsers.values import Values, listed, player_place, team_place
from exchange.review import Review

_FANS = ["dedicatedfans", "fanfactor"]


def _suffer(player: PlayerRead, injury: str, review: Review) -> None:
    """Apply an injury's lasting effect. A match missed long ago leaves none."""
    said = injury.lower()
    if steps := cells.change(injury):
        player.changes += steps
    elif re.search(r"\bni?\b|nigg", said):
        player.niggling += 1
    elif not re.search(r"\bm\b|mng|badly|seriously ?hurt", said):
        review.warn(player.place, _("The injury “%(name)s” is not known, and is left out.") % {"name": injury})


def _player(said: Values, skills: list[Any], injuries: list[Any], review: Review) -> PlayerRead:
    player = said.player()
    player.number = said.get(cells.count, "nr", "number")
    player.skills, player.changes = cells.skills_and_changes(listed(said.place, skills))
    for injury in listed(said.place, injuries):
        _suffer(player, injury, review)
    return player


def from_xml(root: Element, review: Review) -> TeamRead:
    said = Values.of(team_place(), root)
    team = said.team()
    team.figures = said.figures(_FANS, apothecary="apothecaries", assistants="assistantcoaches")
    team.scale = Scale.TARGETS if "dedicatedfans" in said.given else None
    for nth, element in enumerate(root.findall("player"), 1):
        his = Values.of(player_place(nth), element)
        injuries = element.findall("injuryList/injury")
        status = his.get(cells.word, "status") or "Active"
        if status.lower() != "active":
            review.warn(his.place, _("His status is “%(status)s”, so he is left out.") % {"status": status})
            continue
        skills = [skill.text for skill in element.findall("skillList/skill")]
        player = _player(his, skills, [injury.text for injury in injuries], review)
        player.injured = any(injury.get("recovering") == "true" for injury in injuries)
        for statistics in element.findall("playerStatistics"):
            player.xp = Values.of(his.place, statistics).get(cells.experience, "currentspps")
        team.players.append(player)
    return team


def _part(whole: Any, key: str, kind: type) -> Any:
    return whole[key] if isinstance(whole.get(key), kind) else kind()


def from_json(root: Any, review: Review) -> TeamRead:
    if not isinstance(root, dict) or not isinstance(root.get("players"), list):
        raise Unreadable(_("This JSON is not a team from FUMBBL: it has no list of players."))
    said = Values(team_place(), root)
    race, coach = (Values(said.place, _part(root, key, dict)).get(cells.word, "name") for key in ("roster", "coach"))
    team = TeamRead(said.place, said.need(cells.name, "name"), race, coach, is_foreign=True)
    team.figures = said.figures(_FANS, apothecary="apothecary", assistants="assistantcoaches")
    for nth, member in enumerate(root["players"], 1):
        his = Values(player_place(nth), member if isinstance(member, dict) else {})
        his.need(cells.name, "position")
        injuries = his.get(cells.terms, "injuries") or []
        player = _player(his, _part(member, "skills", list), injuries, review)
        record = Values(his.place, _part(member, "record", dict))
        player.injured = "m" in map(str.lower, injuries)
        player.xp, player.spent = record.get(cells.experience, "spp"), record.get(cells.experience, "spent_spp")
        if extra := record.get(cells.experience, "extra_spp"):
            player.xp = (player.xp or 0) + extra
        if (costs := _part(member, "skillCosts", list)) and len(costs) <= limits.TERMS and all(costs):
            player.added_value = sum(Values(his.place, {"cost": cost}).get(cells.gold, "cost") or 0 for cost in costs)
        team.scale = Scale.TARGETS if player.spent else team.scale
        team.players.append(player)
    return team
