"""Adding a fixture, and changing one that has not been played."""

from functools import partial
from typing import Any

from django import forms
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache

from leagues.access import Actor, Need, require
from leagues.fields import ReasonField, RowField
from leagues.forms.actions import Action, Actions
from leagues.forms.base import posted, refusals_on
from leagues.forms.fixture import FixtureForm
from leagues.forms.stale import guard
from leagues.models import Competitor, Fixture, Round, Stage
from leagues.plugins import settlement_of
from leagues.reports.sheets import Ways
from leagues.services import fixtures
from leagues.services.forfeits import forfeit
from leagues.views.editing import locked_on_post
from leagues.views.gates import league_view, load_fixture
from leagues.views.seasons import load_round, round_url


def _warn_of_doubles(request: HttpRequest, actor: Actor, pk: int) -> None:
    fixture = load_fixture(actor, pk)
    for entrant in fixtures.displaced_byes(fixture):
        messages.warning(request, _("This match takes the place of the bye of %(team)s.") % {"team": entrant})
    for team in fixtures.doubled(fixture):
        messages.warning(request, _("%(team)s now has more than one match in this round.") % {"team": team})


@league_view(Need.PLAY)
def new_fixture(request: HttpRequest, actor: Actor, pk: int) -> HttpResponse:
    round_ = load_round(actor, pk)
    form = FixtureForm(actor, round_, posted(request))
    if form.is_valid():
        with refusals_on(form):
            data = form.cleaned_data
            fixture = fixtures.arrange(actor, data["round"], form.sides, data["stage"], data["when"])
            _warn_of_doubles(request, actor, fixture.pk)
            return redirect("match", actor.league.slug, fixture.pk)
    return render(request, "leagues/new_fixture.html", {"season": round_.season, "form": form, "tab": "fixtures"})


def _forfeit(actions: Actions, actor: Actor, fixture: Fixture) -> Action:
    sides, rules = range(len(fixture.competitors)), settlement_of(actor.league).forfeits
    choices = [(str(side), fixture.competitors[side].name) for side in sides]
    fields: dict[str, Any] = {
        "absent": forms.TypedChoiceField(
            label=_("Who did not come?"),
            choices=[*choices, ("all", _("Neither team came"))],
            coerce=lambda choice: sides if choice == "all" else [int(choice)],
            widget=forms.RadioSelect,
        ),
        "reason": ReasonField(label=_("Reason")),
    }
    if fixture.stage != Stage.FRIENDLY and rules and (reward := rules.reward(actor.league)):
        fields["rewarded"] = forms.BooleanField(label=reward, initial=True, required=False)
    action = actions.add("forfeit", "", partial(forfeit, actor, fixture), **fields)
    return action.saying(_("The forfeit is recorded."), fixture.get_absolute_url())


def _move(actions: Actions, actor: Actor, fixture: Fixture) -> Action:
    def run(round: Round, home: Competitor) -> None:
        fixtures.move(actor, fixture, round, home)
        _warn_of_doubles(actions.request, actor, fixture.pk)

    rounds = RowField(fixture.round.season.rounds.all(), label=_("Round"), initial=fixture.round_id)
    label = _("Home team") if actor.league.game.has_score else _("Named first")
    home = RowField(fixture.competitors, label=label, initial=fixture.competitors[0].pk)
    return guard(actions.add("move", "", run, round=rounds, home=home)).saying(_("Saved"), fixture.get_absolute_url())


@league_view(Need.PLAY)
@never_cache
@locked_on_post
def manage(request: HttpRequest, actor: Actor, pk: int) -> HttpResponse:
    fixture, actions = load_fixture(actor, pk), Actions(request, Ways.of(actor.league))
    require(fixtures.may_remove(actor, fixture))
    report, is_free = fixture.report, fixture.stage != Stage.KNOCK_OUT
    if report.filed:
        messages.warning(request, _("This match has a result. Void it first to change the fixture."))
        return redirect(fixture)
    context: dict[str, Any] = {"fixture": fixture, "tab": "fixtures"}
    if report.is_editable and is_free:
        remove = actions.add("remove", "", partial(fixtures.remove, actor, fixture))
        context["why_not_removed"] = fixtures.why_not_removed(actor, fixture)
        context["remove"] = remove.saying(_("The fixture is called off."), round_url(actor.league.slug, fixture.round))
    if actor.commissions and report.is_editable:
        context["forfeit"] = len(fixture.competitors) == 2 and _forfeit(actions, actor, fixture)
        context["move"] = is_free and _move(actions, actor, fixture)
    elif actor.commissions and is_free:
        restore = actions.add("restore", "", partial(fixtures.restore, actor, fixture))
        context["restore"] = restore.saying(_("The fixture is back."), fixture.get_absolute_url())
    return actions.answer() or render(request, "leagues/manage_fixture.html", context)
