"""What a run found, and its exit status."""

from collections import Counter
from dataclasses import dataclass, field
from enum import Enum

MOST_SHOWN = 40


class Fault(Enum):
    WORKER_KILLED = "Workers killed"
    SETTLEMENT_KILLED = "Settlements cut short by those kills"
    HOUNDED = "Reports whose worker was killed five times"
    WEB_KILLED = "Web processes killed"
    REQUEST_KILLED = "Requests cut off by those kills"
    POST_STALLED = "POSTs stalled"
    POST_CUT = "POSTs cut short"
    POST_CHUNKED = "POSTs sent in chunks"
    REFUSED_FOR_ROOM = "Requests refused by a full disk"
    MAIL_HUNG = "Mails held by a server that hung"
    POSTGRES_RESTARTED = "PostgreSQL restarted"
    POSTGRES_CRASHED = "PostgreSQL crashed"
    SETTLEMENT_DISCONNECTED = "Settlements cut short by PostgreSQL"
    REDIS_FROZEN = "Redis frozen"
    REDIS_KILLED = "Redis killed"
    REDIS_FLUSHED = "Redis flushed"
    MESSAGE_LOST = "Messages lost in those flushes"
    DELIVERED_TWICE = "Tasks run twice"


@dataclass
class Outcome:
    due: frozenset[Fault]
    faults: Counter[Fault] = field(default_factory=Counter)
    figures: dict[str, object] = field(default_factory=dict)
    problems: list[str] = field(default_factory=list)

    @property
    def failures(self) -> list[str]:
        """A run that missed a fault has proved nothing about it."""
        missed = [fault for fault in Fault if fault in self.due and not self.faults[fault]]
        return [*self.problems, *(f"Never happened: {fault.value}." for fault in missed)]

    @property
    def status(self) -> int:
        return 1 if self.failures else 0

    def __str__(self) -> str:
        rows = {fault.value: self.faults[fault] for fault in Fault if fault in self.due} | self.figures
        verdict = f"FAILED: {len(self.failures)} problem(s)." if self.failures else "Nothing was lost or doubled."
        lines = [f"{label:<44}{value}" for label, value in rows.items()]
        return "\n".join(["", *lines, "", *self.failures[:MOST_SHOWN], verdict])
