from collections.abc import Sequence
from dataclasses import dataclass, field
from datetime import datetime

from leagues.utils.addresses import address
from ledger.models import Entry
from ledger.registry import SubjectType, register_subject
from referees.entries import kinds
from referees.models import Referee
from teams.entries.totals import Wounds, harms_of
from teams.rules.casualties import Result


@dataclass
class RefereeTotals(Wounds):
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


def tally(entries: Sequence[Entry]) -> RefereeTotals:
    career = RefereeTotals()
    for entry in sorted(entries, key=lambda entry: entry.kind not in kinds.OPENINGS):
        if entry.kind in kinds.OPENINGS:
            opening = kinds.ARRIVED.read(entry)
            career = RefereeTotals(**opening.model_dump(exclude={"level"}), advances_brought=opening.level)
        elif entry.kind == kinds.OFFICIATED:
            duty = kinds.OFFICIATED.read(entry)
            career.matches += 1
            if duty.turns_near is not None and not duty.shaken:
                career.turns += duty.turns
                career.turns_near += duty.turns_near
        elif entry.kind == kinds.INJURED:
            career.suffer(harms_of(entry))
        elif entry.kind in (kinds.RACIAL_SKILL, kinds.ADVANCED):
            gain = kinds.ADVANCED.read(entry)
            career.skill_keys += [gain.skill] if gain.skill else []
            career.changes += [[gain.stat, 1]] if gain.stat else []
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
    if entry.kind == kinds.IMPORTED:
        return kinds.IMPORTED.read(entry).dead
    return entry.kind == kinds.INJURED and any(harm.result is Result.DEAD for harm in harms_of(entry))


def ends_career(entry: Entry) -> bool:
    came_struck_off = entry.kind == kinds.IMPORTED and kinds.IMPORTED.read(entry).struck_off
    return entry.kind == kinds.STRUCK_OFF or came_struck_off or is_death(entry)


def register() -> None:
    register_subject(
        SubjectType(
            key="referee",
            model=Referee,
            rows=lambda league_id: Referee.objects.filter(league=league_id).select_related("league__house_rules"),
            tally=tally,
            link=lambda referee, slug: address("career", slug, referee.pk),
            counted=(kinds.COMMENDED, kinds.SEND_OFF, kinds.CASUALTY),
        )
    )
