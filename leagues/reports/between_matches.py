"""Where a competitor stands between two matches."""

from collections.abc import Callable
from typing import Any, TypeVar, cast

from django.db.models import Exists, F, OuterRef, QuerySet, Subquery
from django.utils.translation import gettext as _

from leagues.errors import Refused
from leagues.models import Competitor, Entrant, Fixture, Report, Settlement, Side
from leagues.models.reports import UNSETTLED

C = TypeVar("C", bound=Competitor)


def last_matches(competitors: list[int], *, played: bool) -> QuerySet[Settlement]:
    """Find each one's last settled match, annotated with `competitor`. `played` skips forfeits and imports.

    That opens every sheet, so ask without it first.
    """
    side = "revision__fixture__sides__competitor"
    done = Settlement.objects.filter(state=Settlement.State.DONE, **{side: OuterRef("pk")})
    last = (done.played() if played else done).order_by("-place").values("pk")[:1]
    ids = Competitor.objects.filter(pk__in=competitors).annotate(last=Subquery(last)).values("last")
    # Without the sum, SQLite would start from all their matches, not from these few.
    return Settlement.objects.filter(pk__in=ids).annotate(competitor=F(side) + 0).filter(competitor__in=competitors)


def _last(competitors: list[int], played: bool) -> list[Settlement]:
    return list(last_matches(competitors, played=played).select_related("revision"))


def last_played(competitors: list[int], load: Callable[[list[int], bool], list[Settlement]] = _last) -> dict[int, Any]:
    """Return the last match that each competitor played, by his id. `load` is a query built on `last_matches`."""

    def by_competitor(ids: list[int], played: bool) -> dict[int, Any]:
        if not ids:
            return {}
        return {
            vars(settlement)["competitor"]: settlement
            for settlement in sorted(load(ids, played), key=lambda settlement: settlement.place or 0)
        }

    found = by_competitor(competitors, False)
    unplayed = [
        pk for pk, settlement in found.items() if settlement.revision.is_forfeit or settlement.revision.is_imported
    ]
    return {pk: settlement for pk, settlement in found.items() if pk not in unplayed} | by_competitor(unplayed, True)


def last_match(team: Competitor) -> Settlement | None:
    """The one that was settled last, which need not be the one played last."""
    return last_played([team.pk]).get(team.pk)


def has_played(team: Competitor) -> bool:
    """A voided match counts: it may be reported again, with the roster that it had."""
    placed = Settlement.objects.played().filter(revision__fixture__sides__competitor=team, place__isnull=False)
    return team.has_past or placed.exists()


def with_waiting(competitors: QuerySet[C]) -> QuerySet[C]:
    """Annotate each competitor with `waits`: whether one of its reports is filed and not settled."""
    own_side = Side.objects.filter(fixture=OuterRef("fixture"), competitor=OuterRef(OuterRef("pk")))
    filed = Report.objects.filter(Exists(own_side), status__in=UNSETTLED)  # They are few, and its fixtures many.
    return cast("QuerySet[C]", competitors.annotate(waits=Exists(filed)))


def with_past(competitors: QuerySet[C]) -> QuerySet[C]:
    """Annotate each competitor with `second_entry`, which is None unless it has entered more than one season."""
    second = Entrant.objects.filter(competitor=OuterRef("pk")).order_by("pk").values("pk")[1:2]
    return cast("QuerySet[C]", competitors.annotate(second_entry=Subquery(second)))


def awaited_match(team: Competitor, but: Fixture | None = None) -> Fixture | None:
    unsettled = Fixture.objects.filter(sides__competitor=team, report__status__in=UNSETTLED).select_related("league")
    return next((fixture for fixture in unsettled if fixture != but), None)


def require_settled(team: Competitor) -> None:
    """A filed report has fixed the line-up and the money that it spends, so the roster waits for its settlement."""
    if awaited := awaited_match(team):
        raise Refused(_("The report of %(match)s has to be settled first.") % {"match": awaited})
