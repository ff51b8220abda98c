"""Who has earned a season's honours, and who holds them."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from fractions import Fraction

from leagues.models import Entrant
from leagues.seasons.brackets import trees
from leagues.seasons.results import HONOUR
from leagues.seasons.table import Table
from leagues.seasons.terms import PODIUM, TOP, honour_words


@dataclass(frozen=True)
class Honour:
    entrant: Entrant
    honour: str  # A place on the podium, `TOP`, or the key of a column.
    division: str = ""

    @property
    def title(self) -> str:
        return honour_words(self.honour, self.division)

    @property
    def place(self) -> int | None:
        return int(self.honour) if self.honour in PODIUM else None


def earned(table: Table) -> list[Honour]:
    """Teams that nothing splits share an honour. A final that nobody played gives none."""
    knock_outs = trees(table)
    honours = [
        Honour(table.entrants[entrant], place, str(tree.bracket.division or ""))
        for tree in knock_outs
        for place, entrant in zip(PODIUM, tree.podium, strict=True)
        if entrant
    ]
    titles = {1: TOP} if knock_outs else {int(place): place for place in PODIUM}
    for group in table.groups:
        honours += [
            Honour(row.entrant, titles[row.place], str(group.division or ""))
            for row in group.rows
            if row.place in titles and row.form and not row.entrant.withdrawn
        ]
    return honours + list(_awards(table))


def _awards(table: Table) -> Iterator[Honour]:
    """Give each column's award, from the matches played. A "fewest" is per match, with half as many as anyone."""
    played: dict[Entrant, list[dict[str, int]]] = defaultdict(list)
    for credit in table.credits:
        entrant = table.entrants[credit.entrant]
        if credit.result and credit.counts and not (credit.result.forfeit or entrant.withdrawn):
            played[entrant].append(credit.result.figures)
    for column in (column for column in table.league.game.columns if column.award and played):
        marks = {
            entrant: Fraction(sum(figures.get(column.key, 0) for figures in results))
            for entrant, results in played.items()
        }
        if column.fewer_is_better:
            most = max(map(len, played.values()))
            marks = {
                entrant: -mark / len(played[entrant])
                for entrant, mark in marks.items()
                if 2 * len(played[entrant]) >= most
            }
        if (best := max(marks.values())) or column.fewer_is_better:
            yield from (Honour(entrant, column.key) for entrant, mark in marks.items() if mark == best)


def held(table: Table) -> list[Honour]:
    order = [*PODIUM, TOP, *(column.key for column in table.league.game.columns)]
    awards = ((credit.entrant, HONOUR.read(credit)) for credit in table.credits if credit.kind == HONOUR)
    honours = (Honour(table.entrants[entrant], award.honour, award.division) for entrant, award in awards)
    return sorted(honours, key=lambda honour: (order.index(honour.honour), honour.entrant.division_id or 0))
