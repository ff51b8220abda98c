"""A referee's figures, folded from his entries."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from datetime import datetime

from leagues.utils.addresses import address
from ledger.models import Entry
from ledger.registry import SubjectType, register_subject
from referees.entries import kinds
from referees.models import Referee
from teams.entries.totals import Wounds, harms_of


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
    for entry in sorted(entries, key=lambda each: each.kind not in kinds.OPENINGS):
        data = entry.data
        if entry.kind in kinds.OPENINGS:
            career = Career(
                **{name: data[name].copy() if isinstance(data[name], list) else data[name] for name in kinds.CARRIED}
            )
            career.advances_brought = data["level"]
            career.dead, career.struck_off = data.get("dead", False), data.get("struck_off", False)
        elif entry.kind == kinds.OFFICIATED:
            career.matches += 1
            if data["turns_near"] is not None and not data["shaken"]:
                career.turns += data["turns"]
                career.turns_near += data["turns_near"]
        elif entry.kind == kinds.INJURED:
            career.suffer(harms_of(entry))
        elif entry.kind in (kinds.RACIAL_SKILL, kinds.ADVANCED):
            career.skill_keys += [data["skill"]] if "skill" in data else []
            career.changes += [[data["stat"], 1]] if "stat" in data else []
        career.xp += entry.amount
        career.advances += entry.kind == kinds.ADVANCED
        career.commendations += entry.kind == kinds.COMMENDED
        career.send_offs += entry.kind == kinds.SEND_OFF
        career.casualties += entry.kind == kinds.CASUALTY
        career.struck_off |= entry.kind == kinds.STRUCK_OFF
        career.moved |= entry.kind == kinds.MOVED
        if ends_career(entry):
            career.left_at = min(career.left_at or entry.happened_at, entry.happened_at)
    return career


def is_death(entry: Entry) -> bool:
    return (
        bool(entry.data["dead"])
        if entry.kind == kinds.IMPORTED
        else entry.kind == kinds.INJURED and "dead" in entry.data["harms"]
    )


def ends_career(entry: Entry) -> bool:
    return (
        entry.kind == kinds.STRUCK_OFF or is_death(entry) or (entry.kind == kinds.IMPORTED and entry.data["struck_off"])
    )


def register() -> None:
    register_subject(
        SubjectType(
            key="referee",
            model=Referee,
            rows=lambda league_id: Referee.objects.filter(league=league_id),
            tally=tally,
            link=lambda referee, slug: address("career", slug, referee.pk),
            counted=(kinds.COMMENDED, kinds.SEND_OFF, kinds.CASUALTY),
        )
    )
