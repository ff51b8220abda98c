"""A captive's page: his captor's terms, and his warband's answer."""

from functools import partial
from typing import Any

from django import forms
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache

from leagues.access import Actor, Need, require
from leagues.fields import CountField, RowField
from leagues.forms.actions import Actions
from leagues.forms.stale import guard_action
from leagues.reports.sheets import Ways
from leagues.views.editing import locked_on_post
from leagues.views.gates import league_view
from warbands.decisions.pending import matters
from warbands.decisions.prisoners import room
from warbands.display.cards import cards
from warbands.services import captives
from warbands.views.lookups import load_warband, load_warrior, warband_context


@league_view(Need.READ, to_post=Need.PLAY)
@never_cache
@locked_on_post
def captive(request: HttpRequest, actor: Actor, pk: int) -> HttpResponse:
    row = load_warrior(actor, pk)
    actions = Actions(request, Ways.of(actor.league))
    chronicle = reverse("warrior", args=[actor.league.slug, pk])
    if not row.held_by:
        return redirect(chronicle)
    own, captor = load_warband(actor, row.warband_id), load_warband(actor, row.held_by)
    owns, holds = (actor.manages(side.row) and not side.band.coffers.ended for side in (own, captor))
    require(request.method != "POST" or owns or holds)
    offer = captives.offer_for(row.fighter)
    context: dict[str, Any] = {"card": cards(own.band, [row.fighter])[0], "captor": captor.row, "offer": offer}
    if holds:
        context["fates"] = [matter for matter in matters(captor) if matter.subject == pk]
        context["lacks_room"] = captor.band.faction.captives == "zombie" and not room(captor.band)
        context["lacks_leader"] = captor.band.faction.captives == "sacrifice" and not captor.band.leader
    if holds and not own.band.coffers.ended:
        price = CountField(
            0, captives.MOST_RANSOM, label=_("Ransom, in gc"), help_text=_("With 0, he goes free for nothing.")
        )
        context["ransom"] = actions.add("ransom", "", partial(captives.propose, actor, row), price=price)
        if theirs := [prisoner for prisoner in own.prisoners if prisoner.warband_id == captor.row.pk]:
            hero = RowField(theirs, label=_("In exchange for"))
            context["exchange"] = actions.add("exchange", "", partial(captives.propose, actor, row), in_exchange=hero)
    if offer and (owns or holds):
        context["decline"] = actions.add("decline", "", partial(captives.decline, actor, row))
    for action in filter(None, map(context.get, ("ransom", "exchange", "decline"))):
        guard_action(action, offer and captives.terms_of(offer))
    if offer and owns:
        seen = forms.CharField(widget=forms.HiddenInput, initial=captives.terms_of(offer))
        accept = actions.add("accept", "", partial(captives.accept, actor, row), seen=seen)
        context["accept"] = accept.saying(_("%(name)s is back.") % {"name": row.fighter}, chronicle)
    return actions.answer() or render(request, "warbands/captive.html", warband_context(actor, own) | context)
