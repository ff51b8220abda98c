from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass

from ledger.kinds import Kind, Payload
from ledger.models import Entry
from teams.entries.kinds import SppAward


class AttemptsWon(Payload):
    won: int
    attempts: int


TOUCHDOWN = Kind("shootout.touchdown", SppAward)
ATTACKED = Kind("shootout.attacked", AttemptsWon)
SWEPT = Kind("shootout.swept", AttemptsWon)


@dataclass
class Tally:
    won: int = 0
    attempts: int = 0
    touchdowns: int = 0

    def __str__(self) -> str:
        return f"{self.won}/{self.attempts}"


def tallies(entries: Iterable[Entry]) -> dict[str, dict[int, Tally]]:
    """Add up the entries by kind (as Attacker, as Sweeper), then by player."""
    found: dict[str, dict[int, Tally]] = {ATTACKED: defaultdict(Tally), SWEPT: defaultdict(Tally)}
    for entry in entries:
        if entry.kind == TOUCHDOWN:
            found[ATTACKED][entry.subject_id].touchdowns += 1
        elif entry.kind in found:
            tally = found[entry.kind][entry.subject_id]
            played = ATTACKED.read(entry)
            tally.won += played.won
            tally.attempts += played.attempts
    return found
