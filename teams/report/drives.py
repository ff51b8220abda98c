"""Tell which of a team's Prayers are still running, as a match goes on."""

from typing import Protocol, runtime_checkable

from teams.report.match import MatchSection
from teams.report.squads import Squad
from teams.rules.events import touchdowns
from teams.rules.hires import Lasts, Prayer


@runtime_checkable
class Timekeeper(Protocol):
    """A section of the draft that is told when drives and halves end."""

    def prayers_left(self, side: int) -> list[Prayer]: ...


def running_prayers(section: MatchSection, squad: Squad) -> list[Prayer]:
    """A drive's Prayer runs until the next touchdown, unless a timekeeper has heard an earlier whistle."""
    scored = sum(touchdowns(section.happenings))
    running = [prayer for one, prayer in squad.prayer_rows if prayer.lasts is not Lasts.DRIVE or scored <= one.since]
    for keeper in section.draft.sections if running else ():
        if isinstance(keeper, Timekeeper):
            left = keeper.prayers_left(squad.side)
            running = [prayer for prayer in running if prayer in left]
    return running
