"""Swiss pairing: neighbours in the table meet, nobody meets twice, and byes go round."""

import random
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import combinations

import rustworkx

Edge = tuple[int, int]
TRIES = 40


@dataclass(frozen=True)
class Contender:
    key: int
    points: int = 0
    met: frozenset[int] = frozenset()
    byes: int = 0
    home_balance: int = 0  # Matches at home, less matches away.


@dataclass(frozen=True)
class Pairing:
    matches: list[tuple[int, int]]  # Home, away.
    bye: int | None


def pair(table: Sequence[Contender], rounds_after: int = 0) -> Pairing | None:
    """Pair a table that has the best first. Returns None if every pairing would hold a rematch.

    The closest pairing can leave a later round with none, so it gives way to one that does not.
    """
    size, costs = len(table) + len(table) % 2, _costs(table)
    closest = _cheapest(size, costs)
    if closest is None:
        return None
    luck, chosen = random.Random(size), closest
    for attempt in range(TRIES):
        if _lasts(size, costs.keys() - set(chosen), rounds_after, luck):
            break
        dropped = set(luck.sample(closest, min(1 + attempt // 4, len(closest))))
        chosen = _cheapest(size, {edge: cost for edge, cost in costs.items() if edge not in dropped}) or closest
    else:
        chosen = closest
    return Pairing(
        [_hosted(table[high], table[low]) for high, low in chosen if low < len(table)],
        next((table[high].key for high, low in chosen if low == len(table)), None),
    )


def _costs(table: Sequence[Contender]) -> dict[Edge, int]:
    """Price each pair of places. The lowest-placed bye outweighs gaps in points, which outweigh gaps in places."""
    size = len(table)
    costs = {
        (high, low): (table[high].points - table[low].points) ** 2 * size**3
        + _both_due(table[high], table[low]) * size**2
        + (low - high) ** 2
        for high, low in combinations(range(size), 2)
        if table[low].key not in table[high].met
    }
    if size % 2:  # The bye is one more opponent, open to those who have had the fewest.
        fewest, step = min(seat.byes for seat in table), size * max(costs.values(), default=1)
        costs |= {(place, size): (size - place) * step for place, seat in enumerate(table) if seat.byes == fewest}
    return costs


def _both_due(one: Contender, other: Contender) -> bool:
    """Whether both are well overdue for the same ground."""
    return min(one.home_balance, other.home_balance) > 1 or max(one.home_balance, other.home_balance) < -1


def _cheapest(size: int, costs: Mapping[Edge, int]) -> list[Edge] | None:
    graph: rustworkx.PyGraph[int, int] = rustworkx.PyGraph()
    graph.add_nodes_from(range(size))
    ceiling = max(costs.values(), default=0) + 1
    graph.add_edges_from([(*edge, ceiling - cost) for edge, cost in costs.items()])
    found = rustworkx.max_weight_matching(graph, max_cardinality=True, weight_fn=int)
    return sorted((min(edge), max(edge)) for edge in found) if 2 * len(found) == size else None


def _lasts(size: int, unplayed: set[Edge], rounds: int, luck: random.Random) -> bool:
    """Whether so many more rounds can be paired. One always can while everyone has half the field left to meet."""
    fewest = min(sum(place in edge for edge in unplayed) for place in range(size))
    if not rounds or fewest - (rounds - 1) >= size // 2:
        return True
    for _attempt in range(TRIES if fewest >= rounds else 0):
        left = set(unplayed)
        for _round in range(rounds):
            if (found := _cheapest(size, {edge: luck.randrange(100) for edge in sorted(left)})) is None:
                break
            left -= set(found)
        else:
            return True
    return False


def _hosted(higher: Contender, lower: Contender) -> tuple[int, int]:
    return (lower.key, higher.key) if lower.home_balance < higher.home_balance else (higher.key, lower.key)
