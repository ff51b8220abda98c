from collections.abc import Callable
from fractions import Fraction

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from leagues.access import Actor, Need
from leagues.forms.base import posted, refusals_on
from leagues.page_cache import cached_page
from leagues.views.gates import league_view
from leagues.views.seasons import current_round
from referees.forms.corps import RefereeForm
from referees.models import Referee
from referees.services.corps import appoint

COLUMNS: dict[str, tuple[object, Callable[[Referee], Fraction | int]]] = {
    "xp": (gettext_lazy("XP"), lambda referee: referee.xp),
    "advances": (gettext_lazy("Advances"), lambda referee: referee.advances),
    "matches": (gettext_lazy("Matches"), lambda referee: referee.matches),
    "send_offs": (gettext_lazy("Sendings-off"), lambda referee: referee.send_offs),
    "commendations": (gettext_lazy("Commendations"), lambda referee: referee.commendations),
    "casualties": (gettext_lazy("Casualties"), lambda referee: referee.casualties),
    "near": (gettext_lazy("Near the ball"), lambda referee: referee.record.share_near or 0),
}


@league_view(Need.READ, to_post=Need.COMMISSION)
@cached_page
def corps(request: HttpRequest, actor: Actor) -> HttpResponse:
    form = RefereeForm(actor.league, posted(request))
    if form.is_valid():
        with refusals_on(form):
            referee = appoint(actor, **form.cleaned_data)
            messages.success(request, _("%(name)s has joined the corps.") % {"name": referee})
            return redirect("corps", actor.league.slug)
    order = request.GET.get("sort", "")
    order = order if order in COLUMNS else "xp"
    season = actor.league.seasons.first() if actor.audits else None
    context = {
        "round": season and current_round(season),
        "referees": sorted(actor.league.referees.all(), key=COLUMNS[order][1], reverse=True),
        "columns": [(key, label) for key, (label, _figure) in COLUMNS.items()],
        "order": order,
        "form": form,
        "tab": "corps",
    }
    return render(request, "referees/corps.html", context)
