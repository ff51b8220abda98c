"""The `verify` check of one league."""

from collections.abc import Iterator

from django.db.models import Count, Q
from django.utils.translation import gettext as _

from leagues.models import Fixture, League, Settlement, Status
from leagues.services.writing import locked
from leagues.table import RESULT
from ledger.verify import ledger_differences


def verify_league(league: League) -> list[str]:
    """Writers wait meanwhile, so that a settlement under way cannot look like a difference."""
    with locked(league):
        return [*ledger_differences(league.pk), *_settled_once(league)]


def _settled_once(league: League) -> Iterator[str]:
    fixtures = league.fixtures.annotate(
        side_count=Count("sides", distinct=True),
        results=Count("revisions__entries", filter=Q(revisions__entries__kind=RESULT), distinct=True),
        done=Count(
            "revisions__settlement", filter=Q(revisions__settlement__state=Settlement.State.DONE), distinct=True
        ),
    )
    for pk, status, sides, results, done in fixtures.values_list(
        "pk", "report__status", "side_count", "results", "done"
    ):
        if (done, results) != ((1, sides) if status == Status.SETTLED else (0, 0)):
            yield _("%(match)s: the report’s state does not match the results in the ledger.") % {
                "match": Fixture.objects.get(pk=pk)
            }
