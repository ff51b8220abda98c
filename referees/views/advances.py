from contextlib import suppress
from urllib.parse import urlencode

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _

from leagues.access import Actor, Need, require
from leagues.errors import Refused
from leagues.forms.base import refusals_on
from leagues.views.gates import league_view
from ledger.dice import NotRolled, Source
from referees.forms.corps import AdvanceDiceForm
from referees.models import Referee
from referees.rules.advances import racial_options
from referees.services.advances import advance_dice, may_advance, next_offer, roll_advance, take_advance
from referees.terms import grouped, no_racial_words


@league_view(Need.PLAY)
def advance(request: HttpRequest, actor: Actor, pk: int) -> HttpResponse:
    referee = get_object_or_404(actor.league.referees, pk=pk)
    require(may_advance(actor, referee))
    here = [actor.league.slug, pk]
    # Typed dice travel in the address until the choice is made, so that a slip can be put right.
    form = AdvanceDiceForm(referee, request.POST if request.method == "POST" else request.GET or None)
    choice_error = ""
    if request.method == "POST" and form.is_valid():
        nth = form.cleaned_data["nth"]
        if "take" not in request.POST:
            with refusals_on(form):
                roll_advance(actor, referee, nth, form.typed)
                return redirect(reverse("advance", args=here, query={"nth": nth, **form.typed}))
        elif not request.POST.get("choice"):
            choice_error = _("Pick one.")
        else:
            try:
                take_advance(actor, referee, nth, form.typed, request.POST["choice"])
            except Refused as refusal:
                messages.error(request, str(refusal))
            else:
                messages.success(request, _("Advance %(nth)s is taken.") % {"nth": nth})
            referee.refresh_from_db()
            return redirect("advance" if referee.advances_due else "career", *here)
    if not referee.advances_due:
        return redirect(referee)
    if form.is_bound and form.data.get("nth") != str(referee.advances + 1):
        return redirect("advance", *here)
    return _page(request, referee, form, choice_error)


def _page(request: HttpRequest, referee: Referee, form: AdvanceDiceForm, choice_error: str) -> HttpResponse:
    nth = referee.advances + 1
    typed = form.typed if form.is_valid() else {}
    dice = advance_dice(referee, typed, may_roll=False)
    context = {
        "referee": referee,
        "nth": nth,
        "form": form,
        "no_racial": no_racial_words(referee.race, referee.skill_keys, nth),
        "tab": "corps",
    }
    offer = None
    with suppress(NotRolled):
        offer = next_offer(referee, dice)
    if offer is None or ("correct" in request.GET and dice.throws[0].source is Source.TYPED):
        racial = referee.catalogue.skills_of(racial_options(referee.race, referee.skill_keys, nth))
        return render(request, "referees/advance_dice.html", context | {"racial": racial})
    context |= {
        "offer": offer,
        "throws": dice.throws[:2],
        "total": dice.throws[0].value + dice.throws[1].value,
        "double": dice.throws[0].value == dice.throws[1].value,
        "correct_url": f"{request.path}?{urlencode({'nth': nth, 'correct': 1, **typed})}",
        "racial_throws": dice.throws[2:],
        "racial_skill": referee.catalogue.skills.get(offer.racial_skill or ""),
        "groups": grouped(referee.catalogue.skills_of(offer.skills)),
        "typed": typed,
        "choice_error": choice_error,
    }
    return render(request, "referees/advance_choice.html", context)
