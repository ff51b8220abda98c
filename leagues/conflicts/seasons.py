"""What a correction can leave without grounds in a season: a place in a bracket, or an honour."""

from collections.abc import Iterator
from zlib import crc32

from leagues.conflicts.kinds import conflict
from leagues.conflicts.outlook import Outlook
from leagues.models import Conflict
from leagues.seasons import honours
from leagues.seasons.brackets import Tree, trees
from leagues.seasons.table import Table

THROUGH = "season.through"
UNQUALIFIED = "season.unqualified"
HONOURS = "season.honours"


def inspect(outlook: Outlook) -> Iterator[Conflict]:
    added = outlook.added
    for season in (
        [added.fixture.round.season] if added else outlook.league.seasons.filter(pk__in=outlook.ids("season"))
    ):
        table = Table(outlook.league, season, outlook.change)
        for tree in trees(table):
            yield from _seats(tree)
            yield from _qualifiers(tree)
        if season.closed_at:
            yield from _honours(table)


def _seats(tree: Tree) -> Iterator[Conflict]:
    entrants = tree.table.entrants
    for tie, side, due in tree.fed():
        if (seated := tie.places[side]) not in (None, due):
            feeder = tree.ties[tie.slot.feeder(side)]
            yield conflict(
                THROUGH,
                tree.table.season.owner,
                entrants[seated or due or feeder.places[0]],
                about=f"{tie.pk}:{side}:{due}",
                fixture_id=feeder.fixture_id,
                tie=tie.pk,
                side=side,
                to_final=tie.to_final,
                for_third=tie.is_for_third,
                seated=bool(seated),
                due=str(entrants[due]) if due else "",
            )


def _qualifiers(tree: Tree) -> Iterator[Conflict]:
    for row in tree.table.rows if tree.bracket.cuts else ():
        cut = tree.bracket.cuts.get(str(row.entrant.pk), row.place)
        if row.place > cut and not row.entrant.withdrawn:
            season = tree.table.season
            yield conflict(UNQUALIFIED, season.owner, row.entrant, about=tree.bracket.pk, place=row.place, cut=cut)


def _honours(table: Table) -> Iterator[Conflict]:
    held, earned = honours.held(table), honours.earned(table)
    lost, due = [honour for honour in held if honour not in earned], [honour for honour in earned if honour not in held]
    if changed := lost + due:
        told = {
            key: [[str(honour.entrant), honour.honour, honour.division] for honour in listed]
            for key, listed in (("lost", lost), ("due", due))
        }
        about = crc32(str([(honour.entrant.pk, honour.honour) for honour in changed]).encode())
        yield conflict(HONOURS, table.season.owner, changed[0].entrant, about=about, lost=told["lost"], due=told["due"])
