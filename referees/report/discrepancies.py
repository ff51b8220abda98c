"""Finds where a report departs from what was tapped or rolled for its referee."""

from collections.abc import Sequence

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from leagues.models import Fixture
from leagues.reports.replays import rolls_for
from referees.companion.log import LoggedCall, pitch_after
from referees.models import Referee
from referees.rules.benches import Bench
from referees.rules.duty import Duty, Verdict, verdict
from referees.rules.pitch import Pitch
from referees.rules.plays import PlayKind


def discrepancies(fixture: Fixture, log: Sequence[LoggedCall], referee: Referee | None, *, is_hurt: bool) -> list[str]:
    others = {logged.call.referee for logged in log if logged.stands} - {referee.pk if referee else 0}
    injuries = [logged.call for logged in log if logged.call.play.kind is PlayKind.INJURY and logged.call.server_rolls]
    in_play = set(rolls_for(fixture).values_list("pk", flat=True)) if injuries else set()
    rolled_for = {call.referee for call in injuries if call.server_rolls & in_play}
    unlisted = rolled_for - {referee.pk} if referee and is_hurt else rolled_for
    found = []
    for other in fixture.league.referees.filter(pk__in=others | unlisted):
        if other.pk in others:
            found.append(_("The companion followed %(name)s, who is not this report’s referee.") % {"name": other})
        if other.pk in unlisted:
            words = _("The server rolled an injury for %(player)s, which this report does not list.")
            found.append(words % {"player": other})
    return found


def missing_bribes(fixture: Fixture, benches: Sequence[Bench], pitch: Pitch) -> list[str]:
    found = []
    for team, bench, moves in zip(fixture.competitors, benches, pitch.bribes, strict=True):
        if missing := bench.bribes_after(moves).missing:
            words = ngettext(
                "%(team)s rolled %(count)s bribe on the companion that is not in its line-up.",
                "%(team)s rolled %(count)s bribes on the companion that are not in its line-up.",
                missing,
            )
            found.append(words % {"team": team, "count": missing})
    return found


def cut_short(log: Sequence[LoggedCall], referee: Referee, duty: Duty | None) -> list[str]:
    """Warn when his verdict rests on a count of turns that the coaches may have given up."""
    standing = [logged for logged in log if logged.stands]
    turns = sum(logged.call.play.kind is PlayKind.TURN for logged in standing)
    pitch = pitch_after(standing, referee)
    if not (duty and duty.turns == turns and verdict(duty) in (Verdict.STRUCK_OFF, Verdict.COMMENDED)):
        return []
    words = ngettext(
        "The companion has counted %(count)s turn, and has not reached full time. If nobody counted the rest, "
        "“Turns near the ball” should be empty.",
        "The companion has counted %(count)s turns, and has not reached full time. If nobody counted the rest, "
        "“Turns near the ball” should be empty.",
        turns,
    )
    return [] if pitch.is_over or pitch.is_away else [words % {"count": turns}]
