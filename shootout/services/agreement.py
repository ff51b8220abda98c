from django.utils.translation import gettext as _

from leagues.access import Actor, require
from leagues.errors import Refused
from leagues.journal.recording import record
from leagues.models import Competitor, Fixture
from leagues.services.drafts import refresh_report, require_editable
from leagues.services.taps import fill_in
from leagues.services.writing import writing
from shootout.journal import AGREEMENT_GIVEN, AGREEMENT_WITHDRAWN
from shootout.report.section import AGREED, is_forbidden


def agree(actor: Actor, fixture: Fixture, team: Competitor, *, agrees: bool = True) -> None:
    """Give or withdraw a team's word, before kick-off. Once both have agreed, the report's box is ticked for them."""
    require(any(competitor.pk == team.pk for competitor in fixture.competitors) and actor.manages(team))
    with writing(actor.league):
        report = refresh_report(fixture)
        if fixture.agreements.filter(competitor=team).exists() == agrees:
            return
        require_editable(report)
        if agrees and is_forbidden(fixture):
            raise Refused(_("This season forbids shootouts."))
        if report.started_at:
            raise Refused(_("The match has started, so it is too late to agree to a shootout or to withdraw."))
        if agrees:
            fixture.agreements.create(competitor=team, author=actor.account)
        else:
            fixture.agreements.filter(competitor=team).delete()
        record(actor, AGREEMENT_GIVEN if agrees else AGREEMENT_WITHDRAWN, team, fixture=fixture)
        both = fixture.agreements.count() == len(fixture.competitors)
        if both or AGREED in report.values:
            fill_in(report, {AGREED: "on" if both else ""})
            report.edits += 1
            report.save()
