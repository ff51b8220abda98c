"""The kinds of entry about warbands and warriors. What one does is in its data: see `rules.records`."""

from collections.abc import Sequence
from dataclasses import asdict, dataclass
from typing import Any

from ledger.models import Entry
from warbands.rules.records import Coffers, Record

WARBAND, WARRIOR = "warband", "warrior"

# Their amount is gold. Those of a post-battle sequence have `battle`, a fixture's id.
FOUNDED = "warband.founded"
IMPORTED = "warband.imported"
RECRUITED = "warband.recruited"
REFUNDED = "warband.refunded"
BOUGHT = "warband.bought"
SOLD = "warband.sold"
STASHED = "warband.stashed"
FOUGHT = "warband.fought"
LED = "warband.led"
UNLED = "warband.leader-to-be-rolled"  # Only in a preview.
ENDED = "warband.ended"
PURSE = "warband.purse"
RANSOM = "warband.ransom"
SPOILS = "warband.spoils"
EXPLORED = "warband.explored"
WYRDSTONE = "warband.wyrdstone"
UPKEEP = "warband.upkeep"
VETERANS = "warband.veterans"
SEARCHED = "warband.searched"
BARGAINED = "warband.bargained"
NOTED = "warband.noted"

# Their amount is experience. One that takes a life has `died`.
JOINED = "warrior.joined"
REINFORCED = "warrior.reinforced"
EQUIPPED = "warrior.equipped"
ABSENT = "warrior.absent"
OLD_WOUND = "warrior.old-wound"
FELL = "warrior.fell"
INJURED = "warrior.injured"
UNROLLED = "warrior.to-be-rolled"
CHARGE = "warrior.charge"
PIT = "warrior.pit"
FREED = "warrior.freed"
LEFT = "warrior.left"
LEADS = "warrior.leads"
EARNED = "warrior.earned"
ADVANCED = "warrior.advanced"
LEARNT = "warrior.learnt"
TALENT = "warrior.talent"
PAID = "warrior.paid"
VENTURED = "warrior.ventured"
ADJUSTED = "warrior.noted"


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
    record = Record()
    for entry in entries:
        record.absorb(entry.amount, entry.data)
    return _Career(asdict(record), 0 if record.fate else record.captor)
