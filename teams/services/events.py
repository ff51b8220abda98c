"""Tapping events into a draft."""

from django.utils.translation import gettext as _

from leagues.access import Actor
from leagues.drafts import Draft
from leagues.models import Fixture
from leagues.services.drafts import drafting
from leagues.services.writing import Refused, within_limit
from teams.models import Event
from teams.rules.events import MOST_EVENTS, Given, Happening
from teams.section import MatchSection, given_words

MOST_TAPS = 5 * MOST_EVENTS  # Removed events included.


def tap(actor: Actor, fixture: Fixture, token: str, event: Happening) -> Event:
    """Add an event, once: the same token with the same event is the same tap, sent again."""
    key = f"{token}/{event.act}/{event.side}/{event.player}/{event.by}/{event.culprit}"
    with drafting(actor, fixture) as report:
        if repeated := report.events.filter(key=key).first():
            return repeated
        section = MatchSection.of(Draft(fixture))
        if not section.rules.tracks_players:
            raise Refused(_("This league tracks no players: give the score alone."))
        within_limit(len(section.events), MOST_EVENTS, _("events in a report"))
        within_limit(report.events.count(), MOST_TAPS, _("taps in a report"))
        section.check(event, section.happenings)
        return report.events.create(
            key=key,
            phase=event.phase,
            act=event.act,
            side=event.side,
            player_id=event.player,
            by=event.by or "",
            culprit_id=event.culprit,
        )


def remove(actor: Actor, fixture: Fixture, event: Event) -> None:
    with drafting(actor, fixture) as report:
        report.events.filter(pk=event.pk).update(removed=True)


def give_injury(actor: Actor, fixture: Fixture, event: Event, given: Given, edits_seen: int) -> None:
    """Say how a casualty's injury is settled, unless someone else has just said otherwise."""
    with drafting(actor, fixture) as report:
        current = report.events.filter(pk=event.pk, removed=False).first()
        if current is None:
            raise Refused(_("This casualty has just been removed from the report."))
        if current.happening.injury == given:
            return
        if current.edits != edits_seen:
            newer = given_words(current.happening.injury)
            raise Refused(
                _("Someone has just set this to “%(value)s”. Save again to replace it.") % {"value": newer}, "injury"
            )
        report.events.filter(pk=event.pk).update(dice=given.dice, result=given.result or "", edits=current.edits + 1)
