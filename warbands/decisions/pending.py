"""What waits for a person: each matter is a rule that asks for its dice and choices, then writes in the books."""

from collections.abc import Iterator

from warbands.decisions import commerce, fortunes, growth, leadership, prisoners
from warbands.decisions.situation import Matter, WarbandSituation


def matters(now: WarbandSituation) -> Iterator[Matter]:
    """List what can be decided, in the order of the post-battle sequence."""
    if not now.band.coffers.ended:
        for module in (leadership, prisoners, growth, fortunes, commerce):
            yield from module.matters(now)
