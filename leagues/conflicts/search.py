"""Finding the conflicts in a history."""

from leagues.conflicts import seasons
from leagues.conflicts.outlook import Outlook
from leagues.models import Conflict
from leagues.plugins import settlement_of


def find(outlook: Outlook) -> dict[str, Conflict]:
    return {
        conflict.key: conflict
        for inspect in (seasons.inspect, *settlement_of(outlook.league).inspectors)
        for conflict in inspect(outlook)
    }


def foresee(outlook: Outlook) -> list[Conflict]:
    """The conflicts that a change would raise or deepen."""
    known = dict(outlook.league.conflicts.filter(holds=True, owner__in=outlook.owners).values_list("key", "depth"))
    return [conflict for key, conflict in find(outlook).items() if key not in known or conflict.depth > known[key]]
