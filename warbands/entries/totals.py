"""The columns of a warband and of a warrior that are cached from their entries."""

from collections.abc import Sequence
from dataclasses import asdict, dataclass
from typing import Any

from leagues.utils.addresses import address
from ledger.models import Entry
from ledger.registry import SubjectType, register_subject
from warbands.entries import kinds
from warbands.models import Warband, Warrior
from warbands.rules.records import Coffers, WarriorRecord


@dataclass(frozen=True)
class _Treasury:
    record: dict[str, Any]


@dataclass(frozen=True)
class _Career:
    record: dict[str, Any]
    held_by: int


def tally_warband(entries: Sequence[Entry]) -> _Treasury:
    coffers = Coffers()
    for entry in entries:
        coffers.absorb(entry.amount, entry.data)
    return _Treasury(asdict(coffers))


def tally_warrior(entries: Sequence[Entry]) -> _Career:
    record = WarriorRecord()
    for entry in entries:
        record.absorb(entry.amount, entry.data)
    return _Career(asdict(record), 0 if record.fate else record.captor)


def register() -> None:
    register_subject(
        SubjectType(
            key=kinds.WARBAND,
            model=Warband,
            rows=lambda league_id: Warband.objects.filter(league=league_id),
            tally=tally_warband,
            link=lambda row, slug: address("warband", slug, row.pk),
        )
    )
    register_subject(
        SubjectType(
            key=kinds.WARRIOR,
            model=Warrior,
            rows=lambda league_id: Warrior.objects.filter(warband__league=league_id).select_related("warband"),
            tally=tally_warrior,
            link=lambda row, slug: address("warrior", slug, row.pk),
            name=lambda row, page: str(row.fighter if page == row.warband else row),
        )
    )
