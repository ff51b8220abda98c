from collections import Counter
from collections.abc import Iterable, Mapping
from itertools import chain

from leagues.models import Stage
from leagues.rules.standings import Outcome
from leagues.seasons.results import RESULT, is_absence
from ledger.kinds import Kind, Payload
from ledger.models import Entry
from teams.models import Team
from teams.rules.redraft import Funds


class _TableResult(Payload):
    outcome: Outcome
    stage: str = Stage.LEAGUE


_RESULT = Kind(RESULT, _TableResult)  # The part of a table's result that bears on funds.


def funding_results(team: Team, seasons: Mapping[int, Iterable[Entry]]) -> list[Entry]:
    """Pick out, from the entries of a team's seasons, the results that raise funds for its redraft."""
    results = (entry for entry in chain(*seasons.values()) if entry.kind == RESULT and not is_absence(entry.data))
    return [
        entry for entry in results if _RESULT.read(entry).stage != Stage.FRIENDLY or team.edition.friendly.raises_funds
    ]


def funds_from(base: int, treasury: int, results: Iterable[Entry], cap: int | None) -> Funds:
    outcomes = Counter(_RESULT.read(entry).outcome for entry in results)
    return Funds(base, treasury, outcomes.total(), outcomes[Outcome.WIN], outcomes[Outcome.DRAW], cap)
