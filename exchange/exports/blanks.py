"""The templates to fill in: each kind of sheet's usual headings, over rows that say they are examples."""

from datetime import timedelta

from django.utils.text import capfirst
from django.utils.translation import gettext as _

from exchange.parsers.headings import SheetKind, columns
from leagues.models import League
from leagues.plugins import parts_of
from leagues.utils.formatting import say
from leagues.utils.spreadsheets import Cell
from referees.models import SWITCH_KEY
from referees.models import catalogue_of as referees_catalogue
from teams.plugin import BLOOD_BOWL
from warbands.models import catalogue_of
from warbands.plugin import MORDHEIM

ExampleRow = dict[str, Cell]
Example = tuple[SheetKind, list[ExampleRow]]


def _names() -> list[str]:
    return [_("Example %(number)s") % {"number": number} for number in (1, 2)]


def _matches(league: League) -> dict[str, Example]:
    home, away = _names()
    today = league.today()
    result: ExampleRow = {"season": _("Example season"), "round": 1, "date": str(today), "side_1": home, "side_2": away}
    fixture: ExampleRow = result | {"round": 2, "date": str(today + timedelta(days=7)), "side_1": away, "side_2": home}
    fixture["time"] = "20:30"
    fixture |= {official.key: "" for official in parts_of(league).officials}
    result |= {"score_1": 2, "score_2": 1} if league.game.has_score else {"winner": home}
    result |= {f"{tally.key}_{side}": 0 for tally in league.game.tallies for side in (1, 2)}
    return {"results": (SheetKind.MATCHES, [result]), "fixtures": (SheetKind.MATCHES, [fixture])}


def _blood_bowl(league: League) -> dict[str, Example]:
    rules = league.house_rules
    rosters = rules.races or rules.catalogue.rosters
    roster = rosters.get("human") or next(iter(rosters.values()))
    position = [*roster.linemen, *roster.positions.values()][0]
    block = rules.catalogue.skills["block"]
    team: ExampleRow = {"race": say(roster.name), "coach": _("Example coach"), "treasury": "50k"}
    team |= {"rerolls": 3, "fans": 2, "apothecary": _("Yes"), "assistants": 0, "cheerleaders": 0}
    if rules.tracks_players:
        team["affiliation"] = ""
    player: ExampleRow = {"team": _names()[0], "number": 1, "name": _("Example player")}
    player |= {"position": say(position.name), "skills": "" if block.retired else say(block.name)}
    player |= {"xp": 7, "injuries": "", "niggling": 0, "injured": _("No")}
    corps = referees_catalogue(league)
    referee: ExampleRow = {"referee": _("Example referee"), "race": say(corps.races["dwarf"].name), "xp": 7}
    referee |= {"skills": say(corps.skills["alert"].name), "injuries": "", "matches": 2, "send_offs": 1}
    sheets = {"teams": (SheetKind.TEAMS, [{"team": name} | team for name in _names()])}
    if rules.tracks_players:
        sheets["players"] = SheetKind.PLAYERS, [player]
    if league.switches[SWITCH_KEY]:
        sheets["referees"] = SheetKind.REFEREES, [referee]
    return sheets


def _mordheim(league: League) -> dict[str, Example]:
    catalogue = catalogue_of(league.content_version)
    faction = catalogue.factions["reikland"]
    gear = ", ".join(say(catalogue.items[key].name) for key in ("dagger", "sword"))
    band: ExampleRow = {"warband": _names()[0], "race": say(faction.name), "coach": _("Example coach")}
    leader: ExampleRow = {"gold": 120, "shards": 2, "stash": "", "name": "", "type": say(faction.leader.name)}
    leader |= {"count": 1, "xp": 22, "gear": gear, "skills": "", "spells": "", "traits": "", "misses": 0}
    group: ExampleRow = {"type": say(faction.warriors["warrior"].name), "count": 3, "xp": 1, "gear": gear}
    return {"warbands": (SheetKind.WARBANDS, [band | leader, band | group])}


_ROSTERS = {BLOOD_BOWL: _blood_bowl, MORDHEIM: _mordheim}


def takes_rosters(league: League) -> bool:
    return league.game_key in _ROSTERS


def examples(league: League) -> dict[str, Example]:
    """Return the league's example sheets, in the order that they are best imported."""
    own = _ROSTERS.get(league.game_key)
    return (own(league) if own else {}) | _matches(league)


def template(example: Example) -> list[list[Cell]]:
    sort, rows = example
    headings: list[Cell] = [capfirst(str(columns(sort)[key].label)) for key in rows[0]]
    return [headings, *([row.get(key) for key in rows[0]] for row in rows)]
