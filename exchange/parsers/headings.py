"""The kinds of sheet, their columns, and what people call those in English and French."""

import re
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from enum import StrEnum, auto
from functools import cache, partial
from itertools import product
from typing import Any

from django.utils.translation import gettext_lazy as _

from exchange.parsers import cells, dates
from exchange.parsers.cells import Cell
from exchange.parsers.words import in_each_language, words
from leagues import games
from leagues.listings import side_heading
from teams.terms import STAFF, STATS
from warbands.rules.catalogue import STATS as WARRIOR_STATS


class SheetKind(StrEnum):
    MATCHES = auto()
    PLAYERS = auto()
    WARBANDS = auto()
    TEAMS = auto()
    REFEREES = auto()


SHEET_KINDS = {
    SheetKind.MATCHES: _("Fixtures and results"),
    SheetKind.PLAYERS: _("Players"),
    SheetKind.WARBANDS: _("Warbands"),
    SheetKind.TEAMS: _("Teams"),
    SheetKind.REFEREES: _("Referees"),
}


@dataclass(frozen=True)
class SheetColumn:
    """A column goes by its `label` in either language, and by each of `names`, split by bars, in any word order."""

    key: str
    label: Any
    read: Callable[[Cell], Any]
    names: str = ""
    side: int = 0  # From 1, for one that each side of a match has.


def _joined(firsts: str, seconds: str) -> str:
    return "|".join(map(" ".join, product(firsts.split("|"), seconds.split("|"))))


_TEAM, _COACH = "team|equipe|club|warband|bande|side|camp", "coach|entraineur|manager|owner"
_RACE, _SCORE = "race|roster|faction|peuple", "td|tds|touchdown|score|essai|but|goal"
_XP, _SKILLS = "xp|pe|px|exp|experience|point experience", "skill|competence|comp|skill trait|competence trait"
_NIGGLING = "ni|bp|niggling|niggle|niggling injury|blessure persistante|persistante"
_INJURIES = "inj|injury|injuries|blessure|sequelle|lasting injuries"
_SEND_OFFS = "send off|sent off|expulsion|ejection"
_SIDES = {
    1: "home|host|domicile|dom|local|locale|locaux|recevant|recevante|a|1",
    2: "away|visitor|guest|exterieur|exterieure|ext|visiteur|visiteuse|b|2",
}
TALLIES = {"casualties": "cas|casualties|casualty|sortie|elimination|elim|blessure"}


def _of_side(side: int) -> Iterable[SheetColumn]:
    where = _SIDES.get(side, str(side))
    team_there = f"{where}|{_joined(_TEAM, where)}"
    alone = "|".join(word for word in where.split("|") if len(word) > 1)
    other = "|opponent|adversaire|versus|vs|contre" if side == 2 else ""
    yield SheetColumn(f"side_{side}", side_heading(side), cells.name, f"{alone}|{_joined(_TEAM, where)}{other}", side)
    if side <= 2:
        for stem, label, read, names in (
            ("score", _("Score"), cells.own_score, _SCORE),
            ("race", _("Race"), cells.word, _RACE),
            ("coach", _("Coach"), cells.word, _COACH),
        ):
            yield SheetColumn(f"{stem}_{side}", side_heading(side, label), read, _joined(names, team_there), side)
    for tally in (tally for game in games.registered.values() if side <= game.most_sides for tally in game.tallies):
        names = _joined(TALLIES[tally.key], team_there) if tally.key in TALLIES else ""
        yield SheetColumn(f"{tally.key}_{side}", side_heading(side, tally.label), cells.count, names, side)


