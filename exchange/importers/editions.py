"""Blood Bowl's words in a league's catalogue and across the editions, and which edition a team comes from."""

from collections.abc import Iterator, Mapping, Sequence
from functools import lru_cache

from exchange.importers.lexicon import Lexicon, names_of
from exchange.parsers import cells
from exchange.parsers.parsed_file import Scale, TeamRead
from exchange.parsers.words import squashed, words
from leagues.rules.names import Name
from teams.display.offers import group_words
from teams.rules.catalogue import Catalogue, packaged
from teams.rules.editions import EDITIONS
from teams.rules.offers import choices_of
from teams.rules.rosters import Position, Roster, Skill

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


Named = Mapping[str, Roster | Position | Skill]


def _labels(things: Named) -> dict[str, Name]:
    return {key: thing.name for key, thing in things.items()}


def _names(things: Named) -> list[tuple[str, str]]:
    """A league may reuse the name of what it has renamed or retired, so keys and the retired come last."""
    listed = sorted(things.values(), key=lambda thing: thing.retired)
    names = [(text, thing.key) for thing in listed for text in (thing.name.en, thing.name.fr)]
    return names + [(key, key) for key in things]


def _also_renamed(names: Sequence[tuple[str, str]], renamed: Sequence[tuple[str, str]]) -> Iterator[tuple[str, str]]:
    for text, key in names:
        yield text, key
        yield from ((text, other) for pair in renamed if key in pair for other in pair)


def _then_printed(*catalogues: Catalogue) -> list[Catalogue]:
    """What a league has renamed is still known by its printed name."""
    return [*catalogues, *(packaged(key) for key in (catalogues[0].edition.key, *EDITIONS))]


@lru_cache(maxsize=32)
def races(catalogue: Catalogue) -> Lexicon:
    names = [pair for book in _then_printed(catalogue) for pair in _names(book.rosters)]
    return Lexicon(_labels(catalogue.rosters), _also_renamed(names, _RACES), ignoring=("team", "equipe"), partial=True)


def counterpart(roster: Roster, catalogue: Catalogue) -> Roster | None:
    """Find the same race in another catalogue. A league's own may have a key of its own for it."""
    return catalogue.rosters.get(roster.key) or catalogue.rosters.get(
        races(catalogue).find(roster.key, roster.name.en, roster.name.fr)[0]
    )


@lru_cache(maxsize=32)
def skills(catalogue: Catalogue, source: Catalogue) -> Lexicon:
    """Build the lexicon of skills, in which a name means what it does in the team's `source` edition."""
    names = [pair for book in _then_printed(source, catalogue) for pair in _names(book.skills)]
    return Lexicon(_labels(catalogue.skills), _also_renamed(names, _SKILLS))


@lru_cache(maxsize=32)
def _split_names(catalogue: Catalogue) -> list[tuple[list[str], str]]:
    named = ((cells.split(text), text) for text, _key in _names(catalogue.skills))
    return [(list(map(squashed, parts)), text) for parts, text in named if len(parts) > 1]


def whole_skills(catalogue: Catalogue, listed: Sequence[str]) -> list[str]:
    """Put together again a skill such as "Hit/Run", which the reading of a list has taken for two."""
    texts = list(listed)
    for parts, name in _split_names(catalogue):
        for start in range(len(texts)):
            if list(map(squashed, texts[start : start + len(parts)])) == parts:
                texts[start : start + len(parts)] = [name]
    return texts


@lru_cache(maxsize=512)
def positions(catalogue: Catalogue, race: str) -> Lexicon:
    """Build the lexicon of a race's positions, whose names may or may not repeat the race's."""
    roster = catalogue.rosters[race]
    printed = packaged(catalogue.edition.key).rosters.get(race, roster)
    labels = _labels(roster.positions)
    linemen = [(text, lineman.key) for lineman in roster.linemen for text in ("lineman", "trois-quart")]
    names = _names(roster.positions) + _names(printed.positions) + (linemen if len(roster.linemen) == 1 else [])
    ignoring = {word for name in (roster.name, printed.name) for word in (*words(name.en), *words(name.fr))}
    shortened = Lexicon(labels, names, ignoring=ignoring, partial=True)
    # Without those words, two positions can have one name.
    is_distinct = all(shortened.find(text)[0] == key for text, key in names_of(labels))
    return shortened if is_distinct else Lexicon(labels, names, partial=True)


def affiliations(catalogue: Catalogue, roster: Roster) -> Lexicon:
    """Build the lexicon of a roster's leagues or gods. A group goes by all its names together, or by any one."""
    groups = choices_of(roster)
    named = {
        choice: {key: catalogue.affiliations.get(key, Name(key, key)) for key in groups[choice]} for choice in groups
    }
    whole = {
        choice: Name(" ".join(name.en for name in names.values()), " ".join(name.fr for name in names.values()))
        for choice, names in named.items()
    }
    parts = [(text, choice) for choice, names in named.items() for text, _key in names_of(names)]
    labels = {choice: group_words(catalogue, group) for choice, group in groups.items()}
    return Lexicon(labels, names_of(whole) + parts, partial=True)


def _fit(team: TeamRead, catalogue: Catalogue, roster: Roster) -> int:
    total = 0
    for player in team.players:
        key, is_certain = positions(catalogue, roster.key).find(player.position)
        if position := roster.positions.get(key):
            total += 1 + is_certain + (words(player.position) in (words(position.name.en), words(position.name.fr)))
            total += sum(player.stats.get(stat) == value for stat, value in position.stats.items())
    return total


def likely_race(team: TeamRead, catalogue: Catalogue) -> str:
    """Return the race that the file names, or else the one roster on offer that has all its positions and fits best."""
    if team.race:
        return races(catalogue).find(team.race)[0]
    fits = sorted(
        (_fit(team, catalogue, roster), race) for race, roster in catalogue.rosters.items() if not roster.retired
    )
    (runner_up, _race), (best, race) = [(0, ""), (0, ""), *fits][-2:]
    if best == runner_up:
        return ""
    return race if all(positions(catalogue, race).find(player.position)[0] for player in team.players) else ""


def source_of(team: TeamRead, usual: Catalogue) -> Catalogue:
    """Find a team's rules: the league's own, unless the file says otherwise or comes from another program."""
    books = [usual if key == usual.edition.key else packaged(key) for key in EDITIONS]
    able = [book for book in books if team.scale is not Scale.TARGETS or book.edition.targets]
    if team.is_foreign and team.scale is Scale.POINTS:
        able = [book for book in able if not book.edition.targets]
    elif usual in able and not team.is_foreign and team.scale is not Scale.POINTS:
        return usual

    def fit(book: Catalogue) -> tuple[int, bool]:
        race = likely_race(team, book)
        return _fit(team, book, book.rosters[race]) if race else 0, book is usual

    return max(able, key=fit)
