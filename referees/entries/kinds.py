from typing import Any

from ledger.kinds import Kind, Payload
from referees.rules.duty import Duty
from teams.entries.kinds import InjuryData


class Appointment(Payload):
    race: str


class OldAndNew(Payload):
    old: str
    new: str


class CarriedFigures(Payload):
    """A referee takes these to another league, besides his XP. Each field is named after a column of `Referee`."""

    advances: int = 0
    skill_keys: list[str] = []
    changes: list[list[Any]] = []
    niggling: int = 0
    matches: int = 0
    turns: int = 0
    turns_near: int = 0
    commendations: int = 0
    send_offs: int = 0
    casualties: int = 0


class OpeningCareer(CarriedFigures):
    level: int = 0
    dead: bool = False  # This and the next are given only by an import.
    struck_off: bool = False


class Officiation(Payload):
    turns: int
    turns_near: int | None
    shaken: bool = False

    @property
    def duty(self) -> Duty:
        return Duty(self.turns, self.turns_near, self.shaken)


class LevelReached(Payload):
    nth: int
    threshold: int


class AdvanceGain(Payload):
    nth: int
    skill: str | None = None  # Either this or `stat` is given.
    stat: str | None = None
    thresholds: str | None = None  # The table of XP that was in force.


class XpAdjustment(Payload):
    token: str = ""


APPOINTED = Kind("referee.appointed", Appointment)
RENAMED = Kind("referee.renamed", OldAndNew)
RACE_CORRECTED = Kind("referee.race-corrected", OldAndNew)
ARRIVED = Kind("referee.arrived", OpeningCareer)
IMPORTED = Kind("referee.imported", OpeningCareer)
MOVED = Kind("referee.moved", Payload)
OFFICIATED = Kind("referee.officiated", Officiation)
OFFICIATED_SINCE = Kind("referee.officiated-since", Payload)
NOT_CREDITED = Kind("referee.not-credited", Payload)
COMMENDED = Kind("referee.commended", Payload)
SEND_OFF = Kind("referee.send-off", Payload)
CASUALTY = Kind("referee.casualty", Payload)
STRUCK_OFF = Kind("referee.struck-off", Officiation)
INJURED = Kind("referee.injured", InjuryData)
LEVELLED = Kind("referee.levelled", LevelReached)
RACIAL_SKILL = Kind("referee.racial-skill", AdvanceGain)
ADVANCED = Kind("referee.advanced", AdvanceGain)
ADJUSTED = Kind("referee.adjusted", XpAdjustment)

OPENINGS = (ARRIVED, IMPORTED)
CARRIED = tuple(CarriedFigures.model_fields)