def _matches() -> list[SheetColumn]:
    most = max(game.most_sides for game in games.registered.values())
    return [
        SheetColumn(
            "date", _("Date"), dates.dated, "day|jour|played|played on|date played|match date|joue|date heure|when"
        ),
        SheetColumn("time", _("Time"), dates.clock, "horaire|kick off"),
        SheetColumn("score", _("Score"), cells.score, "result|resultat|final score|score final"),
        *(column for side in range(1, most + 1) for column in _of_side(side)),
        SheetColumn("casualties", _("Casualties"), cells.score, TALLIES["casualties"]),
        SheetColumn("winner", _("Winner"), cells.word, "won by|gagnant|vainqueur"),
        SheetColumn("decider", _("Decided by"), cells.word),
        SheetColumn("absent", _("Forfeited by"), cells.word, "forfeit|forfait"),
        SheetColumn("season", _("Season"), cells.word, "season short|competition|tournament|tournoi|campaign|campagne"),
        SheetColumn("division", _("Division"), cells.word, "group|groupe|poule|pool|conference"),
        SheetColumn("round", _("Round"), cells.word, "ronde|tour|week|semaine|matchday|match day|round number|j|rd"),
        SheetColumn("deadline", _("Deadline"), dates.dated, "due|due by|date limite|echeance"),
        SheetColumn("stage", _("Stage"), cells.word, "phase|type|match type"),
        SheetColumn("play_off", _("Play-off"), cells.truth, "playoff|is playoff|is playoff match|playoff match"),
        SheetColumn("referee", _("Referee"), cells.word, "ref"),
        SheetColumn("status", _("Status"), cells.word, "statut|etat"),
        SheetColumn(
            "season_closed", _("Season closed"), cells.truth, "season finished|saison terminee|saison cloturee"
        ),
    ]


def _teams() -> list[SheetColumn]:
    return [
        SheetColumn("team", _("Team"), cells.name, "club"),
        SheetColumn("race", _("Race"), cells.word, f"{_RACE}|{_joined(_RACE, 'team|equipe')}"),
        SheetColumn("coach", _("Coach"), cells.word, _COACH),
        SheetColumn("treasury", _("Treasury"), cells.gold, "gold|or|tresor|tresorerie|cagnotte|bank|banque|cash"),
        SheetColumn(
            "rerolls", STAFF["rerolls"], cells.count, "reroll|rr|relance|team re roll|team reroll|relance equipe"
        ),
        SheetColumn("fans", STAFF["fans"], cells.count, "fan factor|ff|dedicated fan|df|fan devoue|popularite|pop"),
        SheetColumn("apothecary", STAFF["apothecary"], cells.truth, "apo|apoth"),
        SheetColumn("assistants", STAFF["assistants"], cells.count, "assistant|coach assistant"),
        SheetColumn("cheerleaders", STAFF["cheerleaders"], cells.count, "cheerleader|pom pom girl|pompom"),
        SheetColumn(
            "affiliation", _("League or god"), cells.phrase, "god|dieu|affiliation|regional league|favoured of"
        ),
    ]


def _players() -> list[SheetColumn]:
    return [
        *_teams(),
        SheetColumn("number", _("Number"), cells.count, "no|nr|n|num|numero|shirt|maillot|player number"),
        SheetColumn("name", _("Name"), cells.word, "player|joueur"),
        SheetColumn("position", _("Position"), cells.word, "pos|poste|type|role"),
        *(
            SheetColumn(stat.value, label, cells.characteristic, "mv" if stat == "MA" else "")
            for stat, label in STATS.items()
        ),
        SheetColumn("skills", _("Skills"), cells.terms, f"{_SKILLS}|gained skill|extra skill|competence acquise"),
        SheetColumn("injuries", _("Injuries"), cells.terms, _INJURIES),
        SheetColumn("xp", _("SPP"), cells.experience, f"{_XP}|{_joined('spp|spps|psp|xp', '|total|earned|gagne')}"),
        SheetColumn("spent", _("SPP spent"), cells.experience, _joined("spp|psp|xp|pe", "spent|used|depense|utilise")),
        SheetColumn("unspent", _("SPP left"), cells.experience, _joined("spp|psp|xp|pe", "unspent|current|restant")),
        SheetColumn("advances", _("Advancements"), cells.count, "advance"),
        SheetColumn("value", _("Value"), cells.gold, "cost|cout|current value|valeur actuelle|prix|price"),
        SheetColumn("niggling", _("Niggling injuries"), cells.tally, _NIGGLING),
        SheetColumn("send_offs", _("Sendings-off"), cells.count, _SEND_OFFS),
        SheetColumn("injured", _("Misses next match"), cells.truth, "mng|rpm|miss next game|injured|blesse|absent"),
        SheetColumn("banned", _("Banned"), cells.truth),
        SheetColumn("retired", _("Retired for the season"), cells.truth, "tr|temporarily retired"),
        SheetColumn("captain", _("Team Captain"), cells.truth, "captain|capitaine"),
    ]


