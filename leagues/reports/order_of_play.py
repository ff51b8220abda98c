"""Where a match stands among its competitors' other matches."""

from datetime import UTC, datetime

from django.db.models import Exists, OuterRef, Q

from leagues.models import Fixture, Revision, Settlement, Side, Status
from leagues.models.fixtures import FixtureQuerySet
from leagues.models.reports import UNPLAYED_HERE, UNSETTLED
from leagues.queries import in_full
from leagues.reports.replays import is_reported_again, voidings

NEVER = datetime(9999, 1, 1, tzinfo=UTC)


def last_voided(fixture: Fixture) -> Settlement | None:
    return voidings(fixture).filter(place__isnull=False).last()


def former_place(fixture: Fixture, played_at: datetime) -> int | None:
    """A voided match that is reported again, rather than played again, goes back to its place in the ledger."""
    voided = last_voided(fixture)
    if voided and voided.settled_at and played_at <= voided.settled_at and is_reported_again(fixture, voided):
        return voided.place
    return None


def unsettled_before(fixture: Fixture, played_at: datetime) -> list[Fixture]:
    """Its competitors' earlier matches that are filed, but whose effects are not on the rosters yet."""
    sides = Side.objects.filter(fixture=OuterRef("pk"), competitor__in=fixture.competitors)
    earlier = Fixture.objects.filter(
        Exists(sides), report__status__in=UNSETTLED, report__revision__played_at__lte=played_at
    )
    return in_full(fixture.league, earlier.exclude(pk=fixture.pk).with_reports())


def has_been_followed(fixture: Fixture, played_at: datetime) -> bool:
    """Whether one of its competitors has another settled match, played then or later."""
    sides = Side.objects.filter(fixture=OuterRef("fixture"), competitor__in=fixture.competitors)
    since = Revision.objects.filter(played_at__range=(played_at, NEVER))  # PostgreSQL takes an open range to be wide.
    return since.filter(Exists(sides), settlement__state=Settlement.State.DONE).exclude(fixture=fixture).exists()


def settled_since(fixture: Fixture, moment: datetime) -> FixtureQuerySet:
    """Its competitors' other settled matches that were played then or later, the earliest first."""
    sides = Side.objects.filter(fixture=OuterRef("pk"), competitor__in=fixture.competitors)
    since = Fixture.objects.filter(
        Exists(sides), report__status=Status.SETTLED, report__revision__played_at__gte=moment
    )
    played = since.exclude(pk=fixture.pk).exclude(report__revision__outline__has_any_keys=UNPLAYED_HERE)
    return played.order_by("report__revision__played_at", "pk")


def is_next(fixture: Fixture, since: datetime) -> bool:
    """Whether its competitors' other reports are all settled, and of matches played before this moment."""
    others = Side.objects.filter(competitor__in=fixture.competitors).exclude(fixture=fixture)
    in_the_way = Q(fixture__report__status__in=UNSETTLED) | Q(fixture__report__revision__played_at__gte=since)
    return not others.filter(in_the_way).exists()
