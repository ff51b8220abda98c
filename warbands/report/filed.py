"""The battle, as a filed report tells it."""

import re
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping

from django.template.loader import render_to_string
from django.utils.translation import gettext as _

from leagues.models import Fixture
from leagues.reports.replays import rolls_for
from leagues.reports.sheets import Sheet
from ledger.dice import Source, Throw
from ledger.models import Roll
from warbands.models import Warrior
from warbands.report import sheet as part
from warbands.rules.battle import Battle, Fall, Feat
from warbands.terms.names import ABSENCES, FEATS, SCENARIOS

Namer = Callable[[int], str]


def event_words(event: Fall | Feat, name: Namer) -> tuple[str, str]:
    if isinstance(event, Feat):
        return name(event.warrior), str(FEATS[event.scenario])
    if event.culprit is None:
        return name(event.victim), _("Out of action, by no enemy’s hand")
    return name(event.victim), _("Put out of action by %(other)s") % {"other": name(event.culprit)}


def dropped(rolls: Iterable[Roll], falls: Mapping[int, int], name: Namer) -> list[tuple[str, list[Throw]]]:
    """List the injuries that the server has rolled, although the report does not have them."""
    found = defaultdict(list)
    for roll in sorted(rolls, key=lambda roll: roll.pk):
        asked = re.search(r"warrior:(\d+)/injury:(\d+)", roll.occasion)
        if asked and int(asked[2]) > falls.get(int(asked[1]), 0):
            found[int(asked[1])].append(Throw(roll.question, roll.die, roll.value, Source.SERVER, roll.pk))
    return [(name(warrior), throws) for warrior, throws in found.items()]


def _warriors(fixture: Fixture) -> dict[int, Warrior]:
    warbands = [warband.pk for warband in fixture.competitors]
    return Warrior.objects.filter(warband__in=warbands).select_related("warband").in_bulk()


def _side_lines(battle: Battle, side: int, warriors: Mapping[int, Warrior]) -> Iterator[str]:
    force = battle.forces[side]
    yield _("Rating %(rating)s") % {"rating": force.rating}
    if bonus := battle.underdog(side):
        yield _("Underdog: +%(xp)s XP") % {"xp": bonus}
    if force.shards:
        yield _("Wyrdstone carried off: %(count)s") % {"count": force.shards}
    if force.gold:
        yield _("Gold carried off: %(count)s") % {"count": force.gold}
    absent = ((warriors[place.warrior].fighter, place.absence) for place in force.places if place.absence)
    yield from (f"{who} ({ABSENCES[why]})" for who, why in absent)


def show(fixture: Fixture, sheet: Sheet) -> str:
    battle, warriors = part.read(sheet), _warriors(fixture)

    def name(pk: int) -> str:
        return str(warriors[pk])

    context = {
        "scenario": SCENARIOS[battle.scenario],
        "sides": [
            (warband, list(_side_lines(battle, side, warriors))) for side, warband in enumerate(fixture.competitors)
        ],
        "events": [event_words(event, name) for event in battle.events],
        "dropped": dropped(rolls_for(fixture, sheet.replay), Counter(fall.victim for fall in battle.falls), name),
    }
    return render_to_string("warbands/report/filed.html", context)


def facts(fixture: Fixture, sheet: Sheet) -> list[str]:
    battle, warriors = part.read(sheet), _warriors(fixture)
    lines = [str(SCENARIOS[battle.scenario])]
    for side, warband in enumerate(fixture.competitors):
        lines += [f"{warband} · {line}" for line in _side_lines(battle, side, warriors)]
        fought = (warriors[place.warrior].fighter for place in battle.forces[side].fought)
        lines += [f"{warband} · " + _("In the line-up: %(name)s") % {"name": who} for who in fought]
    for event in battle.events:
        typed = [value for value in event.answers.values() if value.isdecimal()] if isinstance(event, Fall) else []
        words = _("Result: %(values)s") if isinstance(event, Fall) and event.bare else _("Dice: %(values)s")
        dice = [words % {"values": ", ".join(typed)}] if typed else []
        lines.append(" · ".join([*event_words(event, lambda pk: str(warriors[pk])), *dice]))
    return lines
