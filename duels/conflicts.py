"""What a correction, a voiding or a late report can leave without grounds in a fighter's history."""

from collections.abc import Iterator

from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from duels import entries
from duels.models import Fighter, on_clock
from duels.report import sheet as part
from leagues.conflicts.kinds import ConflictKind, conflict, register_conflicts
from leagues.conflicts.outlook import Outlook, owner
from leagues.models import Conflict, Side

DEAD = ConflictKind(
    "fighter.dead",
    lambda found: gettext("This fighter had died before this bout. Void it, or correct the fatal one."),
    _("The bout stands, and so does the death."),
)
OTHERWISE = ConflictKind(
    "fighter.otherwise",
    lambda found: gettext("This fighter began the bout in another condition than the earlier bouts now give."),
    _("The bout stands as it was fought, and what it cost adds to the earlier wounds."),
)


def inspect(outlook: Outlook) -> Iterator[Conflict]:
    fighters = list(Fighter.objects.filter(league=outlook.league, pk__in=outlook.ids("competitor")))
    histories = outlook.histories(fighters)
    for fighter in fighters:
        sides = dict(Side.objects.filter(competitor=fighter).values_list("fixture", "position"))
        dated = [each for each in histories[fighter.pk] if "at" in each.data]
        for match in outlook.matches(fighter)[-1 if outlook.added else 0 :]:
            bout = (match.sheet.played_at, match.place)
            health = entries.health_of(each for each in dated if (each.happened_at, each.position) < bout)
            now = health.on(on_clock(outlook.league, match.sheet.played_at))
            if now != part.read(match.sheet).setup.contenders[sides[match.fixture_id]].condition:
                yield conflict(
                    (DEAD if now.dead else OTHERWISE).key, owner(fighter), fighter, fixture_id=match.fixture_id
                )


def register() -> None:
    register_conflicts(DEAD, OTHERWISE)
