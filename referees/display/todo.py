"""Lists a commissioner's home-page tasks about referees."""

from collections.abc import Iterator

from django.urls import reverse
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from leagues.access import Actor
from leagues.plugins import Task, Topic
from referees.assignments.clashes import clashes, rounds_to_play
from referees.entries import totals
from referees.models import Departure


def tasks(actor: Actor) -> Iterator[Task]:
    if not actor.commissions:
        return
    league = actor.league
    corps = league.referees.all()
    departures = Departure.objects.filter(referee__league=league, dismissed=False)
    for departure in departures.select_related("referee", "entry"):
        yield _departed(departure, league.slug)
    for referee in corps:
        if due := referee.advances_due:
            detail = ngettext("%(count)s advance to pick.", "%(count)s advances to pick.", due) % {"count": due}
            url = reverse("advance", args=[league.slug, referee.pk])
            yield Task(referee.name, detail, _("Advance him"), url, topic=Topic.DECISION)
    if not any(referee.is_active for referee in corps):
        title = _("The league has no active referee")
        url = reverse("corps", args=[league.slug])
        yield Task(title, _("Create a few, then assign them."), _("Create referees"), url)
        return
    rounds = rounds_to_play(league.pk)
    short = [round_ for round_ in rounds if round_.unassigned]
    if short:
        round_ = next((round_ for round_ in short if round_.deadline >= league.today()), short[0])
        detail = ngettext("%(count)s fixture has no referee.", "%(count)s fixtures have no referee.", round_.unassigned)
        url = reverse("board", args=[league.slug, round_.pk])
        yield Task(round_.title, detail % {"count": round_.unassigned}, _("Assign referees"), url)
    if clash := next(clashes(league, [round_ for round_ in rounds if round_.assigned]), None):
        url = reverse("board", args=[league.slug, clash.fixture.round_id], query={"fixture": clash.fixture.pk})
        yield Task(str(clash.fixture), clash.words, _("Assign referees"), url, urgent=True)


def _departed(departure: Departure, slug: str) -> Task:
    title = _("%(name)s has died") if totals.is_death(departure.entry) else _("%(name)s has been struck off")
    detail = _("He had no coming assignment.")
    if count := departure.released:
        detail = ngettext(
            "%(count)s coming assignment was released.", "%(count)s coming assignments were released.", count
        ) % {"count": count}
    return Task(
        title % {"name": departure.referee},
        detail,
        _("See his career"),
        reverse("career", args=[slug, departure.referee_id]),
        urgent=True,
        dismiss_url=reverse("dismiss_departure", args=[slug, departure.pk]),
    )
