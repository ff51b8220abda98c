"""What a fighter's entries add up to."""

from dataclasses import dataclass, field

from pydantic import TypeAdapter

from duels.rules.bout import FighterSheet
from duels.rules.health import Health


@dataclass
class Career:
    sheet: FighterSheet
    health: Health = field(default_factory=Health)
    bouts: dict[str, int] = field(default_factory=dict)  # By outcome.


CAREER = TypeAdapter(Career)
