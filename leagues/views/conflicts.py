"""What no longer holds in a league's history, and what the commissioners made of it."""

from django import forms
from django.contrib import messages
from django.core.exceptions import BadRequest
from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from leagues import limits
from leagues.access import Actor, Need
from leagues.conflicts.kinds import conflict_kinds
from leagues.display.conflicts import listed
from leagues.errors import Refused
from leagues.models.knock_ons import RosterNotice
from leagues.services import conflicts as services
from leagues.services import roster_notices
from leagues.services.corrections import mend
from leagues.views.gates import league_view


class AnswerForm(forms.Form):
    conflict = forms.IntegerField()
    entry = forms.IntegerField(required=False)
    answer = forms.ChoiceField(choices=[(action, action) for action in ("accept", "accept-alike", "reverse")])


@league_view(Need.AUDIT, to_post=Need.COMMISSION)
@never_cache
def conflicts(request: HttpRequest, actor: Actor) -> HttpResponse:
    if request.method == "POST":
        return _answer(request, actor)
    league = actor.league
    every = league.conflicts.select_related("entry", "decided_by")
    page = Paginator(every.decided(), limits.PAGE_SIZE).get_page(request.GET.get("page"))
    context = {"open": listed(league, every.open()), "decided": listed(league, page), "page": page, "tab": "audit"}
    return render(request, "leagues/conflicts.html", context)


def _answer(request: HttpRequest, actor: Actor) -> HttpResponse:
    form = AnswerForm(request.POST)
    if not form.is_valid():
        raise BadRequest
    conflict = actor.league.conflicts.filter(pk=form.cleaned_data["conflict"]).first()
    if conflict is None:
        raise Refused(_("This conflict has already been dealt with."))
    conflict.entry_id = form.cleaned_data["entry"]  # As the page showed it.
    if (answer := form.cleaned_data["answer"]) != "reverse":
        services.accept(actor, conflict, and_alike=answer == "accept-alike")
    elif conflict.entry_id or conflict_kinds[conflict.kind].undo:
        services.reverse(actor, conflict)
        messages.success(request, _("It has been reversed."))
    else:
        return redirect("correction", actor.league.slug, mend(actor, conflict).pk)
    return redirect("conflicts", actor.league.slug)


@league_view(Need.PLAY)
@require_POST
def dismiss_notice(request: HttpRequest, actor: Actor, pk: int) -> HttpResponse:
    """Only its coach has it. One that is gone already was dismissed by an earlier tap, or has been replaced."""
    if actor.member and (notice := RosterNotice.objects.filter(pk=pk, competitor__coach=actor.member).first()):
        roster_notices.dismiss(actor, notice)
    return redirect("home")
