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
    """Each one's last settled, with its id as `competitor`. With `played`, forfeits and imports are passed over.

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
    """By competitor. `load` is a query built on `last_matches`."""

    def by_competitor(ids: list[int], played: bool) -> dict[int, Any]:
        return {vars(each)["competitor"]: each for each in sorted(load(ids, played), key=lambda each: each.place or 0)}

    found = by_competitor(competitors, False)
    unplayed = [pk for pk, each in found.items() if each.revision.is_forfeit or each.revision.is_imported]
    return {pk: each for pk, each in found.items() if pk not in unplayed} | by_competitor(unplayed, True)


def last_match(team: Competitor) -> Settlement | None:
    """The one that was settled last, which need not be the one played last."""
    return last_played([team.pk]).get(team.pk)


def _placed(competitor: int) -> list[int]:
    placed = Settlement.objects.played().filter(revision__fixture__sides__competitor=competitor, place__isnull=False)
    return list(placed.values_list("pk", flat=True)[:1])


def has_played(team: Competitor) -> bool:
    """A voided match counts: it may be reported again, with the roster that it had."""
    return team.has_past or bool(_placed(team.pk))


def with_waiting(competitors: QuerySet[C]) -> QuerySet[C]:
    """`waits`: a report of its is filed and not settled."""
    its = Side.objects.filter(fixture=OuterRef("fixture"), competitor=OuterRef(OuterRef("pk")))
    filed = Report.objects.filter(Exists(its), status__in=UNSETTLED)  # They are few, and its fixtures many.
    return cast("QuerySet[C]", competitors.annotate(waits=Exists(filed)))


def with_past(competitors: QuerySet[C]) -> QuerySet[C]:
    """`second_entry` is None unless it has entered more than one season."""
    second = Entrant.objects.filter(competitor=OuterRef("pk")).order_by("pk").values("pk")[1:2]
    return cast("QuerySet[C]", competitors.annotate(second_entry=Subquery(second)))


def _awaited(competitor: int) -> list[Fixture]:
    return list(
        Fixture.objects.filter(sides__competitor=competitor, report__status__in=UNSETTLED).select_related("league")
    )


def awaited_match(team: Competitor, but: Fixture | None = None) -> Fixture | None:
    return next((each for each in _awaited(team.pk) if each != but), None)


def require_settled(team: Competitor) -> None:
    """A filed report has fixed the line-up and the money that it spends, so the roster waits for its settlement."""
    if awaited := awaited_match(team):
        raise Refused(_("The report of %(match)s has to be settled first.") % {"match": awaited})
