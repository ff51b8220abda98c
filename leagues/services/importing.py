"""Settling many imported results at once. The caller holds the league's lock."""

from collections.abc import Sequence

from django.utils import timezone
from django.utils.translation import gettext as _

from leagues.access import Actor, require
from leagues.fields import MomentField
from leagues.models import Competitor, Entrant, Fixture, Report, Revision, Season, Settlement, Status
from leagues.models.reports import WINNER
from leagues.reports.sheets import Sheet
from leagues.seasons.results import TABLE_STEP, results_of
from leagues.services.progress import progress
from leagues.services.review import review
from ledger import clock
from ledger.models import Cause
from ledger.posting import post
from ledger.progress import counted, in_batches

BATCH = 500


def _typed(actor: Actor, sheet: Sheet) -> dict[str, str]:
    """The fields that a correction starts from."""
    when = timezone.localtime(sheet.played_at, actor.league.zone).strftime(MomentField.FORMAT)
    return {"played_at": when} | ({} if sheet.winner is None else {WINNER: str(sheet.winner)})


def record_results(
    actor: Actor, season: Season, results: Sequence[tuple[Fixture, Sequence[Entrant], Sheet]], reason: str
) -> None:
    """Each open fixture gets its sheet, with the effects that `match.plan` would give it."""
    require(actor.runs(season.league_id))
    reports = Report.objects.filter(fixture__round__season=season).select_related("revision")
    by_fixture = {report.fixture_id: report for report in reports.iterator(BATCH)}
    revisions, effects = [], []
    for fixture, entrants, sheet in counted(results, len(results), _("Working out the results")):
        earlier = by_fixture[fixture.pk].revision
        facts = {"played_at": sheet.played_at, "score": sheet.score, "parts": sheet.parts, "filer": actor.account}
        revisions.append(Revision(fixture=fixture, number=earlier.number + 1 if earlier else 1, **facts))
        effects.append(
            list(results_of(sheet, fixture.stage, entrants, sheet.imported.tallies if sheet.imported else []))
        )
    for some in in_batches(revisions, BATCH, _("Storing the results")):
        Revision.objects.bulk_create(some)
    for revision, entries in zip(revisions, effects, strict=True):
        for entry in entries:
            entry.revision, entry.step, entry.happened_at = revision, TABLE_STEP, revision.played_at
    post(
        actor.league.pk,
        [entry for entries in effects for entry in entries],
        Cause.IMPORT,
        actor.account.pk,
        reason=reason,
    )
    done = {"confirmer": actor.account, "state": Settlement.State.DONE, "settled_at": clock.now()}
    Settlement.objects.bulk_create(
        (
            Settlement(revision=revision, place=entries[0].pk, **done)
            for revision, entries in zip(revisions, effects, strict=True)
        ),
        BATCH,
    )
    settled = [
        Report(
            fixture=fixture,
            status=Status.SETTLED,
            revision=revision,
            values=_typed(actor, sheet),
            edits=by_fixture[fixture.pk].edits + 1,
        )
        for (fixture, _entrants, sheet), revision in zip(results, revisions, strict=True)
    ]
    Report.objects.bulk_create(
        settled,
        BATCH,
        update_conflicts=True,
        unique_fields=["fixture"],
        update_fields=["status", "revision", "values", "edits"],
    )
    played = {entrant.competitor_id for _fixture, entrants, _sheet in results for entrant in entrants}
    Competitor.objects.filter(pk__in=played).update(has_past=True)
    progress(season)
    review(actor.league, [season.owner])
