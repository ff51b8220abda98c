"""Read sheets of teams, players, referees and warbands."""

import re
from collections.abc import Iterator
from typing import Any, TypeVar

from django.utils.translation import gettext as _

from exchange.parsers import cells
from exchange.parsers.headings import SheetKind
from exchange.parsers.labels import labelled
from exchange.parsers.parsed_file import (
    ParsedFile,
    PlayerRead,
    RefereeRead,
    Scale,
    TeamRead,
    Unreadable,
    WarbandRead,
    WarriorRead,
)
from exchange.parsers.tables import SheetRow, SheetTable
from exchange.parsers.words import squashed, vocabulary
from exchange.review import Review
from leagues.services.writing import spelling
from teams.entries.kinds import COUNTED
from teams.rules.editions import Stat
from warbands.rules.catalogue import STATS as WARRIOR_STATS

Owner = TypeVar("Owner", TeamRead, WarbandRead)

_ILLS = vocabulary(
    niggling="ni|bp|niggling|niggling injury|serious injury|serious injury ni|blessure persistante",
    injured="mng|rpm|miss next game|misses next match|seriously hurt|seriously hurt mng|rate le prochain match",
)
_STANDINGS = vocabulary(
    active="active|actif|en activité",
    dead="dead|mort|décédé",
    struck_off="struck off|radié|retired|retraité|fired|viré|no longer in the corps|hors du corps arbitral",
)
_OWNERS_WORDS = ("race", "coach", "affiliation")
_OWNERS_FIGURES = (*_OWNERS_WORDS, "treasury", "gold", "shards", *COUNTED)
_REFEREES_FIGURES = ("niggling", "matches", "turns", "turns_near", "commendations", "send_offs", "casualties")


def _lines(table: SheetTable, review: Review) -> Iterator[SheetRow]:
    for line in table.lines(review):
        if isinstance(line, SheetRow):
            yield line
        else:
            review.warn(line[0], _("“%(value)s” stands alone, and is left out.") % {"value": cells.shown(line[1])})


def _owned(
    table: SheetTable, review: Review, owners: list[Owner], make: type[Owner], key: str, usual: dict[str, Any]
) -> Iterator[tuple[SheetRow, Owner]]:
    """Yield each row with its team or warband, which takes the row's figures. An empty name repeats the one above."""
    known = {spelling(owner.name): owner for owner in owners}
    name = ""
    for line in _lines(table, review):
        line.values.update(usual | line.values)
        name = line.values.get(key, "" if table.sort is SheetKind.TEAMS else name)
        if not name:
            review.refuse(line.at(key), _("The team has no name."))
            continue
        if spelling(name) not in known:
            owners.append(known.setdefault(spelling(name), make(line.place, name)))
        owner = known[spelling(name)]
        for figure in (figure for figure in _OWNERS_FIGURES if figure in line.values):
            held = vars(owner) if figure in _OWNERS_WORDS else owner.figures
            value = int(line.values[figure]) if figure == "apothecary" else line.values[figure]
            if held.get(figure) is None:
                held[figure] = value
            elif spelling(str(held[figure])) != spelling(str(value)):
                figures = {"team": name, "value": held[figure]}
                review.refuse(line.at(figure), _("An earlier row gives %(team)s “%(value)s” here.") % figures)
        yield line, owner


def suffer(player: PlayerRead, injury: str) -> bool:
    """Apply an injury to a player, and return whether its words were understood."""
    times = 1
    if repeated := re.fullmatch(r"(.+?) ?[x×] ?([1-9])", injury):
        injury, times = repeated[1], int(repeated[2])
    ill, steps = _ILLS.get(squashed(injury)), cells.change(injury)
    player.changes += steps * times
    player.niggling += times if ill == "niggling" else 0
    player.injured |= ill == "injured"
    return bool(ill or steps)


def _suffer_all(player: PlayerRead, line: SheetRow, review: Review) -> None:
    for injury in line.values.get("injuries", []):
        if not suffer(player, injury):
            words = _("“%(value)s” is not an injury such as -MA, NI or MNG.")
            review.refuse(line.at("injuries"), words % {"value": injury})


