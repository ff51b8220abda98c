"""Tapping events into a draft."""

from collections.abc import Iterable
from dataclasses import dataclass, replace

from django.db.models import F
from django.utils.translation import gettext as _

from leagues.access import Actor
from leagues.drafts import Draft
from leagues.models import Fixture, Report
from leagues.models.league import new_token
from leagues.services import taps
from leagues.services.drafts import drafting
from leagues.services.taps import UNSAID, Seen
from leagues.services.writing import Refused, within_limit
from teams.loading import events_of
from teams.models import Event
from teams.rules.events import MOST_EVENTS, Act, Given, Happening, Phase
from teams.section import MatchSection
from teams.settlement import injuries, seen_by_apothecary
from teams.sheet import given_words
from teams.squads import enlist, known_id

MOST_TAPS = 5 * MOST_EVENTS  # Removed events included.


def tracked(fixture: Fixture, *, opening: bool = False) -> MatchSection:
    section = MatchSection.of(Draft(fixture, opening=opening))
    if not section.rules.tracks_players:
        raise Refused(_("This league tracks no players: give the score alone."))
    return section


@dataclass(frozen=True)
class Tapped:
    """`draft` is the one that judged it."""

    event: Event
    draft: Draft | None = None


def tap(actor: Actor, fixture: Fixture, token: str, event: Happening, seen: Seen = UNSAID) -> Tapped:
    """Add an event, once: the same token with the same event is the same tap, sent again."""
    key = f"{token}/{event.act}/{event.side}/{event.player}/{event.by}/{event.culprit}"
    with drafting(actor, fixture) as report:
        if sent_before := next((each for each in events_of(report.pk) if each.key == key), None):
            return Tapped(sent_before)
        section = tracked(fixture, opening=True)
        _require_first(actor, section, event, seen, section.events)
        return Tapped(add(section, key, event, actor, seen), section.draft)


def was_counted(report: Report, token: str) -> bool:
    return report.events.filter(key__startswith=f"{token}/").exists()


def _require_first(actor: Actor, section: MatchSection, event: Happening, seen: Seen, among: Iterable[Event]) -> None:
    """One coach may have tapped "Other" where the other knew the shirt."""
    if section.draft.corrects:
        return
    player = event.player and known_id(section.squads, event.player)
    alike = (row for row in among if (row.act, row.side) == (event.act, event.side))
    twins = [row for row in alike if row.player_id == player or None in (row.player_id, player)]

    def describe(row: Event) -> str:
        told = next(logged.told for logged in section.log if logged.pk == row.pk)
        return f"{told.label} · {told.who} ({told.team})"

    taps.require_first(actor, seen, twins, describe)


def require_not_on_report(actor: Actor, section: MatchSection, event: Happening, seen: Seen) -> None:
    """For another screen, which shows none of the events tapped on the report's page: only their time tells."""
    if seen.last is not None:
        tapped = [row for row in section.events if row.author_id]
        _require_first(actor, section, event, replace(seen, last=max((row.pk for row in tapped), default=0)), tapped)


def tap_all(actor: Actor, fixture: Fixture, events: Iterable[Happening]) -> None:
    """Add all of these, or none."""
    with drafting(actor, fixture):
        section = tracked(fixture, opening=True)
        for event in events:
            add(section, new_token(), event)


def add(section: MatchSection, key: str, event: Happening, actor: Actor | None = None, seen: Seen = UNSAID) -> Event:
    """The caller is inside `drafting`."""
    report = section.draft.report
    within_limit(len(section.happenings), MOST_EVENTS, _("events in a report"))
    within_limit(len(events_of(report.pk)), MOST_TAPS, _("taps in a report"))
    if min(event.player or 0, event.culprit or 0) < 0:
        ids = enlist(section.squads)
        player, culprit = (each and ids.get(each, each) for each in (event.player, event.culprit))
        event = replace(event, player=player, culprit=culprit)
    section.check(event, section.happenings)
    if event.act is Act.CASUALTY and event.player and _was_treated(section, event):
        event = replace(event, injury=replace(event.injury, apothecary=True))
    section.happenings.append(event)
    row = Event.of(report, key, event)
    row.author_id, row.made_at, row.device = actor.account.pk if actor else None, seen.moment, seen.device
    row.save()
    return row


def _was_treated(section: MatchSection, event: Happening) -> bool:
    """A casualty that is tapped again, after its removal or a voiding, gets back the apothecary rolled for it."""
    squad, others = section.squads[event.side], [each for each in section.happenings if each.side == event.side]
    if sum(each.injury.apothecary for each in others) >= squad.apothecaries:
        return False
    is_first = all((each.act, each.player) != (event.act, event.player) for each in others)
    return is_first and event.player in seen_by_apothecary(section.draft.fixture, squad.playing)


def remove(actor: Actor, fixture: Fixture, event: Event) -> None:
    with drafting(actor, fixture) as report:
        if event.phase == Phase.SHOOTOUT and event.player_id:
            raise Refused(_("This happened in the shootout. Undo it on the shootout’s sheet."))
        report.events.filter(pk=event.pk).update(removed=True)


def give_injury(
    actor: Actor, fixture: Fixture, event: Event, given: Given, edits_seen: int, *, roll_now: bool = False
) -> None:
    """Say how a casualty's injury is settled, unless someone else has just said otherwise.

    With `roll_now` the server rolls what is missing at once, so that the coach can then call his apothecary.
    """
    with drafting(actor, fixture) as report:
        current = report.events.filter(pk=event.pk, removed=False).first()
        if current is None:
            raise Refused(_("This casualty has just been removed from the report."))
        if current.happening.injury != given:
            if current.edits != edits_seen:
                newer = {"value": given_words(current.happening.injury)}
                raise Refused(
                    _("Someone has just set this to “%(value)s”. Save again to replace it.") % newer, "injury"
                )
            if given.apothecary != current.apothecary:
                _check_apothecary(tracked(fixture), current, given)
            changes = {"dice": given.dice, "result": given.result or "", "apothecary": given.apothecary}
            report.events.filter(pk=event.pk).update(**changes, edits=current.edits + 1)
        if roll_now:
            _roll(fixture, current)


def _check_apothecary(section: MatchSection, event: Event, given: Given) -> None:
    squad = section.squads[event.side]
    seen = set() if section.draft.corrects else seen_by_apothecary(section.draft.fixture, squad.playing)
    if event.player_id in seen and not given.apothecary:
        raise Refused(_("The server has rolled for the apothecary, so he has been used."), "apothecary")
    if given.apothecary:
        others = [each.happening for each in section.events if each != event and each.apothecary]
        dropped = seen - {event.player_id, *(each.player for each in others)}
        treated = replace(event.happening, injury=given)
        section.check(treated, others + [replace(treated, player=pk) for pk in dropped])


def _roll(fixture: Fixture, event: Event) -> None:
    section = tracked(fixture)
    if not section.draft.ways.server_dice:
        raise Refused(_("In this league the server does not roll."), "injury")
    # His earlier casualties bear on this one. Nobody else's do.
    so_far = section.happenings[: section.events.index(event) + 1]
    section.happenings = [each for each in so_far if each.player == event.player_id]
    list(injuries(section.match(may_roll=True)))
    fixture.report.events.filter(pk=event.pk).update(edits=F("edits") + 1)
