"""What waits for a warband's coach."""

from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

from django.urls import reverse
from django.utils.translation import gettext as _

from leagues.access import Actor
from leagues.plugins import Task, Topic
from warbands.decisions.pending import matters
from warbands.decisions.situation import Matter, WarbandSituation
from warbands.entries.books import open_books
from warbands.models import Warband
from warbands.report.unexplored import EXPLORE
from warbands.rules.band import FEWEST_WARRIORS
from warbands.rules.succession import needs_commissioner
from warbands.services.captives import offer_for, terms_of
from warbands.terms.names import dotted


class Agenda(NamedTuple):
    """A warband's tasks differ by reader only where a commissioner has to decide."""

    for_coach: list[Task]
    for_commissioner: list[Task]

    def seen_by(self, actor: Actor) -> list[Task]:
        return self.for_commissioner if actor.commissions else self.for_coach


def _decision(title: str, detail: str, action: str, url: str, occasion: str = "") -> Task:
    return Task(title, detail, action, url, urgent=True, topic=Topic.DECISION, occasion=occasion)


def _matter_task(matter: Matter, *, commissions: bool) -> Task:
    row = matter.now.row
    if matter.for_commissioner and not commissions:
        return Task(matter.title, matter.about, _("See the warband"), row.get_absolute_url())
    if matter.key == EXPLORE:
        url = reverse("after_battle", args=[row.league.slug, row.pk])
        detail = _("Explore, sell, recruit and equip before the next one.")
        return Task(_("After the battle"), detail, _("Go on"), url, urgent=True)
    return _decision(matter.title, matter.about, _("Decide"), matter.url)


def _captivity_tasks(now: WarbandSituation) -> Iterator[Task]:
    slug = now.row.league.slug
    for captive in now.prisoners:
        if not offer_for(captive.fighter):
            title, url = _("You hold %(name)s") % {"name": captive}, reverse("captive", args=[slug, captive.pk])
            yield _decision(title, _("Name a ransom, or decide his fate."), _("Decide"), url)
    for hero in now.band.heroes:
        if hero.record.captor and (offer := offer_for(hero)):
            title, url = _("Terms for %(name)s") % {"name": hero}, reverse("captive", args=[slug, hero.id])
            yield _decision(title, _("His captor waits for your answer."), _("Answer"), url, terms_of(offer))


def agenda_of(now: WarbandSituation) -> Agenda:
    if now.band.coffers.ended or now.row.waits:  # Until that report settles, nothing can be decided.
        return Agenda([], [])
    first = []
    if now.is_founding and now.band.size < FEWEST_WARRIORS:
        url = reverse("recruit", args=[now.row.league.slug, now.row.pk])
        first.append(Task(_("Build the warband"), _("It needs 3 warriors or more."), _("Recruit"), url, urgent=True))
    due = [matter for matter in matters(now) if matter.is_due]
    last = list(_captivity_tasks(now))
    return Agenda(
        for_coach=[*first, *(_matter_task(matter, commissions=False) for matter in due), *last],
        for_commissioner=[*first, *(_matter_task(matter, commissions=True) for matter in due), *last],
    )


def tasks(actor: Actor) -> Iterator[Task]:
    """A commissioner also has the tasks of coaches with no account, and the successions that only he can settle."""
    warbands = Warband.objects.filter(league=actor.league)
    ids = warbands if actor.commissions else warbands.filter(coach=actor.member)
    for books in open_books(ids.values_list("pk", flat=True)).values():
        band = books.band
        now = WarbandSituation(books)
        found = []
        if actor.coaches(books.row) or books.row.coach.user_id is None:
            found = agenda_of(now).seen_by(actor)
        elif band.leader is None and needs_commissioner(band):
            found = [_matter_task(matter, commissions=True) for matter in matters(now) if matter.for_commissioner]
        yield from (replace(task, detail=dotted(band.name, task.detail)) for task in found)
