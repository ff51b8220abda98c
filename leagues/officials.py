"""What the shared code asks of a game's officials, and tells them, where members play them."""

from collections.abc import Callable, Mapping, Sequence
from copy import copy
from dataclasses import dataclass
from typing import Any

from leagues.access import Actor
from leagues.models import Competitor, Fixture, League, Member, Report
from leagues.plugins import OfficialRole, page_parts, parts_of


@dataclass(frozen=True)
class PlayedRole(OfficialRole):
    """An official whose figure a member may move. The last three hooks run inside a write, and may refuse it."""

    played_by: Callable[[League], Mapping[int, Sequence[Any]]]  # By member id.
    absences: Callable[[Fixture], list[str]]
    date_warnings: Callable[[Fixture], list[str]]
    hand_over_warnings: Callable[[Competitor], list[str]]
    report_changed: Callable[[Actor, Fixture, Report], None]
    coach_changed: Callable[[Actor, Member], None]
    member_leaving: Callable[[Actor, Member], None]


def _roles(league: League, *, even_off: bool = False) -> list[PlayedRole]:
    """A role that is switched off still follows the league's writes, so that it is right when it comes back."""
    parts = page_parts[league.game_key] if even_off else parts_of(league)
    return [role for role in parts.officials if isinstance(role, PlayedRole)]


def played_by(league: League) -> dict[int, list[Any]]:
    """Map each member who plays officials to them."""
    found: dict[int, list[Any]] = {}
    for role in _roles(league):
        for member, officials in role.played_by(league).items():
            found.setdefault(member, []).extend(officials)
    return found


def absences(fixture: Fixture) -> list[str]:
    """Say when the fixture's officials are away, for whoever picks its date."""
    return [words for role in _roles(fixture.league) for words in role.absences(fixture)]


def date_warnings(fixture: Fixture) -> list[str]:
    """Say who cannot come on the fixture's date."""
    return [words for role in _roles(fixture.league) for words in role.date_warnings(fixture)]


def hand_over_warnings(league: League, competitor: Competitor) -> str:
    """Say which new coaches would cost this competitor's fixtures their officials."""
    return " ".join(words for role in _roles(league) for words in role.hand_over_warnings(competitor))


def snapshot(report: Report) -> Report:
    """Copy a report as it stands, for `report_changed`."""
    former = copy(report)
    former.values = dict(report.values)
    return former


def report_changed(actor: Actor, fixture: Fixture, former: Report) -> None:
    """The fixture's draft, correction or voiding may have changed who officiates."""
    for role in _roles(actor.league, even_off=True):
        role.report_changed(actor, fixture, former)


def coach_changed(actor: Actor, coach: Member) -> None:
    """This member has just been given another's competitors."""
    for role in _roles(actor.league, even_off=True):
        role.coach_changed(actor, coach)


def member_leaving(actor: Actor, member: Member) -> None:
    """This member is about to be removed, erased or made an auditor."""
    for role in _roles(actor.league, even_off=True):
        role.member_leaving(actor, member)
