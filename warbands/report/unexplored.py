"""A warband that fights again before it has explored."""

from collections.abc import Iterator

from django.utils.translation import gettext as _

from leagues.models import Fixture, Status
from leagues.models.reports import UNSETTLED
from leagues.plugins import Loss
from leagues.reports.order_of_play import former_place, unsettled_before
from leagues.utils.addresses import address
from warbands.decisions.aftermath import PostBattle
from warbands.entries.books import open_books
from warbands.models import Warband

EXPLORE = "explore"  # The key of that matter.


def waiting_reports(warband: Warband) -> list[Fixture]:
    return list(Fixture.objects.filter(sides__competitor=warband, report__status__in=UNSETTLED).with_details())


def may_still_explore(warband: Warband) -> bool:
    """A filed report freezes a roster, but it leaves the exploration open until it is confirmed."""
    return all(battle.report.status == Status.SUBMITTED for battle in waiting_reports(warband))


def losses(fixture: Fixture) -> Iterator[Loss]:
    revision = fixture.report.revision
    if revision is None or former_place(fixture, revision.played_at):
        return
    earlier = unsettled_before(fixture, revision.played_at)
    books = open_books(competitor.pk for competitor in fixture.competitors)
    for competitor in fixture.competitors:
        warband = books[competitor.pk].row
        if awaited := next((battle for battle in earlier if competitor in battle.competitors), None):
            words = _(
                "%(team)s cannot explore until the report of %(match)s is settled. "
                "If this one is confirmed first, that exploration is lost."
            )
            said = {"team": warband, "match": awaited}
            yield Loss(competitor, words % said, _("Go to the report"), awaited.get_absolute_url())
        elif (after := PostBattle.of(warband)) and not after.has_explored:
            words = _(
                "%(team)s has yet to explore after its last battle. Once this report is confirmed, it no longer can."
            )
            url = address("decide", fixture.league.slug, warband.pk, EXPLORE, 0)
            yield Loss(competitor, words % {"team": warband}, _("Explore first"), url)
