"""What waits for a warband's coach."""

from collections.abc import Iterator
from dataclasses import replace

from django.urls import reverse
from django.utils.translation import gettext as _

from leagues.access import Actor
from leagues.plugins import Task, Topic
from warbands.decisions.pending import matters
from warbands.decisions.situation import Situation
from warbands.entries.books import open_books
from warbands.models import Warband
from warbands.rules.band import FEWEST_WARRIORS
from warbands.rules.succession import needs_commissioner
from warbands.services.captives import offer_for, terms_of


def tasks_of(slug: str, now: Situation, *, commissions: bool, named: bool = False) -> Iterator[Task]:
    """With `named`, each says which warband it is about."""
    row, band = now.row, now.band

    def task(title: str, detail: str, action: str, url: str, *, urgent: bool = True) -> Task:
        return Task(title, " · ".join(filter(None, [row.name * named, detail])), action, url, urgent)

    def decision(title: str, detail: str, action: str, url: str, occasion: str = "") -> Task:
        return replace(task(title, detail, action, url), topic=Topic.DECISION, occasion=occasion)

    if band.coffers.ended or vars(row)["waits"]:  # Until that report settles, nothing can be decided.
        return
    if now.is_founding and band.size < FEWEST_WARRIORS:
        url = reverse("recruit", args=[slug, row.pk])
        yield task(_("Build the warband"), _("It needs 3 warriors or more."), _("Recruit"), url)
    for matter in (matter for matter in matters(now) if matter.is_due):
        if matter.for_commissioner and not commissions:
            yield task(matter.title, matter.about, _("See the warband"), row.get_absolute_url(), urgent=False)
        elif matter.key == "explore":
            url = reverse("after_battle", args=[slug, row.pk])
            yield task(
                _("After the battle"), _("Explore, sell, recruit and equip before the next one."), _("Go on"), url
            )
        else:
            yield decision(matter.title, matter.about, _("Decide"), matter.url)
    for captive in now.prisoners:
        if not offer_for(captive.fighter):
            title, url = _("You hold %(name)s") % {"name": captive}, reverse("captive", args=[slug, captive.pk])
            yield decision(title, _("Name a ransom, or decide his fate."), _("Decide"), url)
    for hero in (hero for hero in band.heroes if hero.record.captor):
        if offer := offer_for(hero):
            title, url = _("Terms for %(name)s") % {"name": hero}, reverse("captive", args=[slug, hero.id])
            yield decision(title, _("His captor waits for your answer."), _("Answer"), url, terms_of(offer))


def tasks(actor: Actor) -> Iterator[Task]:
    """A commissioner also has those of coaches with no account, and the successions that only he can settle."""
    warbands = Warband.objects.filter(league=actor.league)
    ids = warbands if actor.commissions else warbands.filter(coach=actor.member)
    for books in open_books(ids.values_list("pk", flat=True)).values():
        band, now = books.band, Situation(books)
        if actor.coaches(books.row) or books.row.coach.user_id is None:
            yield from tasks_of(actor.league.slug, now, commissions=actor.commissions, named=True)
        elif band.leader is None and needs_commissioner(band):
            for matter in (matter for matter in matters(now) if matter.for_commissioner):
                yield Task(
                    matter.title, f"{band} · {matter.about}", _("Decide"), matter.url, True, topic=Topic.DECISION
                )
