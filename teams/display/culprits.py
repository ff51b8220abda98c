"""Besides a block, offer the causes of a casualty for which it matters who did it."""

from dataclasses import dataclass
from typing import Any

from leagues.utils.formatting import say
from teams.models import Player
from teams.report.match import MatchSection
from teams.report.squads import Squad
from teams.rules.events import BY_SKILL, By, touchdowns
from teams.rules.hires import Lasts
from teams.terms import CAUSES

SPREAD_BY_FOULS = {"nurgles_rot", "plague_ridden"}


@dataclass(frozen=True)
class CulpritGroup:
    by: By
    label: object
    side: int
    players: list[Player]


def _suspects(squad: Squad, by: By) -> list[Player]:
    if any(by in prayer.spp for prayer in squad.prayer_list):
        return squad.playing
    if by in BY_SKILL:
        skills = {BY_SKILL[by]} if squad.team.edition.spp_by_skill else set()
    else:
        skills = SPREAD_BY_FOULS if by is By.FOUL else set()
    return [player for player in squad.playing if skills & player.skill_keys]


def culprit_choices(section: MatchSection, squad: Squad) -> dict[str, Any]:
    """A drive's Prayer is taken to be running until the next touchdown. The coach may know better."""
    groups = (CulpritGroup(by, CAUSES[by], squad.side, _suspects(squad, by)) for by in (*BY_SKILL, By.FOUL, By.CROWD))
    for_a_drive = [(one, prayer) for one, prayer in squad.prayer_rows if prayer.spp and prayer.lasts is not Lasts.MATCH]
    scored = sum(touchdowns(section.happenings))
    return {
        "causes": [group for group in groups if group.players],
        "drive_prayers": list(dict.fromkeys(say(prayer.name) for _one, prayer in for_a_drive)),
        "is_prayer_running": any(one.since == scored for one, _prayer in for_a_drive),
    }
