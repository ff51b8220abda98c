"""What a file says, in its own words. None stands for what it does not say."""

from dataclasses import dataclass, field
from datetime import date
from enum import StrEnum, auto

from django.utils.translation import gettext as _


class Unreadable(Exception):
    """Why a file, or one of its values, cannot be read."""


@dataclass(frozen=True)
class Location:
    """Where something is in the file: a sheet's row, or a thing that has a name."""

    sheet: str = ""
    row: int = 0
    thing: str = ""

    def __str__(self) -> str:
        row = _("row %(row)s") % {"row": self.row} if self.row else ""
        return ", ".join(filter(None, [self.sheet, row, self.thing]))


class Scale(StrEnum):
    """How AG and AV are written."""

    POINTS = auto()  # Up to 2016: higher is better, and there is no PA.
    TARGETS = auto()  # Since 2020: "3+".


@dataclass
class PlayerRead:
    place: Location
    position: str
    name: str = ""
    number: int | None = None
    skills: list[str] = field(default_factory=list)  # With or without those of his position.
    changes: list[tuple[str, int]] = field(default_factory=list)  # Gains and losses of characteristics.
    stats: dict[str, int] = field(default_factory=dict)
    xp: int | None = None  # With `spent`, all that he has earned.
    spent: int | None = None
    value: int | None = None
    added_value: int | None = None
    advances: int | None = None
    niggling: int = 0
    send_offs: int = 0
    injured: bool = False
    banned: bool = False
    retired: bool = False
    captain: bool = False


@dataclass
class TeamRead:
    place: Location
    name: str
    race: str | None = None
    coach: str | None = None
    figures: dict[str, int] = field(default_factory=dict)  # The treasury and the staff.
    players: list[PlayerRead] = field(default_factory=list)
    scale: Scale | None = None
    is_foreign: bool = False  # From another program, whose edition may not be the league's.
    affiliation: str | None = None  # The league or god that it picked.


@dataclass
class SideRead:
    name: str
    score: int | None = None
    tallies: dict[str, int] = field(default_factory=dict)
    race: str | None = None
    coach: str | None = None


@dataclass
class MatchRead:
    """A result, or a fixture still to play. `winner` and `absent` are sides."""

    place: Location
    sides: list[SideRead]
    is_played: bool = False
    when: date | None = None  # A datetime if the file gives the time.
    date_cell: str = ""  # Where each of the two is written, for an error.
    time_cell: str = ""
    season: str | None = None
    season_closed: bool | None = None
    division: str | None = None
    round: int | None = None
    deadline: date | None = None
    stage: str = "league"
    winner: int | None = None
    decider: str | None = None
    absent: list[int] = field(default_factory=list)
    referee: str | None = None


@dataclass
class RefereeRead:
    place: Location
    name: str
    race: str | None = None
    xp: int | None = None
    advances: int | None = None
    skills: list[str] = field(default_factory=list)
    changes: list[tuple[str, int]] = field(default_factory=list)
    figures: dict[str, int] = field(default_factory=dict)
    standing: str = "active"


@dataclass
class WarriorRead:
    place: Location
    type: str
    name: str = ""
    count: int = 1
    xp: int | None = None
    stats: dict[str, int] = field(default_factory=dict)
    terms: dict[str, list[str]] = field(default_factory=dict)  # Equipment, skills and so on, by column.
    leads: bool = False
    is_hero: bool = False
    misses: int = 0
    advances_due: int = 0


@dataclass
class WarbandRead:
    place: Location
    name: str
    race: str | None = None
    coach: str | None = None
    figures: dict[str, int] = field(default_factory=dict)  # Gold and shards.
    stash: list[str] = field(default_factory=list)
    warriors: list[WarriorRead] = field(default_factory=list)


@dataclass
class ParsedFile:
    title: str = ""
    teams: list[TeamRead] = field(default_factory=list)
    warbands: list[WarbandRead] = field(default_factory=list)
    referees: list[RefereeRead] = field(default_factory=list)
    matches: list[MatchRead] = field(default_factory=list)

    def __bool__(self) -> bool:
        return bool(self.teams or self.warbands or self.referees or self.matches)
