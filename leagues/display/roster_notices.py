"""What a coach is told when the past of one of his rosters changes."""

from collections import defaultdict
from collections.abc import Iterator

from django.db.models import Q
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from leagues.access import Actor
from leagues.display.conflicts import listed
from leagues.journal.values import competitor_type
from leagues.models import Competitor, Conflict
from leagues.models.knock_ons import RosterNotice
from leagues.plugins import Task, Topic
from leagues.services.roster_notices import LASTS
from leagues.utils.addresses import address
from leagues.utils.dates import date_words
from ledger import clock
from ledger.registry import subject_types

Why = RosterNotice.Why
MOST_TOLD = 3  # In one task. The roster's page has the rest.


def tasks(actor: Actor) -> Iterator[Task]:
    """Nobody is told of what he did himself, and a commissioner has the list of conflicts already."""
    if actor.member is None:
        return
    is_open = Q(conflict__state=Conflict.State.OPEN)
    is_news = Q(conflict=None, at__gte=clock.now() - LASTS) & ~Q(author=actor.account)
    own = RosterNotice.objects.filter(
        is_news if actor.commissions else is_news | is_open, competitor__coach=actor.member
    )
    grouped: dict[tuple[Competitor, bool], list[RosterNotice]] = defaultdict(list)
    for notice in own.select_related("competitor", "conflict__entry"):
        grouped[notice.competitor, notice.conflict is not None].append(notice)
    for (competitor, of_conflicts), notices in grouped.items():
        title, sentences = (_conflicts if of_conflicts else _changes)(actor, notices)
        if more := len(notices[MOST_TOLD:]):
            sentences.append(ngettext("And %(count)s more.", "And %(count)s more.", more) % {"count": more})
        yield Task(
            title % {"name": competitor},
            " ".join(sentences),
            _("See the history"),
            subject_types[competitor_type(actor.league)].link(competitor, actor.league.slug),
            dismiss_url=address("dismiss_notice", actor.league.slug, notices[-1].pk),
            topic=Topic.ROSTER,
            occasion=notices[-1].pk,
        )


def _conflicts(actor: Actor, notices: list[RosterNotice]) -> tuple[str, list[str]]:
    found = listed(actor.league, (notice.conflict for notice in notices[-MOST_TOLD:] if notice.conflict))
    days = (date_words(conflict.when.astimezone(actor.league.zone), "j F Y") for conflict in found)
    sentences = [f"{conflict.subject} · {day} · {conflict.text}" for conflict, day in zip(found, days, strict=True)]
    return _("A commissioner has to decide a conflict in the history of %(name)s"), sentences


def _changes(actor: Actor, notices: list[RosterNotice]) -> tuple[str, list[str]]:
    latest = notices[-MOST_TOLD:]
    matches = actor.league.fixtures.with_details().in_bulk({notice.fixture_id for notice in latest} - {None})
    words: dict[str, str] = {
        Why.CORRECTED: _("The report of %(match)s was corrected."),
        Why.VOIDED: _("The report of %(match)s was voided."),
        Why.KNOCK_ON: _("A change to the report of %(match)s has had knock-on effects on its later matches."),
        Why.REVERSED: _("A commissioner has reversed something that had lost its grounds."),
    }
    otherwise = _("A change to the past has had knock-on effects on its later matches.")
    sentences = [
        words[notice.why] % {"match": matches.get(notice.fixture_id or 0)}
        if notice.fixture_id or notice.why != Why.KNOCK_ON
        else otherwise
        for notice in latest
    ]
    return _("The history of %(name)s has changed"), sentences
