from functools import partial

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache

from leagues.access import Actor, Need
from leagues.fields import DayField, RowField
from leagues.forms.actions import Action, Actions
from leagues.reports.sheets import Ways
from leagues.views.gates import league_view
from referees.assignments.clashes import clashes
from referees.models import Absence, Interest
from referees.services import availability as services
from referees.views.player import load_own_referee


@league_view(Need.MEMBER)
@never_cache
def availability(request: HttpRequest, actor: Actor, pk: int) -> HttpResponse:
    league = actor.league
    actions = Actions(request, Ways.of(actor.league))
    referee = load_own_referee(request, actor, pk)
    interests = list(referee.interests.select_related("competitor"))
    first, last = DayField(label=_("First day")), DayField(label=_("Last day (optional)"), required=False)
    teams = league.competitors.exclude(pk__in=[interest.competitor_id for interest in interests])
    team = RowField(teams, _("Choose…"), label=_("Team"))

    def removal(row: Absence | Interest) -> tuple[Absence | Interest, Action]:
        if isinstance(row, Absence):
            withdraw = partial(services.remove_absence, actor, row)
        else:
            withdraw = partial(services.withdraw_interest, actor, row)
        return row, actions.add(f"remove-{row._meta.model_name}-{row.pk}", "main", withdraw)

    context = {
        "referee": referee,
        "absences": list(map(removal, referee.absences.all())),
        "interests": list(map(removal, interests)),
        "away": actions.add("away", "main", partial(services.declare_absence, actor, referee), first=first, last=last),
        "declare": actions.add("declare", "main", partial(services.declare_interest, actor, referee), team=team),
        "clashes": [clash for clash in clashes(league) if clash.referee == pk],
        "may_answer": actor.acts_for(referee.player_id),
        "tab": "corps",
    }
    return actions.answer() or render(request, "referees/availability.html", context)
