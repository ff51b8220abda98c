"""Matches one round's fixtures with referees, at the least cost."""

from collections.abc import Sequence

import numpy as np
import rustworkx
from numpy.typing import NDArray

from referees.rules.board import (
    PER_KIN,
    PER_LEVEL,
    PER_MATCH,
    PER_REPEAT,
    BoardSituation,
    Engagement,
    Official,
    Workload,
)

BARRED = 10**9


def fill(situation: BoardSituation, fixtures: Sequence[Engagement], workload: Workload) -> dict[int, int]:
    """Choose a referee for each of these fixtures, which are of one round and not in the workload yet."""
    officials = [official for official in situation.officials.values() if not official.gone]
    if not (fixtures and officials):
        return {}
    first_match = costs(situation, fixtures, officials, workload)
    most = min(situation.per_round or len(fixtures), len(fixtures))
    taken = [workload.in_round[fixtures[0].round, official.key] if situation.per_round else 0 for official in officials]
    room = [min(max((situation.per_round or most) - count, 0), most) for count in taken]
    # One column for each match that a referee can still take. Each further one weighs on his workload.
    owner = np.repeat(np.arange(len(officials)), room)
    further = np.array([nth for count in room for nth in range(count)], dtype=np.int64)
    matrix = first_match[:, owner] + situation.weights.workload * PER_MATCH * further
    return {fixtures[row].key: officials[owner[column]].key for row, column in _cheapest(matrix)}


def costs(
    situation: BoardSituation, fixtures: Sequence[Engagement], officials: Sequence[Official], workload: Workload
) -> NDArray[np.int64]:
    """Work out `Merits.cost` for every fixture and official at once, or `BARRED` where `Official.bar` says so."""
    weights = situation.weights
    column = {official.key: index for index, official in enumerate(officials)}
    matches = np.array([workload.matches[official.key] for official in officials])
    levels = np.array([official.level + 1 for official in officials])
    stakes = np.array([int(fixture.stakes) for fixture in fixtures])
    matrix = weights.workload * PER_MATCH * matches - weights.seniority * PER_LEVEL * np.outer(stakes, levels)
    races = np.array([official.race for official in officials])
    kin = {race: weights.race * PER_KIN * (races == race) for race in {race for row in fixtures for race in row.races}}
    rows_of: dict[int, list[int]] = {}
    for row, fixture in enumerate(fixtures):
        line = matrix[row]
        for race in fixture.races:
            line += kin[race]
        for team in fixture.teams:
            rows_of.setdefault(team, []).append(row)
            for referee, times in workload.with_team.get(team, {}).items():
                if referee in column:
                    line[column[referee]] += weights.variety * PER_REPEAT * times
    days = np.array([fixture.day.toordinal() for fixture in fixtures])
    row_of = {fixture.key: row for row, fixture in enumerate(fixtures)}
    for index, official in enumerate(officials):
        for key in official.declined & row_of.keys():
            matrix[row_of[key], index] = BARRED
        for first, last in official.away:
            matrix[(first.toordinal() <= days) & (days <= last.toordinal()), index] = BARRED
        for team in official.interests | official.own_teams:
            matrix[rows_of.get(team, []), index] = BARRED
    return np.asarray(matrix, dtype=np.int64)


def _cheapest(matrix: NDArray[np.int64]) -> list[tuple[int, int]]:
    """Find the rows and columns of a largest matching of least cost.

    The other rows cannot take all of a row's n cheapest columns, so it never needs a dearer one.
    """
    height = len(matrix)
    best = np.argsort(matrix, axis=1, kind="stable")[:, :height]
    rows, columns = np.repeat(np.arange(height), best.shape[1]), best.ravel()
    prices = matrix[rows, columns]
    allowed = prices < BARRED
    if not allowed.any():
        return []
    rows, columns, prices = rows[allowed], columns[allowed], prices[allowed]
    used, columns = np.unique(columns, return_inverse=True)
    graph: rustworkx.PyGraph[int | None, int] = rustworkx.PyGraph()
    graph.add_nodes_from(range(height + len(used)))
    worth = prices.max() + 1 - prices
    graph.extend_from_weighted_edge_list(zip(rows.tolist(), (columns + height).tolist(), worth.tolist(), strict=True))
    found = rustworkx.max_weight_matching(graph, max_cardinality=True, weight_fn=int)
    return sorted((min(edge), int(used[max(edge) - height])) for edge in found)
