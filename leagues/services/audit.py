"""The `verify` check of one league."""

from collections import Counter
from collections.abc import Iterator

from django.db.models import Count, Q
from django.utils.translation import gettext as _

from leagues.models import Fixture, League, Settlement, Status
from leagues.seasons.results import RESULT
from leagues.services.writing import locked
from ledger.verify import ledger_differences


def verify_league(league: League) -> list[str]:
    """Writers wait meanwhile, so that a settlement under way cannot look like a difference."""
    with locked(league):
        return [*ledger_differences(league.pk), *_settled_once(league)]


def _settled_once(league: League) -> Iterator[str]:
    fixtures = league.fixtures.annotate(
        side_count=Count("sides", distinct=True),
        done=Count(
            "revisions__settlement", filter=Q(revisions__settlement__state=Settlement.State.DONE), distinct=True
        ),
    )
    effects = league.entries.standing().exclude(revision=None)
    results = Counter(effects.filter(kind=RESULT).values_list("revision__fixture", flat=True))
    with_effects = set(effects.order_by().values_list("revision__fixture", flat=True).distinct())
    for pk, status, sides, done in fixtures.values_list("pk", "report__status", "side_count", "done"):
        if (done, results[pk], pk in with_effects) != ((1, sides, True) if status == Status.SETTLED else (0, 0, False)):
            yield _("%(match)s: the report’s state does not match the results in the ledger.") % {
                "match": Fixture.objects.get(pk=pk)
            }