def _player(line: SheetRow, review: Review) -> PlayerRead:
    said: dict[str, Any] = line.values
    plain = ("name", "number", "xp", "spent", "value", "advances", "niggling", "send_offs")
    player = PlayerRead(line.place, said["position"], **{key: said[key] for key in plain if key in said})
    for key in ("injured", "banned", "retired", "captain"):
        setattr(player, key, said.get(key, False))
    player.skills, player.changes = cells.skills_and_changes(said.get("skills", []))
    player.stats = {stat.value: said[stat] for stat in Stat if stat in said}
    if "unspent" in said:
        player.xp = said.get("xp", said["unspent"] + said.get("spent", 0))
        player.spent = (player.xp or 0) - said["unspent"] if said.keys() & {"xp", "spent"} else None
    if not 0 <= (player.spent or 0) <= (player.xp or 0):
        review.refuse(line.at("xp"), _("He has spent or kept more SPP than he has earned."))
    _suffer_all(player, line, review)
    return player


def teams(table: SheetTable, parsed: ParsedFile, review: Review) -> None:
    """Read teams and any players. With no column of teams, the team is named over the headings or by the sheet."""
    usual = {} if "team" in table.keys.values() else {"team": _title(table, parsed)} | labelled(table, review)
    for line, team in _owned(table, review, parsed.teams, TeamRead, "team", usual):
        if any(_STANDINGS.get(squashed(injury)) == "dead" for injury in line.values.get("injuries", [])):
            review.warn(line.place, _("This player is dead, and is left out."))
        elif "position" in line.values:
            team.players.append(_player(line, review))
            if "PA" in table.keys.values() or any("+" in cells.text(line.cells.get(stat)) for stat in ("AG", "AV")):
                team.scale = Scale.TARGETS
            elif line.values.keys() & {"AG", "AV"}:
                team.scale = team.scale or Scale.POINTS
        elif "name" in line.values:
            review.refuse(line.at("position"), _("This player has no position."))


def _title(table: SheetTable, parsed: ParsedFile) -> str:
    try:
        return cells.name((":" not in table.title and table.title) or table.grid.name or parsed.title) or ""
    except Unreadable:
        return ""


def referees(table: SheetTable, parsed: ParsedFile, review: Review) -> None:
    names = {spelling(referee.name) for referee in parsed.referees}
    for line in _lines(table, review):
        said = line.values
        if "referee" not in said or spelling(said["referee"]) in names:
            review.refuse(line.at("referee"), _("Each referee needs a name of his own."))
            continue
        names.add(spelling(said["referee"]))
        referee = RefereeRead(line.place, said["referee"], said.get("race"), said.get("xp"), said.get("advances"))
        hurt = PlayerRead(line.place, "", niggling=said.get("niggling", 0))
        _suffer_all(hurt, line, review)
        referee.skills, gains = cells.skills_and_changes(said.get("skills", []))
        referee.changes = gains + hurt.changes
        referee.figures = {key: said.get(key, 0) for key in _REFEREES_FIGURES} | {"niggling": hurt.niggling}
        if referee.figures["turns_near"] > referee.figures["turns"]:
            review.refuse(line.at("turns_near"), _("He has more turns near the ball than turns on duty."))
        referee.standing = _STANDINGS.get(squashed(said.get("standing", "active")), "")
        if not referee.standing:
            review.refuse(line.at("standing"), _("Write Active, Struck off or Dead."))
        parsed.referees.append(referee)


def warbands(table: SheetTable, parsed: ParsedFile, review: Review) -> None:
    for line, band in _owned(table, review, parsed.warbands, WarbandRead, "warband", {}):
        said = line.values
        if said.get("stash", band.stash) != band.stash:
            band.stash += said["stash"]
        if "type" in said:
            plain = ("name", "count", "xp", "leads", "is_hero", "misses", "advances_due")
            warrior = WarriorRead(line.place, said["type"], **{key: said[key] for key in plain if key in said})
            listed = ("gear", "skills", "lists", "spells", "mutations", "traits")
            warrior.terms = {key: said.get(key, []) for key in listed}
            # A Squig moves by dice.
            for stat in (stat for stat in WARRIOR_STATS if stat in said and "D6" not in said[stat].upper()):
                try:
                    if (value := cells.characteristic(said[stat])) is not None:
                        warrior.stats[stat] = value
                except Unreadable as error:
                    review.refuse(line.at(stat), error)
            band.warriors.append(warrior)
        elif "name" in said and not said["name"].isdecimal():  # Under "Warriors", a figure only counts them.
            review.refuse(line.at("type"), _("This warrior has no type."))
