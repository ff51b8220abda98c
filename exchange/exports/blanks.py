"""The templates to fill in: each kind of sheet's usual headings, over rows that say they are examples."""

from collections.abc import Mapping, Sequence
from datetime import timedelta

from django.utils.text import capfirst
from django.utils.translation import gettext as _

from exchange.parsers.headings import SheetKind, columns
from leagues.models import League
from leagues.plugins import page_parts
from leagues.utils.formatting import say
from leagues.utils.spreadsheets import Cell
from referees.rules.catalogue import RACES
from referees.rules.catalogue import SKILLS as REFEREES_SKILLS
from teams.plugin import BLOOD_BOWL
from teams.rules.rosters import rosters, skill_names
from warbands.plugin import MORDHEIM
from warbands.rules.catalogue import FACTIONS, ITEMS

Example = tuple[SheetKind, Sequence[Mapping[str, Cell]]]


def _names() -> list[str]:
    return [_("Example %(number)s") % {"number": number} for number in (1, 2)]


def _matches(league: League) -> dict[str, Example]:
    (home, away), today, game = _names(), league.today(), league.game
    both: dict[str, Cell] = {"season": _("Example season"), "round": 1, "date": "", "side_1": home, "side_2": away}
    played: dict[str, Cell] = {"score_1": 2, "score_2": 1} if game.has_score else {"winner": home}
    played |= {f"{tally.key}_{side}": 0 for tally in game.tallies for side in (1, 2)}
    ahead: dict[str, Cell] = {
        "round": 2,
        "date": str(today + timedelta(days=7)),
        "time": "20:30",
        "side_1": away,
        "side_2": home,
    }
    return {
        "results": (SheetKind.MATCHES, [both | {"date": str(today)} | played]),
        "fixtures": (
            SheetKind.MATCHES,
            [both | ahead | {official.key: "" for official in page_parts[game.key].officials}],
        ),
    }


def _blood_bowl(league: League) -> dict[str, Example]:
    edition, names = league.house_rules.edition_key, _names()
    roster, coach = rosters(edition)["human"], _("Example coach")
    staff: dict[str, Cell] = {
        "treasury": "50k",
        "rerolls": 3,
        "fans": 2,
        "apothecary": _("Yes"),
        "assistants": 0,
        "cheerleaders": 0,
    }
    player: dict[str, Cell] = {
        "team": names[0],
        "number": 1,
        "name": _("Example player"),
        "position": say(roster.linemen[0].name),
    }
    player |= {"skills": say(skill_names(edition)["block"]), "xp": 7, "injuries": "", "niggling": 0, "injured": _("No")}
    referee: dict[str, Cell] = {"referee": _("Example referee"), "race": say(RACES["dwarf"].name), "xp": 7}
    referee |= {"skills": say(REFEREES_SKILLS["alert"].name), "injuries": "", "matches": 2, "send_offs": 1}
    return {
        "teams": (
            SheetKind.TEAMS,
            [{"team": name, "race": say(roster.name), "coach": coach} | staff for name in names],
        ),
        "players": (SheetKind.PLAYERS, [player]),
        "referees": (SheetKind.REFEREES, [referee]),
    }


def _mordheim(league: League) -> dict[str, Example]:
    faction, gear = FACTIONS["reikland"], ", ".join(say(ITEMS[key].name) for key in ("dagger", "sword"))
    band: dict[str, Cell] = {"warband": _names()[0], "race": say(faction.name), "coach": _("Example coach")}
    leader: dict[str, Cell] = {
        "gold": 120,
        "shards": 2,
        "stash": "",
        "name": "",
        "type": say(faction.leader.name),
        "count": 1,
    }
    leader |= {"xp": 22, "gear": gear, "skills": "", "spells": "", "traits": "", "misses": 0}
    group: dict[str, Cell] = {"type": say(faction.warriors["warrior"].name), "count": 3, "xp": 1, "gear": gear}
    return {"warbands": (SheetKind.WARBANDS, [band | leader, band | group])}


_ROSTERS = {BLOOD_BOWL: _blood_bowl, MORDHEIM: _mordheim}


def takes_rosters(league: League) -> bool:
    return league.game_key in _ROSTERS


def examples(league: League) -> dict[str, Example]:
    """In the order that they are best imported."""
    own = _ROSTERS.get(league.game_key)
    return (own(league) if own else {}) | _matches(league)


def template(example: Example) -> list[list[Cell]]:
    sort, rows = example
    headings: list[Cell] = [capfirst(str(columns(sort)[key].label)) for key in rows[0]]
    return [headings, *([row.get(key) for key in rows[0]] for row in rows)]
