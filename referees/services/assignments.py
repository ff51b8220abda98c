"""Who referees which fixture."""

from collections.abc import Sequence

from django.utils.translation import gettext as _

from leagues.access import Actor, require
from leagues.models import Fixture, Revision
from leagues.models.reports import EDITABLE
from leagues.services.drafts import refresh_report
from leagues.services.writing import Refused, writing
from ledger.history import history
from ledger.models import Entry
from referees import records
from referees.models import Assignment, Departure, Referee


def assign(actor: Actor, fixture: Fixture, referee: Referee | None) -> None:
    require(actor.runs(fixture.league_id) and (referee is None or actor.runs(referee.league_id)))
    with writing(actor.league):
        if not refresh_report(fixture).is_editable:
            raise Refused(_("This match has been reported; its referee is the one in the report."), "referee")
        if referee is None:
            Assignment.objects.filter(fixture=fixture).delete()
            return
        referee.refresh_from_db()
        if not referee.is_active:
            gone = _("%(name)s is dead.") if referee.dead else _("%(name)s has been struck off in this league.")
            raise Refused(gone % {"name": referee}, "referee")
        Assignment.objects.update_or_create(fixture=fixture, defaults={"referee": referee})


def release_departed(revision: Revision, entries: Sequence[Entry]) -> None:
    """A referee who is struck off or dies loses his coming assignments, and the commissioners are told."""
    endings = [entry for entry in entries if records.ends_career(entry)]
    if endings and not Departure.objects.filter(entry__in=endings).exists():
        last = endings[-1]
        coming = Assignment.objects.filter(referee=last.subject_id, fixture__report__status__in=EDITABLE)
        fixtures = list(coming.values_list("fixture", flat=True))
        Departure.objects.create(referee_id=last.subject_id, entry=last, released=coming.delete()[0], fixtures=fixtures)


def reinstate(gone: Sequence[Entry]) -> None:
    """A referee whose career has not ended after all gets back the fixtures that nobody else has been given."""
    for departure in Departure.objects.filter(entry__in=list(filter(records.ends_career, gone))).select_related(
        "referee"
    ):
        referee = departure.referee
        if referee.is_active:
            free = Fixture.objects.filter(pk__in=departure.fixtures, report__status__in=EDITABLE, assignment=None)
            Assignment.objects.bulk_create(Assignment(fixture=fixture, referee=referee) for fixture in free)
            departure.delete()
        elif ending := next(filter(records.ends_career, history(referee)), None):
            Departure.objects.filter(entry=ending).delete()
            Departure.objects.filter(pk=departure.pk).update(entry=ending)
        else:
            departure.delete()


def dismiss(actor: Actor, departure: Departure) -> None:
    require(actor.runs(departure.referee.league_id))
    with writing(actor.league):
        Departure.objects.filter(pk=departure.pk).update(dismissed=True)
