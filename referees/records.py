"""A referee's figures, folded from his entries."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from datetime import datetime

from leagues.addresses import address
from ledger.models import Entry
from ledger.registry import SubjectType, register_subject
from referees.models import Referee
from teams.records import Wounds, harms_of

APPOINTED = "referee.appointed"
RENAMED = "referee.renamed"
RACE_CORRECTED = "referee.race-corrected"
ARRIVED = "referee.arrived"
IMPORTED = "referee.imported"
OPENINGS = (ARRIVED, IMPORTED)
MOVED = "referee.moved"
OFFICIATED = "referee.officiated"
OFFICIATED_SINCE = "referee.officiated-since"
NOT_CREDITED = "referee.not-credited"
COMMENDED = "referee.commended"
SEND_OFF = "referee.send-off"
CASUALTY = "referee.casualty"
STRUCK_OFF = "referee.struck-off"
INJURED = "referee.injured"
LEVELLED = "referee.levelled"
RACIAL_SKILL = "referee.racial-skill"
ADVANCED = "referee.advanced"
ADJUSTED = "referee.adjusted"

# What a referee takes to another league, besides his XP.
CARRIED = (
    *("advances", "skill_keys", "changes", "niggling"),
    *("matches", "turns", "turns_near", "commendations", "send_offs", "casualties"),
)


@dataclass
class Career(Wounds):
    xp: int = 0
    advances: int = 0
    advances_brought: int = 0
    skill_keys: list[str] = field(default_factory=list)
    matches: int = 0
    turns: int = 0
    turns_near: int = 0
    commendations: int = 0
    send_offs: int = 0
    casualties: int = 0
    struck_off: bool = False
    moved: bool = False
    left_at: datetime | None = None


def tally(entries: Sequence[Entry]) -> Career:
    career = Career()
    for entry in sorted(entries, key=lambda each: each.kind not in OPENINGS):
        data = entry.data
        if entry.kind in OPENINGS:
            career = Career(
                **{name: data[name].copy() if isinstance(data[name], list) else data[name] for name in CARRIED}
            )
            career.advances_brought = data["level"]
            career.dead, career.struck_off = data.get("dead", False), data.get("struck_off", False)
        elif entry.kind == OFFICIATED:
            career.matches += 1
            if data["turns_near"] is not None and not data["shaken"]:
                career.turns += data["turns"]
                career.turns_near += data["turns_near"]
        elif entry.kind == INJURED:
            career.suffer(harms_of(entry))
        elif entry.kind in (RACIAL_SKILL, ADVANCED):
            career.skill_keys += [data["skill"]] if "skill" in data else []
            career.changes += [[data["stat"], 1]] if "stat" in data else []
        career.xp += entry.amount
        career.advances += entry.kind == ADVANCED
        career.commendations += entry.kind == COMMENDED
        career.send_offs += entry.kind == SEND_OFF
        career.casualties += entry.kind == CASUALTY
        career.struck_off |= entry.kind == STRUCK_OFF
        career.moved |= entry.kind == MOVED
        if ends_career(entry):
            career.left_at = min(career.left_at or entry.happened_at, entry.happened_at)
    return career


def is_death(entry: Entry) -> bool:
    return (
        bool(entry.data["dead"]) if entry.kind == IMPORTED else entry.kind == INJURED and "dead" in entry.data["harms"]
    )


def ends_career(entry: Entry) -> bool:
    return entry.kind == STRUCK_OFF or is_death(entry) or (entry.kind == IMPORTED and entry.data["struck_off"])


def register() -> None:
    register_subject(
        SubjectType(
            key="referee",
            model=Referee,
            rows=lambda league_id: Referee.objects.filter(league=league_id),
            tally=tally,
            link=lambda referee, slug: address("career", slug, referee.pk),
            counted=(COMMENDED, SEND_OFF, CASUALTY),
        )
    )
