"""Who referees which fixture."""

from collections.abc import Sequence

from django.utils.translation import gettext as _

from leagues.access import Actor, require
from leagues.models import Fixture, Revision
from leagues.models.reports import EDITABLE
from leagues.services.drafts import refresh_report
from leagues.services.writing import Refused, writing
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
    if endings := [entry for entry in entries if records.ends_career(entry)]:
        last = endings[-1]
        coming = Assignment.objects.filter(referee=last.subject_id, fixture__report__status__in=EDITABLE)
        Departure.objects.create(referee_id=last.subject_id, entry=last, released=coming.delete()[0])


def dismiss(actor: Actor, departure: Departure) -> None:
    require(actor.runs(departure.referee.league_id))
    with writing(actor.league):
        Departure.objects.filter(pk=departure.pk).update(dismissed=True)
