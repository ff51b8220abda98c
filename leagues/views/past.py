"""What the pages about a past day share, and the table's. A subject of type "team" has the route "past_team"."""

from collections.abc import Callable, Mapping
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse

from leagues.access import Actor, Need
from leagues.forms.entries import HAPPENED, POSTED
from leagues.forms.past import DayForm
from leagues.journal.past import Past
from leagues.seasons.past import PastTable
from leagues.views.gates import league_view
from leagues.views.seasons import load_season, table_context


def past_page(
    request: HttpRequest,
    actor: Actor,
    template: str,
    subject: Any,
    about: Mapping[str, object],
    rewind: Callable[[Past], Mapping[str, object] | None],
) -> HttpResponse:
    """`rewind` gives the page's context, or None if the subject was not there yet. `about` filters the Audit page."""
    league = actor.league
    form = DayForm(league, request.GET if "on" in request.GET else {"on": league.today()})
    context: dict[str, object] = {"form": form, "subject": subject, "name_today": str(subject), "tab": "audit"}
    if form.is_valid():
        past = form.past
        past.restore_rules()
        shown = rewind(past)
        until = {**about, "until": past.day.isoformat(), "time": POSTED if past.as_known else HAPPENED}
        history_url = reverse("audit", args=[league.slug], query=until, fragment="entries")
        context |= {"past": past, "existed": shown is not None, "history_url": history_url, **(shown or {})}
    return render(request, template, context)


@league_view(Need.AUDIT)
def past_season(request: HttpRequest, actor: Actor, pk: int) -> HttpResponse:
    season = load_season(actor, pk)

    def rewind(past: Past) -> dict[str, Any] | None:
        table = PastTable(past, season)
        groups = table.groups if season.has_table else []
        return (
            {"season": season, "groups": groups, "trees": table.trees, **table_context(table)}
            if table.entrants
            else None
        )

    return past_page(request, actor, "leagues/past_season.html", season, {"season": pk}, rewind)
