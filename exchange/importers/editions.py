"""Blood Bowl's words across its editions, and which edition a team comes from."""

from collections.abc import Iterator, Sequence
from functools import cache

from exchange.importers.lexicon import Lexicon, names_of
from exchange.parsers.parsed_file import Scale, TeamRead
from exchange.parsers.words import words
from leagues.rules.names import Name
from teams.rules.catalogue import packaged
from teams.rules.editions import EDITIONS, Edition
from teams.rules.rosters import Roster

# Each of these is one thing under the keys that the editions give it.
_RACES = [
    ("chaos", "chaos_chosen"),
    ("chaos_pact", "chaos_renegades"),
    ("elf", "elven_union"),
    ("khemri", "tomb_kings"),
    ("necromantic", "necromantic_horror"),
    ("undead", "shambling_undead"),
    ("underworld", "underworld_denizens"),
]
_SKILLS = [
    ("side_step", "sidestep"),
    ("blood_lust", "bloodlust"),
    ("safe_throw", "safe_pass"),
    ("kick_off_return", "on_the_ball"),
    ("pass_block", "on_the_ball"),
    ("nurgles_rot", "plague_ridden"),
    ("no_hands", "no_ball"),
    ("pogo_stick", "pogo"),
    ("fumblerooskie", "fumblerooski"),
    ("running_pass", "give_and_go"),
]


def _skill_names(edition: str) -> dict[str, Name]:
    return {key: skill.name for key, skill in packaged(edition).skills.items()}


def _also_renamed(names: Sequence[tuple[str, str]], renamed: Sequence[tuple[str, str]]) -> Iterator[tuple[str, str]]:
    for text, key in names:
        yield text, key
        yield from ((text, other) for pair in renamed if key in pair for other in pair)


@cache
def races(edition: str) -> Lexicon:
    named = {key: {race: roster.name for race, roster in packaged(key).rosters.items()} for key in EDITIONS}
    names = [pair for key in (edition, *EDITIONS) for pair in names_of(named[key])]
    return Lexicon(named[edition], _also_renamed(names, _RACES), ignoring=("team", "equipe"), partial=True)


@cache
def skills(edition: str, source: str) -> Lexicon:
    """Build the lexicon of skills, in which a name means what it does in the team's `source` edition."""
    names = [pair for key in (source, edition, *EDITIONS) for pair in names_of(_skill_names(key))]
    return Lexicon(_skill_names(edition), _also_renamed(names, _SKILLS))


@cache
def positions(edition: str, race: str) -> Lexicon:
    """Build the lexicon of a race's positions, whose names may or may not repeat the race's."""
    roster = packaged(edition).rosters[race]
    named = {key: position.name for key, position in roster.positions.items()}
    linemen = [(text, lineman.key) for lineman in roster.linemen for text in ("lineman", "trois-quart")]
    names = names_of(named) + (linemen if len(roster.linemen) == 1 else [])
    ignoring = {*words(roster.name.en), *words(roster.name.fr)}
    shortened = Lexicon(named, names, ignoring=ignoring, partial=True)
    # Without those words, two positions can have one name.
    is_distinct = all(shortened.find(text)[0] == key for text, key in names_of(named))
    return shortened if is_distinct else Lexicon(named, names, partial=True)


def _fit(team: TeamRead, edition: str, roster: Roster) -> int:
    total = 0
    for player in team.players:
        key, is_certain = positions(edition, roster.key).find(player.position)
        if position := roster.positions.get(key):
            total += 1 + is_certain + (words(player.position) in (words(position.name.en), words(position.name.fr)))
            total += sum(player.stats.get(stat) == value for stat, value in position.stats.items())
    return total


def likely_race(team: TeamRead, edition: str) -> str:
    """Return the race that the file names, or else the one roster that has all its positions and fits them best."""
    if team.race:
        return races(edition).find(team.race)[0]
    fits = sorted((_fit(team, edition, roster), race) for race, roster in packaged(edition).rosters.items())
    (runner_up, _race), (best, race) = fits[-2:]
    has_all = all(positions(edition, race).find(player.position)[0] for player in team.players)
    return race if best > runner_up and has_all else ""


def source_of(team: TeamRead, usual: Edition) -> Edition:
    """Find a team's edition: the league's own, unless the file says otherwise or comes from another program."""
    able = [edition for edition in EDITIONS.values() if team.scale is not Scale.TARGETS or edition.targets]
    if team.is_foreign and team.scale is Scale.POINTS:
        able = [edition for edition in able if not edition.targets]
    elif usual in able and not team.is_foreign and team.scale is not Scale.POINTS:
        return usual

    def fit(edition: Edition) -> tuple[int, bool]:
        race = likely_race(team, edition.key)
        return _fit(team, edition.key, packaged(edition.key).rosters[race]) if race else 0, edition is usual

    return max(able, key=fit)
