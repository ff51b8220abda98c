from dataclasses import dataclass, field

from pydantic import TypeAdapter

from duels.rules.bout import FighterSheet
from duels.rules.health import FighterHealth


@dataclass
class FighterCareer:
    sheet: FighterSheet
    health: FighterHealth = field(default_factory=FighterHealth)
    bouts: dict[str, int] = field(default_factory=dict)  # By outcome.


CAREER = TypeAdapter(FighterCareer)