def _referees() -> list[SheetColumn]:
    many = partial(cells.count, highest=100_000)
    return [
        SheetColumn("referee", _("Referee"), cells.name, "ref"),
        SheetColumn("race", _("Race"), cells.word, _RACE),
        SheetColumn("xp", _("XP"), many, f"{_XP}|spp|psp"),
        SheetColumn("advances", _("Advances"), cells.count, "advancement"),
        SheetColumn("skills", _("Skills"), cells.terms, _SKILLS),
        SheetColumn("injuries", _("Injuries"), cells.terms, _INJURIES),
        SheetColumn("niggling", _("Niggling injuries"), cells.tally, _NIGGLING),
        SheetColumn("matches", _("Matches"), many, "match|game|match arbitre"),
        SheetColumn("send_offs", _("Sendings-off"), many, _SEND_OFFS),
        SheetColumn("commendations", _("Commendations"), many),
        SheetColumn("casualties", _("Casualties"), many, TALLIES["casualties"].replace("|blessure", "")),
        SheetColumn("turns", _("Turns on duty"), many, "turn|tour"),
        SheetColumn("turns_near", _("Turns near the ball"), many),
        SheetColumn("standing", _("Status"), cells.word, "standing|statut|etat"),
    ]


def _warbands() -> list[SheetColumn]:
    crowns = partial(cells.count, highest=99_999, lowest=-99_999)
    return [
        SheetColumn("warband", _("Warband"), cells.name),
        SheetColumn("race", _("Type of warband"), cells.word, _RACE),
        SheetColumn("coach", _("Coach"), cells.word, f"{_COACH}|player|joueur"),
        SheetColumn("gold", _("Gold"), crowns, "gc|co|treasury|tresor|tresorerie|gold crown|couronne or|couronne"),
        SheetColumn("shards", _("Wyrdstone"), partial(cells.count, highest=999), "shard|fragment|malepierre|pierre"),
        SheetColumn("stash", _("Stash"), cells.terms, "magot"),
        SheetColumn("name", _("Warrior"), cells.word, "name|nom|fighter"),
        SheetColumn("type", _("Type of warrior"), cells.word, "type|profile|profil"),
        SheetColumn(
            "count", _("How many"), partial(cells.count, lowest=1), "count|number|qty|quantity|model|nombre|nb"
        ),
        SheetColumn("xp", _("XP"), partial(cells.count, highest=1000), _XP),
        SheetColumn("advances_due", _("Advances due"), cells.count),
        *(SheetColumn(key, key, cells.text, name.fr) for key, name in WARRIOR_STATS.items()),
        SheetColumn("gear", _("Equipment"), cells.terms, "gear|weapon|arme|materiel"),
        SheetColumn("skills", _("Skills"), cells.terms, _SKILLS),
        SheetColumn("lists", _("Skill lists"), cells.terms),
        SheetColumn("spells", _("Spells and prayers"), cells.terms, "spell|prayer|sort|priere"),
        SheetColumn("mutations", _("Mutations"), cells.terms),
        SheetColumn("traits", _("Injuries"), cells.terms, f"{_INJURIES}|special|trait"),
        SheetColumn("misses", _("Battles to miss"), cells.tally, "misses|absence"),
        SheetColumn("leads", _("Leader"), cells.truth),
        SheetColumn("is_hero", _("Hero"), cells.truth),
    ]


