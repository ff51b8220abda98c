"""Proposes the best referees for a round: as many fixtures filled as can be, then at the least cost."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass, field

from referees.rules.board import Bar, BoardSituation, Engagement, Merits


@dataclass(frozen=True)
class RefereePick:
    """Without a referee, `barred` says what rules each one out. `unpinned` is why a pinned choice could not stay."""

    fixture: Engagement
    referee: int | None
    merits: Merits | None = None
    stays: bool = False
    unpinned: Bar | None = None
    barred: Mapping[int, Bar | None] = field(default_factory=dict)


def propose(situation: BoardSituation, rounds: Collection[int]) -> list[RefereePick]:
    """Pick referees round by round. Only pinned choices stay, so a proposal is the same once it is accepted."""
    from referees.rules.matching import fill  # Only here: NumPy would slow the start of every command.

    wanted = [fixture for fixture in situation.fixtures if fixture.round in rounds and not fixture.fixed]
    workload = situation.workload(*wanted)
    staying: dict[int, int] = {}
    unpinned: dict[int, Bar] = {}
    for fixture in wanted:
        if fixture.pinned and fixture.referee is not None:
            if bar := situation.bar(situation.officials[fixture.referee], fixture, workload):
                unpinned[fixture.key] = bar
            else:
                staying[fixture.key] = fixture.referee
                workload.add(fixture, fixture.referee)
    picks = []
    for number in sorted(rounds):
        fixtures = [fixture for fixture in wanted if fixture.round == number]
        free = [fixture for fixture in fixtures if fixture.key not in staying]
        chosen = fill(situation, free, workload)
        for fixture in free:
            workload.add(fixture, chosen.get(fixture.key))
        for fixture in fixtures:
            key = fixture.key
            referee = staying.get(key, chosen.get(key))
            if referee is None:
                barred = {
                    official.key: situation.bar(official, fixture, workload)
                    for official in situation.officials.values()
                }
                picks.append(RefereePick(fixture, None, unpinned=unpinned.get(key), barred=barred))
                continue
            workload.add(fixture, referee, -1)
            merits = Merits.of(situation.officials[referee], fixture, workload)
            workload.add(fixture, referee)
            picks.append(RefereePick(fixture, referee, merits, key in staying, unpinned.get(key)))
    return picks
