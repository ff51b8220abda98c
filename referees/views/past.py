from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404

from leagues.access import Actor, Need
from leagues.journal.past import Past
from leagues.views.gates import league_view
from leagues.views.past import past_page
from referees.display.career import LATEST_MATCHES, deeds_of, diary, matches, xp_chart
from referees.entries import kinds
from referees.rules.advances import THRESHOLDS


@league_view(Need.AUDIT, when_off=Need.AUDIT)
def past_referee(request: HttpRequest, actor: Actor, pk: int) -> HttpResponse:
    league = actor.league
    referee = get_object_or_404(league.referees, pk=pk)

    def rewind(past: Past) -> dict[str, object] | None:
        deeds = deeds_of(pk)
        for deed in (deed for deed in deeds if deed.posted_at >= past.end):
            if deed.kind == kinds.RENAMED:
                referee.name = kinds.RENAMED.read(deed).old
            elif deed.kind == kinds.RACE_CORRECTED and past.as_known:
                referee.race_key = kinds.RACE_CORRECTED.read(deed).old
        standing = {entry.pk for entry in past.rewind([referee])[pk]}
        if not standing:
            return None
        deeds = [deed for deed in deeds if deed.id in standing]
        outings, _coming = diary(league, referee, deeds, None if "all" in request.GET else LATEST_MATCHES)
        for outing in outings:
            past.restore_names(outing.fixture)
        chart = xp_chart(deeds, THRESHOLDS[league.corps_rules.thresholds])
        return {"referee": referee, "chart": chart, "outings": outings, "match_count": len(matches(deeds))}

    return past_page(request, actor, "referees/past.html", referee, {"subject": f"referee:{pk}"}, rewind)
