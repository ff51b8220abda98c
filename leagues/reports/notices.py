"""What the filer and the confirmer of a report are told first, on its pages and by the API."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from datetime import datetime

from django.utils import timezone
from django.utils.translation import gettext as _

from leagues.models import Fixture, Status
from leagues.plugins import Loss, settlement_of
from leagues.reports.order_of_play import former_place, settled_since
from leagues.reports.replays import has_switched_dice, is_reported_again, rolls_for, switched_dice_words, voidings
from leagues.reports.state import Draft
from leagues.utils.dates import date_words

MOST_NAMED = 3  # Of the matches played since.


@dataclass(frozen=True)
class Notice:
    heading: str
    details: list[str] = field(default_factory=list)
    matches: list[Fixture] = field(default_factory=list)  # Those that the heading is about.

    def __str__(self) -> str:
        return " ".join([self.heading, *(f"({match})" for match in self.matches), *self.details])


def _later_matches(fixture: Fixture, moment: datetime) -> list[Fixture]:
    later = settled_since(fixture, moment).exclude(report__revision__played_at=moment)
    return list(later.select_related("league").with_details()[:MOST_NAMED])


def _date(fixture: Fixture, moment: datetime) -> dict[str, str]:
    return {"date": date_words(timezone.localtime(moment, fixture.league.zone), "j F Y, H:i")}


def _backdated(fixture: Fixture, played_at: datetime) -> Iterator[Notice]:
    if later := _later_matches(fixture, played_at):
        heading = _("This report is dated before a match that is already settled.")
        game = settlement_of(fixture.league)
        sequel = _("Later matches stay as they are. What no longer holds in them goes to a commissioner.")
        if game.knock_ons and (fixture.report.correcting or former_place(fixture, played_at)):
            sequel = _(
                "The later matches are worked out again, with their own facts and dice. What people did or chose stays."
            )
        yield Notice(heading, [*game.backdating(fixture, played_at), sequel], later)


def _replayed(fixture: Fixture) -> Iterator[Notice]:
    if (voided := voidings(fixture).last()) is None:
        return
    voiding = _("A report of this match, played on %(date)s, was voided.")
    if is_reported_again(fixture, voided):
        heading = _("This is the same match, reported again: the server’s dice fall as before.")
    else:
        heading = _("This is a replay: the server rolls new dice.")
        if fixture.report.is_editable and not rolls_for(fixture).exists():
            voiding = _(
                "A report of this match, played on %(date)s, was voided. "
                "If this is the same match, give its date first: the line-ups depend on it."
            )
    details = [voiding % _date(fixture, voided.revision.played_at)]
    if has_switched_dice(fixture):
        filed = _(
            "The server had rolled for this report under another date. A commissioner filed it with the other dice."
        )
        details.append(switched_dice_words() if fixture.report.is_editable else filed)
    yield Notice(heading, details)


def _begun_early(draft: Draft) -> Iterator[Notice]:
    begun = draft.report.started_at
    if begun and begun < draft.played_at and draft.is_undated and (later := _later_matches(draft.fixture, begun)):
        heading = _("This report was begun on %(date)s, before a match that is now settled.")
        details = [_("It counts as played now. If the match was played then, give that date.")]
        yield Notice(heading % _date(draft.fixture, begun), details, later)


def draft_notices(draft: Draft) -> list[Notice]:
    fixture = draft.fixture
    if draft.corrects:
        return list(_backdated(fixture, draft.played_at)) if draft.played_at < draft.corrects.played_at else []
    if draft.is_next:
        return list(_replayed(fixture))
    return [*_replayed(fixture), *(list(_backdated(fixture, draft.played_at)) or _begun_early(draft))]


def filed_notices(fixture: Fixture) -> list[Notice]:
    """List what the confirmer of a filed report must read first."""
    revision = fixture.report.revision
    if revision is None or fixture.report.status != Status.SUBMITTED:
        return []
    return [*_replayed(fixture), *_backdated(fixture, revision.played_at)]


def losses(fixture: Fixture) -> list[Loss]:
    """What confirming its report would cost, although it can still be saved."""
    return list(settlement_of(fixture.league).losses(fixture)) if fixture.report.status == Status.SUBMITTED else []
