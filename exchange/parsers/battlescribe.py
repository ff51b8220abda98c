"""Read a team from BattleScribe: a tree of selections, each with a number, costs and categories."""

import re
from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from xml.etree.ElementTree import Element

from django.utils.translation import gettext as _

from exchange.parsers import cells
from exchange.parsers.parsed_file import Location, PlayerRead, Scale, TeamRead, Unreadable
from exchange.parsers.rosters import suffer
from exchange.parsers.values import Values, player_place, team_place
from exchange.parsers.words import squashed
from exchange.review import Review, at

MOST_SELECTIONS = 2000
_STAFF = {
    "reroll": "rerolls",
    "fan": "fans",
    "apothecar": "apothecary",
    "assistant": "assistants",
    "cheerlead": "cheerleaders",
}
# Beside a player's skills: how he came by them, and his deeds.
_BOOKKEEPING = re.compile(r"primary|secondary|advancement|characteristic|improvement|spp|playernumber")


def _below(element: Element) -> list[Element]:
    return element.findall("{*}selections/{*}selection")


def _leaves(selection: Element) -> Iterator[Element]:
    return (node for node in (selection, *selection.findall(".//{*}selection")) if not _below(node))


def _number(place: Location, selection: Element, highest: int = 99) -> int:
    return Values(place, selection.attrib).get(lambda cell: cells.count(cell, highest), "number") or 0


def _cost(place: Location, selection: Element, *names: str) -> int:
    costs = (cost for cost in selection.findall(".//{*}cost") if squashed(cost.get("name", "")) in names)
    read = partial(cells.count, highest=10**7, lowest=-(10**7))
    return sum(Values(place, cost.attrib).get(read, "value") or 0 for cost in costs)


def _players(place: Location, selection: Element, profile: Element) -> list[PlayerRead]:
    count = _number(place, selection, 32) or 1
    position = Values(place, profile.attrib).need(cells.name, "name")
    player = PlayerRead(place, position, Values(place, selection.attrib).get(cells.word, "customname") or "")
    printed = Values(place, {node.get("name", ""): node.text for node in profile.findall(".//{*}characteristic")})
    player.stats = printed.stats()
    player.xp, player.spent = (max(_cost(place, selection, name), 0) // count for name in ("totalspp", "usedspp"))
    player.value = _cost(place, selection, "tv", "gold") // count or None
    for leaf in (leaf for child in _below(selection) for leaf in _leaves(child)):
        name = Values(place, leaf.attrib).need(cells.name, "name")
        if _cost(place, leaf, "totalspp") or (_BOOKKEEPING.search(squashed(name)) and not cells.change(name)):
            continue
        if not all([suffer(player, name) for _time in range(_number(place, leaf, 10) or 1)]):  # noqa: C419
            player.skills.append(name)
    return [replace(player) for _nth in range(count)]


def _manage(team: TeamRead, selection: Element, review: Review) -> None:
    name = selection.get("name", "")
    key = next((key for stem, key in _STAFF.items() if stem in squashed(name)), None)
    leaves = list(_leaves(selection))
    if key:
        team.figures[key] = min(team.figures.get(key, 0) + sum(_number(team.place, leaf) for leaf in leaves), 99)
    elif "treasury" in squashed(name):
        # Sums are selections such as "10,000 GP". With none, the file does not say.
        sums = [(found[0], leaf) for leaf in leaves if (found := re.search(r"\d[\d,. ]*k?", leaf.get("name", "")))]
        if sums:
            total = sum((cells.gold(amount) or 0) * _number(team.place, leaf, 999) for amount, leaf in sums)
            team.figures["treasury"] = cells.gold(total) or 0
    elif _cost(team.place, selection, "tv", "gold"):
        review.warn("", _("“%(name)s” is not part of a roster here, and is left out.") % {"name": cells.shown(name)})


def from_xml(root: Element, review: Review) -> TeamRead:
    said = Values(team_place(), root.attrib)
    forces = root.findall("{*}forces/{*}force")
    if "bloodbowl" not in squashed(root.get("gameSystemName", "")):
        game = cells.shown(root.get("gameSystemName"))
        raise Unreadable(_("This BattleScribe roster is for “%(game)s”, not for Blood Bowl.") % {"game": game})
    if len(forces) != 1 or len(root.findall(".//{*}selection")) > MOST_SELECTIONS:
        words = _("A BattleScribe roster has to hold one team, in %(most)s selections at most.")
        raise Unreadable(at("", words % {"most": MOST_SELECTIONS}))
    race = Values(said.place, forces[0].attrib).get(cells.word, "cataloguename")
    race = race and re.sub(r" [Tt]eams?$", "", race)
    team = TeamRead(said.place, said.need(cells.name, "name"), race, is_foreign=True)
    for selection in _below(forces[0]):
        profile = selection.find("{*}profiles/{*}profile[@typeName='Player']")
        if profile is None:
            _manage(team, selection, review)
        else:
            team.players += _players(player_place(len(team.players) + 1), selection, profile)
    team.scale = Scale.TARGETS if root.find(".//{*}characteristic[@name='PA']") is not None else Scale.POINTS
    return team
