from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render

from duels.display.profile import FighterProfile
from duels.forms.fighters import FORMS
from duels.models import Fighter, on_clock
from duels.services import fighters as services
from leagues.access import Actor, Need, require
from leagues.display.trail import trail_of
from leagues.forms.base import posted, refusals_on
from leagues.forms.league import CoachField
from leagues.forms.stale import guard
from leagues.page_cache import cached_page
from leagues.views.editing import locked_on_post
from leagues.views.gates import league_view
from leagues.views.seasons import with_notes

TAB = {"tab": "fighters"}


def _load(actor: Actor, pk: int) -> Fighter:
    return get_object_or_404(Fighter.objects.select_related("coach", "league"), league=actor.league, pk=pk)


@league_view(Need.READ)
@cached_page
def fighter_list(request: HttpRequest, actor: Actor) -> HttpResponse:
    now = on_clock(actor.league)
    fighters = Fighter.objects.filter(league=actor.league).select_related("coach")
    profiles = [FighterProfile(fighter, now) for fighter in fighters]
    profiles.sort(key=lambda profile: profile.contender.condition.dead)
    return render(request, "duels/fighters.html", {"profiles": profiles, **TAB})


@league_view(Need.READ)
@cached_page
def fighter_page(request: HttpRequest, actor: Actor, pk: int) -> HttpResponse:
    profile = FighterProfile(_load(actor, pk), on_clock(actor.league))
    context = {
        "fighter": profile.fighter,
        "profile": profile,
        "may_manage": actor.manages(profile.fighter),
        "fixtures": with_notes(request, actor, actor.league.fixtures.filter(sides__competitor=pk).with_details()),
        "trail": trail_of(request, actor.league, profile.fighter),
    }
    return render(request, "duels/fighter.html", context | TAB)


@league_view(Need.PLAY)
def new_fighter(request: HttpRequest, actor: Actor) -> HttpResponse:
    """Rolling fills in the characteristics, and keeps the rest as it was typed."""
    data = posted(request)
    form_class = FORMS[actor.league.duel_rules.system]
    is_rolling = data is not None and "roll" in data and actor.league.server_dice
    if is_rolling:
        services.roll(actor)
    form = form_class(None if is_rolling else data)
    rolled = services.rolled(actor)
    if data and is_rolling:
        form.initial.update({key: data.getlist(key) if key == "arts" else data[key] for key in data})
    form.initial.update(rolled[0] if rolled else {})
    if actor.commissions:
        form.fields["coach"] = CoachField(actor.league, actor.member)
    form.ask_reason(actor)
    if form.is_valid():
        with refusals_on(form):
            coach = form.cleaned_data.get("coach") or actor.member
            require(coach is not None)
            return redirect(services.enter(actor, form.cleaned_data["name"], form.sheet, coach, form.given_reason))  # type: ignore[arg-type]
    context = {"form": form, "throws": rolled and rolled[1], "may_roll": actor.league.server_dice and not rolled}
    return render(request, "duels/sheet.html", context | TAB)


@league_view(Need.PLAY)
@locked_on_post
def edit_fighter(request: HttpRequest, actor: Actor, pk: int) -> HttpResponse:
    require(actor.manages(fighter := _load(actor, pk)))
    career = fighter.career
    form = FORMS[career.sheet.system](posted(request), fighter.name, career.sheet)
    is_fixed = bool(career.bouts) and not actor.commissions
    for name, field in form.fields.items():
        field.disabled = is_fixed and name not in ("name", *services.ARMS)
    form.ask_reason(actor, has_fought=bool(career.bouts))
    if guard(form).is_valid():
        with refusals_on(form):
            services.change(actor, fighter, form.cleaned_data["name"], form.sheet, form.given_reason)
            return redirect(fighter)
    return render(request, "duels/sheet.html", {"form": form, "fighter": fighter, "is_fixed": is_fixed, **TAB})