@cache
def columns(sort: SheetKind) -> dict[str, SheetColumn]:
    made = {
        SheetKind.MATCHES: _matches,
        SheetKind.PLAYERS: _players,
        SheetKind.WARBANDS: _warbands,
        SheetKind.TEAMS: _teams,
        SheetKind.REFEREES: _referees,
    }
    return {column.key: column for column in made[sort]()}


# A sheet needs one column of each of these groups.
NEEDED = {
    SheetKind.MATCHES: [["side_1"], ["side_2"]],
    SheetKind.PLAYERS: [["position"]],
    SheetKind.WARBANDS: [["warband"], ["race", "type"]],
    SheetKind.TEAMS: [["team"], ["race", "coach", "treasury", "rerolls"]],
    SheetKind.REFEREES: [["referee"]],
}
_OWN_NAME = {SheetKind.TEAMS: "team", SheetKind.REFEREES: "referee"}  # What a bare "Name" is.


def _key(heading: str) -> tuple[str, ...]:
    return tuple(sorted(words(heading)))


@cache
def _names(sort: SheetKind) -> dict[tuple[str, ...], str]:
    listed = columns(sort).values()
    names = {_key(name): column.key for column in listed for name in column.names.split("|") if name}
    names |= {_key(name): column.key for column in listed for name in in_each_language(column.label)}
    return names | dict.fromkeys([("name",), ("nom",)], _OWN_NAME[sort]) if sort in _OWN_NAME else names


def _spellings(heading: str) -> list[tuple[str, ...]]:
    """Spell a heading as it is, then split at its capitals, without its unit, and without the word "name"."""
    heading = "number" if heading == "#" else heading.replace("º", "").replace("°", "")
    split = re.sub(r"(?<=[a-z])(?=[A-Z])", " ", heading)
    bare = _key(re.sub(r"[(\[].*?[)\]]", "", split))
    return [_key(heading), _key(split), bare, tuple(word for word in bare if word not in ("name", "nom"))]


@cache
def _pairs() -> dict[tuple[str, ...], str]:
    """List the headings that a sheet of matches may have twice, for one side and then the other."""
    stems = {"side": _TEAM, "score": _SCORE, "race": _RACE, "coach": _COACH, **TALLIES}
    return {_key(name): stem for stem, names in stems.items() for name in names.split("|")}


def recognise(sort: SheetKind, row: Sequence[Cell]) -> dict[int, str]:
    """Return the key of each known heading, by its index. A key can come twice."""
    headings = {
        n: _spellings(cells.text(cell)) for n, cell in enumerate(row) if isinstance(cell, str) and len(cell) < 80
    }
    names = _names(sort)
    found = {
        n: key for n, spellings in headings.items() if (key := next(filter(None, map(names.get, spellings)), None))
    }
    if sort is SheetKind.MATCHES:
        if list(found.values()).count("date") > 1:  # Beside a date, "Played" is a yes or a no.
            found |= {n: "status" for n, spellings in headings.items() if spellings[0] in (("played",), ("joue",))}
        stems = {n: _pairs().get(spellings[-1]) for n, spellings in headings.items()}
        for stem in set(filter(None, stems.values())):
            alike = [n for n, other in stems.items() if other == stem]
            if len(alike) == 2 or (stem == "side" and "side_1" not in found.values()):
                found |= {n: f"{stem}_{side}" for side, n in enumerate(alike[:2], 1)}
    return found


def known_headings(row: Sequence[Cell]) -> int:
    return max(len(set(recognise(sort, row).values())) for sort in SheetKind)


def lacking(sort: SheetKind, keys: Iterable[str]) -> list[SheetColumn]:
    held = set(keys)
    return [columns(sort)[group[0]] for group in NEEDED[sort] if held.isdisjoint(group)]
