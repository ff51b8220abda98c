"""Find the bouts that a correction, a voiding or a late report has left without grounds."""

from collections.abc import Iterator

from duels.entries import health_of
from duels.models import Fighter, on_clock
from duels.report.filed import read_bout
from leagues.conflicts.kinds import conflict
from leagues.conflicts.outlook import Outlook, owner
from leagues.models import Conflict, Side

DEAD = "fighter.dead"
OTHERWISE = "fighter.otherwise"


def inspect(outlook: Outlook) -> Iterator[Conflict]:
    fighters = list(Fighter.objects.filter(league=outlook.league, pk__in=outlook.ids("competitor")))
    histories = outlook.histories(fighters)
    for fighter in fighters:
        sides = dict(Side.objects.filter(competitor=fighter).values_list("fixture", "position"))
        for match in outlook.matches(fighter)[-1 if outlook.added else 0 :]:
            bout = (match.sheet.played_at, match.place)
            health = health_of(entry for entry in histories[fighter.pk] if (entry.happened_at, entry.position) < bout)
            now = health.on(on_clock(outlook.league, match.sheet.played_at))
            if now != read_bout(match.sheet).setup.contenders[sides[match.fixture_id]].condition:
                yield conflict(DEAD if now.dead else OTHERWISE, owner(fighter), fighter, fixture_id=match.fixture_id)
