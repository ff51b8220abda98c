"""One team's season: the entries behind its points, and what a commissioner can do about it."""

from functools import partial
from typing import Any

from django import forms
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache

from leagues import officials
from leagues.access import Actor, Need
from leagues.display.trail import trail_of
from leagues.fields import PointsField, ReasonField, RowField
from leagues.forms.actions import Actions
from leagues.forms.stale import guard
from leagues.models import Entrant, Format, Role
from leagues.reports.sheets import Ways
from leagues.services import entrants
from leagues.services.scoring import adjust_points
from leagues.views.editing import locked_on_post
from leagues.views.gates import league_view


def _actions(actions: Actions, actor: Actor, entrant: Entrant) -> dict[str, Any]:
    competitor = entrant.competitor
    coach = RowField(actor.league.members.exclude(role=Role.AUDITOR), label=_("Coach"), initial=competitor.coach_id)
    coach.help_text = officials.hand_over_warnings(actor.league, competitor)
    hand_over = guard(actions.add("coach", "", partial(entrants.change_coach, actor, competitor), coach=coach))
    found = {"hand_over": hand_over.saying(_("Saved"))}
    if entrant.season.closed_at:
        return found
    if entrant.season.has_table:
        points = PointsField(label=_("Points"), help_text=_("A negative number is a penalty."))
        run = partial(adjust_points, actor, entrant)
        adjust = actions.add("adjust", "", run, once=True, points=points, reason=ReasonField(label=_("Reason")))
        found["adjust"] = adjust.saying(_("Adjustment recorded."))
    if not entrant.withdrawn:
        forfeits = forms.TypedChoiceField(
            label=_("Its fixtures still to play"),
            choices=[("yes", _("are forfeited")), ("no", _("are cancelled"))],
            coerce="yes".__eq__,
            initial="yes",
            widget=forms.RadioSelect,
        )
        fields: dict[str, Any] = (
            {} if entrant.season.format in (Format.SWISS, Format.KNOCK_OUT) else {"forfeits": forfeits}
        )
        run = partial(entrants.drop_out, actor, entrant, forfeits=True)
        reason = ReasonField(label=_("Reason"), help_text=_("Each match that is forfeited shows it to every reader."))
        drop_out = actions.add("drop-out", "", run, **fields, reason=reason)
        found["drop_out"] = drop_out.saying(_("The team has dropped out."))
    else:
        come_back = actions.add("come-back", "", partial(entrants.come_back, actor, entrant))
        found["come_back"] = come_back.saying(_("The team is back in the season."))
    return found


@league_view(Need.READ, to_post=Need.COMMISSION)
@never_cache
@locked_on_post
def entrant_page(request: HttpRequest, actor: Actor, pk: int) -> HttpResponse:
    league, actions = actor.league, Actions(request, Ways.of(actor.league))
    entered = Entrant.objects.select_related("season", "division", "competitor__coach", "former_coach")
    entrant = get_object_or_404(entered, season__league=league, pk=pk)
    fixtures = league.fixtures.filter(round__season=entrant.season, sides__competitor=entrant.competitor)
    context = {
        "entrant": entrant,
        "season": entrant.season,
        "fixtures": fixtures.with_details(),
        "trail": trail_of(request, league, entrant),
        "tab": "table",
    }
    context |= _actions(actions, actor, entrant) if actor.commissions else {}
    return actions.answer() or render(request, "leagues/entrant.html", context)
