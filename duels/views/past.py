from datetime import timedelta

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404
from django.utils import timezone

from duels.display.profile import FighterProfile
from duels.models import Fighter, on_clock
from leagues.access import Actor, Need
from leagues.journal.past import Past
from leagues.views.gates import league_view
from leagues.views.past import past_page


@league_view(Need.AUDIT)
def past_fighter(request: HttpRequest, actor: Actor, pk: int) -> HttpResponse:
    fighter = get_object_or_404(Fighter.objects.select_related("coach", "league"), league=actor.league, pk=pk)

    def rewind(past: Past) -> dict[str, object] | None:
        if not past.rewind_competitor(fighter):
            return None
        moment = on_clock(actor.league, min(past.end - timedelta(minutes=1), timezone.now()))
        return {"fighter": fighter, "profile": FighterProfile(fighter, moment)}

    return past_page(request, actor, "duels/past.html", fighter, {"subject": f"fighter:{pk}"}, rewind)
