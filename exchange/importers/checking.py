"""Report what a file says, with no league to put it in: `whistlebook import FILE --check`."""

from collections.abc import Mapping
from typing import Any

from django.utils.translation import gettext as _

from exchange.importers import editions, referees, warbands, warriors
from exchange.importers.lexicon import Lexicon
from exchange.parsers import dates, files
from exchange.parsers.matches import day_of
from exchange.parsers.parsed_file import MatchRead, RefereeRead, TeamRead, Unreadable, WarbandRead
from exchange.review import Review, first_few
from leagues.rules.names import Name
from leagues.services.writing import spelling
from referees.rules.catalogue import packaged as referees_catalogue
from teams.rules.catalogue import packaged
from teams.rules.editions import EDITIONS
from warbands.rules import catalogue as mordheim

_TEAM_FIGURES = ("rerolls", "treasury", "fans", "apothecary", "assistants", "cheerleaders")


def _in_english(lexicon: Lexicon, text: str, review: Review) -> str:
    """Give a game term's English name. One that is not known stays as it is written."""
    key, is_certain = lexicon.find(text)
    label = lexicon.labels.get(key, text)
    name = label.en if isinstance(label, Name) else str(label)
    if not key:
        review.warn("", _("“%(name)s” is not known. An import would ask about it.") % {"name": text})
    elif not is_certain:
        review.warn("", _("“%(name)s” is read as “%(known)s”.") % {"name": text, "known": name})
    return name


def _team(team: TeamRead, review: Review) -> dict[str, Any]:
    catalogue = editions.source_of(team, packaged(next(iter(EDITIONS))))
    race = editions.likely_race(team, catalogue)
    positions = editions.positions(catalogue, race) if race else None
    skills = editions.skills(catalogue, catalogue)
    if race and not team.race:
        review.warn(team.name, _("Its race is worked out from its positions."))
    if team.figures.get("treasury", 0) < 0:
        review.warn(team.name, _("Its treasury is below zero."))
    players = [
        {
            "name": player.name or None,
            "position": _in_english(positions, player.position, review) if positions else player.position,
            "skills": [_in_english(skills, text, review) for text in player.skills],
            "xp": player.xp,
            "xp_spent": player.spent,
            "number": player.number,
            "characteristics": player.stats or None,
            "changes": [f"{'+' if step > 0 else '-'}{stat}" for stat, step in player.changes],
            "value": player.value,
            "niggling": player.niggling,
            "misses_next_game": player.injured,
        }
        for player in team.players
    ]
    return {
        "name": team.name,
        "race": _in_english(editions.races(catalogue), team.race or race, review) if team.race or race else None,
        "coach": team.coach,
        "players": players,
        **{key: team.figures.get(key) for key in _TEAM_FIGURES},
    }


def _match(match: MatchRead, names: dict[str, str]) -> dict[str, Any]:
    """Describe a match. `names` keeps each team's first spelling."""
    sides = [names.setdefault(spelling(side.name), side.name) for side in match.sides]
    return {
        "home": sides[0],
        "away": sides[1],
        "home_score": match.sides[0].score,
        "away_score": match.sides[1].score,
        "date": match.when and day_of(match.when).isoformat(),
        "season": match.season,
        "round": match.round,
        "stage": match.stage,
        "others": sides[2:],
        "winner": None if match.winner is None else sides[match.winner],
    }


def _referee(referee: RefereeRead, review: Review) -> dict[str, Any]:
    return {
        "name": referee.name,
        "race": referee.race and _in_english(referees.races(referees_catalogue()), referee.race, review),
        "xp": referee.xp,
        "skills": [_in_english(referees.skills(referees_catalogue()), skill, review) for skill in referee.skills],
        "standing": referee.standing.replace("_", "-"),
    }


def _warband(band: WarbandRead, review: Review) -> dict[str, Any]:
    catalogue = mordheim.packaged()  # There is no league.
    faction = warbands.factions(catalogue).find(band.race or "")[0]
    listed = [
        {
            "name": warrior.name or None,
            "type": _in_english(warriors.types(catalogue, faction), warrior.type, review) if faction else warrior.type,
            "count": warrior.count,
            "xp": warrior.xp,
            "characteristics": warrior.stats or None,
            "equipment": warrior.terms["gear"],
            "skills": warrior.terms["skills"],
        }
        for warrior in band.warriors
    ]
    return {
        "name": band.name,
        "type": band.race and _in_english(warbands.factions(catalogue), band.race, review),
        "coach": band.coach,
        "gold": band.figures.get("gold"),
        "wyrdstone": band.figures.get("shards"),
        "stash": band.stash,
        "warriors": listed,
    }


def check(
    content: bytes, name: str, order: str | None = None, sort: str | None = None, encoding: str | None = None
) -> Mapping[str, Any]:
    """Describe a file. The last three arguments answer what the preview would ask about it."""
    review = files.review_of(content)
    given = {dates.about_order(review): order, ("sort", review.digest, ""): sort, ("encoding", review.digest): encoding}
    review.answers = {review.key(*about): answer for about, answer in given.items() if answer}
    parsed = files.read(content, name, review)
    options = {
        review.key(*about): flag for about, flag in zip(given, ("--dates", "--holds", "--encoding"), strict=True)
    }
    asked = (
        f"{question.prompt} "
        + ", ".join(f"{options[question.key]} {value} ({label})" for value, label in question.options if value != "-")
        if question.key in options
        else question.prompt
        for question in review.unanswered
    )
    if not review.is_clear:
        raise Unreadable("\n".join(first_few([*review.problems, *asked])))
    names = {spelling(team.name): team.name for team in parsed.teams}
    matches = [(match.is_played, _match(match, names)) for match in parsed.matches]
    found = {
        "teams": [_team(team, review) for team in parsed.teams],
        "results": [match for is_played, match in matches if is_played],
        "fixtures": [match for is_played, match in matches if not is_played],
        "warbands": [_warband(warband, review) for warband in parsed.warbands],
        "referees": [_referee(referee, review) for referee in parsed.referees],
    }
    return found | {"warnings": first_few(review.warnings)}
