"""Where a competitor stands between two matches."""

from django.utils.translation import gettext as _

from leagues.models import Competitor, Fixture, Settlement
from leagues.models.reports import UNSETTLED
from leagues.services.writing import Refused


def last_match(team: Competitor) -> Settlement | None:
    """The one that was settled last, which need not be the one played last."""
    done = Settlement.objects.filter(state=Settlement.State.DONE, revision__fixture__sides__competitor=team)
    return done.played().select_related("revision").order_by("place").last()


def has_played(team: Competitor) -> bool:
    """A voided match counts: it may be reported again, with the roster that it had."""
    placed = Settlement.objects.played().filter(revision__fixture__sides__competitor=team, place__isnull=False)
    return team.has_past or placed.exists()


def awaited_match(team: Competitor, but: Fixture | None = None) -> Fixture | None:
    filed = Fixture.objects.filter(sides__competitor=team, report__status__in=UNSETTLED)
    return (filed.exclude(pk=but.pk) if but else filed).select_related("league").first()


def require_settled(team: Competitor) -> None:
    """A filed report has fixed the line-up and the money that it spends, so the roster waits for its settlement."""
    if awaited := awaited_match(team):
        raise Refused(_("The report of %(match)s has to be settled first.") % {"match": awaited})
