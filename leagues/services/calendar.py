"""Putting rounds and fixtures into a season, and taking them out. The caller holds the league's lock."""

from collections.abc import Iterable, Sequence
from datetime import date, timedelta

from django.db import transaction
from django.db.models import Model, QuerySet, RestrictedError
from django.utils.translation import gettext as _

from leagues import limits
from leagues.errors import Refused, within_limit
from leagues.models import Entrant, Fixture, Report, Round, Season, Side, Stage, Status
from leagues.models.reports import DISPUTED, FILED, UNSETTLED

MOST_NAMED = 8


def current(season: Season, *, even_closed: bool = False) -> Season:
    """The season as it is now that the lock is held."""
    found = Season.objects.select_related("league").filter(pk=season.pk).first()
    if found is None:
        raise Refused(_("This season has been deleted."))
    if found.closed_at and not even_closed:
        raise Refused(_("This season is closed. A commissioner can reopen it."))
    return found


def why_undecided(fixtures: QuerySet[Fixture]) -> str:
    """A match that has been played is never cancelled or forfeited along with the unplayed ones."""
    if awaited := fixtures.filter(report__status__in=UNSETTLED).first():
        return _("The report of %(match)s has to be settled first.") % {"match": awaited}
    if disputed := fixtures.filter(DISPUTED).first():
        words = _("The report of %(match)s is disputed. First have it mended, record a forfeit, or call the match off.")
        return words % {"match": disputed}
    return ""


def league_fixtures(season: Season) -> QuerySet[Fixture]:
    return season.league.fixtures.filter(round__season=season, stage=Stage.LEAGUE).uncancelled()


def unfinished(season: Season) -> QuerySet[Fixture]:
    """Find the fixtures whose results are not in the table yet."""
    return league_fixtures(season).exclude(report__status=Status.SETTLED)


def add_rounds(
    season: Season, count: int, first_deadline: date | None = None, *, knock_out: bool = False
) -> list[Round]:
    last = season.rounds.last()
    number, gap = last.number if last else 0, timedelta(days=season.days_per_round)
    within_limit(number + count - 1, limits.ROUNDS, _("rounds in a season"))
    first = first_deadline or (last.deadline if last else season.league.today()) + gap
    return Round.objects.bulk_create(
        Round(
            season=season,
            number=number + index + 1,
            deadline=first + index * gap,
            to_final=count - index - 1 if knock_out else None,
        )
        for index in range(count)
    )


def add_fixtures(
    season: Season,
    matches: Iterable[tuple[Round, Sequence[Entrant]]],
    stage: Stage = Stage.LEAGUE,
    paired_in: int | None = None,
) -> list[Fixture]:
    matches = list(matches)
    fixtures = Fixture.objects.bulk_create(
        Fixture(league_id=season.league_id, round=round_, stage=stage, paired_in=paired_in)
        for round_, _sides in matches
    )
    Report.objects.bulk_create(Report(fixture=fixture) for fixture in fixtures)
    Side.objects.bulk_create(
        Side(fixture=fixture, competitor_id=entrant.competitor_id, position=position)
        for fixture, (_round, sides) in zip(fixtures, matches, strict=True)
        for position, entrant in enumerate(sides)
    )
    return fixtures


def try_delete(row: Model) -> bool:
    """False if history points to it, as the server's dice do to their fixture."""
    try:
        with transaction.atomic():
            type(row)._default_manager.filter(pk=row.pk).delete()
    except RestrictedError:
        return False
    return True


def take_all_out(fixtures: Iterable[Fixture]) -> None:
    fixtures = list(fixtures)
    _require_unreported(fixtures)
    for fixture in fixtures:
        _delete_or_cancel(fixture)


def _require_unreported(fixtures: Sequence[Fixture]) -> None:
    reported = Fixture.objects.filter(pk__in=[fixture.pk for fixture in fixtures], report__status__in=FILED).reverse()
    if names := ", ".join(map(str, reported.with_details()[:MOST_NAMED])):
        raise Refused(_("These reports have to be voided first: %(matches)s.") % {"matches": names})


def take_out(fixture: Fixture) -> bool:
    """Delete a fixture of which nothing is known, and cancel any other. Returns whether it was deleted."""
    _require_unreported([fixture])
    return _delete_or_cancel(fixture)


def _delete_or_cancel(fixture: Fixture) -> bool:
    report = Report.objects.get(fixture=fixture)
    if not (report.edits or report.revision_id) and try_delete(fixture):
        return True
    cancel([fixture.pk])
    return False


def cancel(fixtures: Sequence[int], together_with: str = "") -> None:
    Report.objects.filter(fixture__in=fixtures).update(status=Status.CANCELLED)
    Fixture.objects.filter(pk__in=fixtures).update(cancelled_with=together_with)


def uncancel(fixtures: Sequence[int]) -> None:
    """A draft comes back as it was."""
    reports = Report.objects.filter(fixture__in=fixtures, status=Status.CANCELLED)
    reports.filter(started_at=None).update(status=Status.OPEN)
    reports.update(status=Status.DRAFT)
    Fixture.objects.filter(pk__in=fixtures).update(cancelled_with="")
