"""Fixtures as iCalendar feeds. Times are in UTC, which every calendar shows in its reader's own zone."""

import re
from datetime import UTC, timedelta

from django.utils import timezone
from django.utils.crypto import constant_time_compare, salted_hmac
from django.utils.translation import gettext as _
from icalendar import Calendar, Event, vDuration

from accounts.models import User
from leagues.models import Fixture, League, Status
from leagues.models.fixtures import FixtureQuerySet
from leagues.models.league import new_token
from leagues.models.reports import EDITABLE
from leagues.plugins import parts_of
from leagues.reports.sheets import Sheet
from leagues.reports.summary import score_words
from news.models import Subscriber

LENGTH = timedelta(hours=2, minutes=30)
LOOK_BACK = timedelta(days=366)
REFRESH = timedelta(hours=6)


def key_for(subscriber: Subscriber, league: League) -> str:
    """Return the key in the address of a private league's feeds, since a calendar sends no cookie."""
    signature = salted_hmac("calendar", str(league.pk), subscriber.calendar_secret, algorithm="sha256")
    return f"{subscriber.pk}-{signature.hexdigest()[:32]}"


def holder_of(key: str, league: League) -> User | None:
    found = re.match(r"[0-9]{1,18}", key)
    subscriber = Subscriber.objects.filter(pk=found[0], user__is_active=True).first() if found else None
    return subscriber.user if subscriber and constant_time_compare(key, key_for(subscriber, league)) else None


def revoke_keys(user: User, **signal: object) -> None:
    """Revoke this account's calendar keys in all of its leagues."""
    Subscriber.objects.filter(user=user).update(calendar_secret=new_token())


def recent(league: League) -> FixtureQuerySet:
    old = league.fixtures.filter(round__deadline__lt=league.today() - LOOK_BACK).exclude(report__status__in=EDITABLE)
    return league.fixtures.exclude(pk__in=old).with_details()


def _event(league: League, fixture: Fixture, officials: list[str], site: str) -> Event | None:
    """Build a fixture's event. A match with no date takes the whole day of its round's deadline."""
    sheet = Sheet.of(fixture.report.filed) if fixture.report.filed else None
    if sheet and sheet.imported and sheet.imported.undated:
        return None
    start = sheet.played_at if sheet and not sheet.forfeit else fixture.scheduled_at
    summary = f"{fixture} ({score_words(fixture, sheet)})" if sheet else str(fixture)
    if fixture.report.status == Status.SUBMITTED:
        summary += f" · {Status.SUBMITTED.label}"
    address = site + fixture.get_absolute_url()
    event = Event()
    event.add("uid", f"fixture-{fixture.pk}@{league.slug}.whistlebook")
    event.add("dtstamp", timezone.now())
    event.add("summary", summary if start or sheet else _("To play by today: %(match)s") % {"match": fixture})
    event.add("dtstart", start.astimezone(UTC) if start else fixture.round.deadline)
    event.add("dtend", start.astimezone(UTC) + LENGTH if start else fixture.round.deadline + timedelta(days=1))
    event.add("description", "\n".join([f"{league} · {fixture.title}", *officials, address]))
    event.add("url", address)
    event.add("status", "CANCELLED" if fixture.report.is_cancelled else "CONFIRMED" if start or sheet else "TENTATIVE")
    event.add("transp", "OPAQUE" if start else "TRANSPARENT")
    return event


def feed(league: League, name: str, fixtures: list[Fixture], site: str) -> bytes:
    calendar = Calendar()
    calendar.add("prodid", "-//Whistlebook//Fixtures//EN")
    calendar.add("version", "2.0")
    calendar.add("name", name)
    calendar.add("x-wr-calname", name)
    calendar.add("refresh-interval", vDuration(REFRESH), parameters={"VALUE": "DURATION"})
    officials = [(official.label, official.of(league, fixtures)) for official in parts_of(league).officials]
    for fixture in fixtures:
        named = [f"{label} · {found[fixture.pk]}" for label, found in officials if fixture.pk in found]
        if event := _event(league, fixture, named, site):
            calendar.add_component(event)
    return bytes(calendar.to_ical())
