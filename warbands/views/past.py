from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404

from leagues.access import Actor, Need
from leagues.journal.kinds import ROSTER_RENAMED
from leagues.journal.past import Past
from leagues.models.content import version_at
from leagues.views.gates import league_view
from leagues.views.past import past_page
from warbands.decisions.situation import WarbandSituation
from warbands.entries.books import Books
from warbands.entries.kinds import WARBAND, WARRIOR
from warbands.models import Warband
from warbands.views.rosters import former_cards, holdings


@league_view(Need.AUDIT)
def past_warband(request: HttpRequest, actor: Actor, pk: int) -> HttpResponse:
    warband = get_object_or_404(Warband.objects.select_related("coach", "league"), league=actor.league, pk=pk)

    def rewind(past: Past) -> dict[str, object] | None:
        if not past.rewind_competitor(warband):
            return None
        warriors = list(warband.warriors.all())
        histories = past.rewind(warriors)
        for warrior in warriors:
            past.restore(warrior, ROSTER_RENAMED, WARRIOR)
        joined = (warrior for warrior in warriors if histories[warrior.pk])
        then = WarbandSituation(Books(warband, joined, version_at(actor.league, past.end)))
        return {"warband": warband, "band": then.band, "former": former_cards(then.band), **holdings(then)}

    return past_page(request, actor, "warbands/past.html", warband, {"subject": f"{WARBAND}:{pk}"}, rewind)
