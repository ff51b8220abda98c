from collections import Counter
from collections.abc import Iterable, Mapping
from itertools import chain

from leagues.models import Stage
from leagues.rules.standings import Outcome
from leagues.seasons.results import RESULT
from ledger.models import Entry
from teams.models import Team
from teams.rules.editions import Edition
from teams.rules.redraft import Funds


def funding_results(team: Team, seasons: Mapping[int, Iterable[Entry]]) -> list[Entry]:
    """Pick out, from the entries of a team's seasons, the results that raise funds for its redraft."""
    results = (
        entry for entry in chain(*seasons.values()) if entry.kind == RESULT and not RESULT.read(entry).is_absence
    )
    return [
        entry for entry in results if RESULT.read(entry).stage != Stage.FRIENDLY or team.edition.friendly.raises_funds
    ]


def funds_from(edition: Edition, base: int, treasury: int, results: Iterable[Entry], cap: int | None) -> Funds:
    played = [RESULT.read(entry) for entry in results]
    all_count = edition.redraft is not None and edition.redraft.friendly_results
    outcomes = Counter(result.outcome for result in played if all_count or result.stage != Stage.FRIENDLY)
    friendlies = len(played) - outcomes.total()
    return Funds(base, treasury, len(played), outcomes[Outcome.WIN], outcomes[Outcome.DRAW], cap, friendlies)
