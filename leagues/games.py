"""What a league knows of its game, as plain data. `leagues.plugins` has the game's code."""

from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cache
from typing import TYPE_CHECKING, Any

from leagues.rules.scoring import Bonus
from leagues.switches import Preset, Switch, without

if TYPE_CHECKING:
    from django_stubs_ext import StrOrPromise


@dataclass(frozen=True)
class Link:
    route: str
    label: "StrOrPromise"
    summary: "StrOrPromise" = ""
    is_offered: Callable[[Any], bool] = lambda league: True  # Asked of the links on Settings and the home page.


@dataclass(frozen=True)
class Column:
    """A column of the table: an attribute of `Entrant`, or one of its tallies."""

    key: str
    short: "StrOrPromise"
    label: "StrOrPromise"
    fewer_is_better: bool = False
    award: "StrOrPromise" = ""  # The honour for the best figure of a season.


@dataclass(frozen=True)
class Showdown:
    """A game's own way of deciding a level match, at any stage. A season may forbid it, or give it its own points."""

    key: str
    label: "StrOrPromise"
    forbid: "StrOrPromise"
    ruling: "StrOrPromise"  # With %(team)s.
    mark: "StrOrPromise"  # Beside a score.


@dataclass(frozen=True)
class Navigation:
    """Where a game's own pages are linked from the shared ones."""

    apps: Sequence[str]  # Whose pages its leagues have.
    competitor_route: str
    new_competitor_route: str
    tabs: Sequence[Link]
    rules_pages: Sequence[Link]
    settings_links: Sequence[Link] = ()
    between_seasons: Link | None = None  # What a commissioner does for the competitors before the next draw.
    round_links: Sequence[Link] = ()  # Their routes take the round.
    staff_round_links: Sequence[Link] = ()  # The same, for commissioners and auditors.


@dataclass(frozen=True)
class Game:
    key: str
    name: "StrOrPromise"
    navigation: Navigation
    columns: Sequence[Column]
    usual_bonuses: Sequence[Bonus] = ()
    showdowns: Mapping[str, Showdown] = field(default_factory=dict)
    most_sides: int = 2
    has_score: bool = True  # Without one, a sheet gives the winner 1 and the others 0, and pages give no figures.
    follows_clock: bool = False  # Its pages change with time, but only on the minute.
    vocabulary: str = ""  # If its competitors are not teams: see `leagues.utils.language`.
    switches: Sequence[Switch] = ()
    presets: Sequence[Preset] = ()  # The first has everything on.

    @property
    def tallies(self) -> list[Column]:
        """The columns that do not follow from the score."""
        return [column for column in self.columns if column.key not in ("scored", "conceded", "difference")]


registered: dict[str, Game] = {}


def switches_of(key: str, chosen: Collection[str]) -> list[Switch]:
    return [switch for switch in registered[key].switches if switch.key in chosen]


@cache
def as_played(key: str, switched_off: tuple[str, ...]) -> Game:
    """A game without the parts that a league has turned off."""
    game, off = registered[key], switches_of(key, switched_off)
    return replace(without(game, off), navigation=without(game.navigation, off)) if off else game


def is_foreign(app: str, game: Game) -> bool:
    """Whether this app's pages belong to another game, or are switched off."""
    return app not in game.navigation.apps and any(app in other.navigation.apps for other in registered.values())


def showdown(key: str) -> Showdown:
    return next(game.showdowns[key] for game in registered.values() if key in game.showdowns)
