"""What a game plugs into a league. The apps above fill this in as they start."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from datetime import datetime

    from django.forms import ModelForm
    from django.http import HttpRequest
    from django_stubs_ext import StrOrPromise
    from pydantic import BaseModel

    from leagues.access import Actor
    from leagues.dialect import Dialect
    from leagues.drafts import Draft
    from leagues.listings import Listing
    from leagues.match import Match
    from leagues.models import Competitor, Conflict, Fixture, League, Revision
    from leagues.outlook import Outlook
    from leagues.rules.scoring import Bonus
    from leagues.sections import Section
    from leagues.sheets import Sheet
    from leagues.todo import Task
    from ledger.models import Entry


@dataclass(frozen=True)
class Step:
    """A named part of a settlement. Each planner returns effects, and writes nothing but the dice it rolls."""

    key: str
    label: "StrOrPromise"
    planners: list[Callable[["Match"], Iterable["Entry"]]]
    opened_by: str = ""  # A kind of effect that is told before its subject's others, even if a correction posted it.


@dataclass(frozen=True)
class Link:
    route: str
    label: "StrOrPromise"
    summary: "StrOrPromise" = ""


@dataclass(frozen=True)
class Column:
    """A column of the table: an attribute of `Entrant`, or one of its tallies."""

    key: str
    short: "StrOrPromise"
    label: "StrOrPromise"
    fewer_is_better: bool = False
    award: "StrOrPromise" = ""  # The honour for the best figure of a season.


@dataclass(frozen=True)
class Forfeits:
    """`write` gives a sheet that names the absent sides its score and the game's parts."""

    write: Callable[["Fixture", "Sheet"], None]
    reward: Callable[["League"], str] = lambda league: ""  # What the side that came may be given, in words.


@dataclass(frozen=True)
class Prizes:
    """For the first three places of a season."""

    offer: Callable[["League"], str]  # In words. Empty: there are none.
    effect: Callable[["Competitor", int], "Entry"]
    prepare: Callable[["Actor", "Competitor"], None]
    awaited: Callable[["Competitor"], tuple[str, str] | None]  # What `prepare` would refuse for, and the page to do it.


@dataclass(frozen=True)
class Showdown:
    """A game's own way of deciding a level match, at any stage. A season may forbid it, or give it its own points."""

    key: str
    label: "StrOrPromise"
    forbid: "StrOrPromise"
    ruling: "StrOrPromise"  # With %(team)s.
    mark: "StrOrPromise"  # Beside a score.


@dataclass(frozen=True)
class Official:
    """Someone whom a fixture has besides its sides."""

    key: str
    label: "StrOrPromise"
    of: Callable[["League", Sequence["Fixture"]], Mapping[int, Any]]  # By fixture id.


@dataclass(frozen=True)
class Events:
    """How the API files what a report's buttons would. Each model of `kinds` has a literal `act`."""

    kinds: Sequence[type["BaseModel"]]
    count: Callable[["Fixture"], int]  # In its draft.
    replace: Callable[["Actor", "Fixture", Sequence[Any]], None]
    line_ups: Callable[["Draft"], list[list[tuple[int, str]]]]  # For each side: whom an event may name.


@dataclass(frozen=True)
class Loss:
    """What a competitor forfeits when a report is confirmed, and the page where it can be saved first."""

    competitor: "Competitor"
    words: str
    action: str
    url: str


@dataclass(frozen=True)
class Game:
    key: str
    competitor_route: str
    new_competitor_route: str
    summary: Callable[["League"], str]
    columns: Sequence[Column]
    tie_breaks: Callable[["League"], Sequence[str]]
    steps: list[Step]
    sections: list[type["Section"]]
    rules_forms: list[type["ModelForm[Any]"]]  # Each edits a model with a one-to-one `league`.
    tabs: list[Link]
    rules_pages: list[Link] = field(default_factory=list)
    tasks: list[Callable[["Actor"], Iterable["Task"]]] = field(default_factory=list)
    # HTML shown with each fixture, by fixture id.
    fixture_notes: list[Callable[["HttpRequest", "Actor", Sequence["Fixture"]], Mapping[int, str]]] = field(
        default_factory=list
    )
    # HTML for the match page, under the score.
    match_notes: list[Callable[["HttpRequest", "Actor", "Fixture"], str]] = field(default_factory=list)
    settings_links: list[Link] = field(default_factory=list)
    between_seasons: Link | None = None  # What a commissioner does for the competitors before the next draw.
    round_links: list[Link] = field(default_factory=list)  # Their routes take the round.
    # Run in the transaction of a first settlement, before it is planned.
    before_settlement: list[Callable[["Revision"], None]] = field(default_factory=list)
    # Run in the transaction that changes a match's effects, with those that it reversed, then those that it posted.
    after_reversal: list[Callable[[Sequence["Entry"]], None]] = field(default_factory=list)
    after_settlement: list[Callable[["Revision", Sequence["Entry"]], None]] = field(default_factory=list)
    # Each finds what no longer holds in the history of the outlook's owners.
    inspectors: list[Callable[["Outlook"], Iterable["Conflict"]]] = field(default_factory=list)
    forfeits: Forfeits | None = None
    prizes: Prizes | None = None
    usual_bonuses: Sequence["Bonus"] = ()
    staff_round_links: list[Link] = field(default_factory=list)  # For commissioners and auditors.
    showdowns: dict[str, Showdown] = field(default_factory=dict)
    name: "StrOrPromise" = ""
    apps: list[str] = field(default_factory=list)  # Whose pages its leagues have, besides the shared ones.
    most_sides: int = 2
    has_score: bool = True  # Without one, a sheet gives the winner 1 and the others 0, and pages give no figures.
    follows_clock: bool = False  # Its pages change with time, but only on the minute: none is kept beyond that.
    dialect: "Dialect" = field(default_factory=dict)
    listings: list["Listing"] = field(default_factory=list)
    officials: list[Official] = field(default_factory=list)
    events: Events | None = None
    first_step: "StrOrPromise" = ""  # What a coach with no competitor is told to do.
    # By id, for those of them that can never play again.
    why_gone: Callable[[Sequence["Competitor"]], dict[int, str]] = lambda competitors: {}
    # What it changes that a report is dated before a settled match, in sentences.
    backdating: Callable[["Fixture", "datetime"], list[str]] = lambda fixture, played_at: []
    losses: Callable[["Fixture"], Iterable[Loss]] = lambda fixture: ()  # Of a report that is yet to be confirmed.

    @property
    def tallies(self) -> list[Column]:
        """The columns that do not follow from the score."""
        return [each for each in self.columns if each.key not in ("scored", "conceded", "difference")]

    def step(self, key: str) -> Step:
        return next(step for step in self.steps if step.key == key)


registered: dict[str, Game] = {}


def is_foreign(app: str, game: Game) -> bool:
    """Whether this app's pages belong to another game."""
    return app not in game.apps and any(app in each.apps for each in registered.values())


def showdown(key: str) -> Showdown:
    return next(game.showdowns[key] for game in registered.values() if key in game.showdowns)
