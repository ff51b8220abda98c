"""A league's members and invitations."""

from django.contrib import messages
from django.core.exceptions import BadRequest
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from accounts.gates import account, ask_to_sign_in, public
from leagues import officials
from leagues.access import Actor, Need
from leagues.errors import Refused
from leagues.forms.base import posted, refusals_on
from leagues.forms.league import CoachForm, RoleForm
from leagues.forms.stale import STALE, guard
from leagues.models import Invitation, Member, Role
from leagues.services import invitations
from leagues.services import people as services
from leagues.views.editing import form_alone, locked_on_post
from leagues.views.gates import league_view
from leagues.views.signup import INVITATION_KEY


@league_view(Need.AUDIT, to_post=Need.COMMISSION)
def people(request: HttpRequest, actor: Actor) -> HttpResponse:
    form = CoachForm(posted(request))
    if form.is_valid():
        with refusals_on(form):
            services.add_coach(actor, form.cleaned_data["name"])
            return _back(actor)
    context = {
        "form": form,
        "members": actor.league.members.select_related("user").prefetch_related("competitors"),
        "have_coached": set(services.who_have_coached(actor.league).values_list("pk", flat=True)),
        "invitations": invitations.shown_to(actor),
        "played": officials.played_by(actor.league).items(),
        "roles": Role.choices,
        "tab": "people",
    }
    return render(request, "leagues/people.html", context)


def _back(actor: Actor) -> HttpResponse:
    still_in = Actor.of(actor.user, actor.league).audits
    return redirect("people", actor.league.slug) if still_in else redirect("home")


def _say_links_are_revoked(request: HttpRequest) -> None:
    words = _("Every earlier invitation link has stopped working. Anyone who has yet to join needs a new one.")
    messages.warning(request, words)


def _role(request: HttpRequest) -> Role:
    form = RoleForm(request.POST)
    if not form.is_valid():
        raise BadRequest
    return Role(form.cleaned_data["role"])


@league_view(Need.COMMISSION)
@require_POST
def invite(request: HttpRequest, actor: Actor) -> HttpResponse:
    services.invite(actor, _role(request))
    return _back(actor)


@league_view(Need.COMMISSION)
@require_POST
def hand_over(request: HttpRequest, actor: Actor, pk: int) -> HttpResponse:
    services.invite(actor, Role.COACH, get_object_or_404(actor.league.members, pk=pk))
    return _back(actor)


@league_view(Need.COMMISSION)
@require_POST
def revoke(request: HttpRequest, actor: Actor, pk: int) -> HttpResponse:
    if invitation := actor.league.invitations.filter(pk=pk).first():
        services.revoke(actor, invitation)
    return _back(actor)


@league_view(Need.COMMISSION)
@require_POST
@locked_on_post
def change_role(request: HttpRequest, actor: Actor, pk: int) -> HttpResponse:
    member = get_object_or_404(actor.league.members, pk=pk)
    form = guard(RoleForm(request.POST, initial={"role": member.role}))
    if not form.is_valid():
        return form_alone(request, form, member)
    links_revoked = services.change_role(actor, member, form.cleaned_data["role"])
    messages.success(request, _("%(name)s: %(role)s.") % {"name": member, "role": member.get_role_display()})
    if links_revoked:
        _say_links_are_revoked(request)
    return _back(actor)


@league_view(Need.COMMISSION)
@require_POST
@locked_on_post
def rename(request: HttpRequest, actor: Actor, pk: int) -> HttpResponse:
    member = get_object_or_404(actor.league.members, pk=pk)
    form = guard(CoachForm(request.POST, initial={"name": member.name}))
    if form.has_error("name", STALE):
        return form_alone(request, form, member)
    if not form.is_valid():
        raise Refused(_("%(name)s was not renamed: %(reason)s") % {"name": member, "reason": form.errors["name"][0]})
    services.rename(actor, member, form.cleaned_data["name"])
    messages.success(request, _("Saved"))
    return _back(actor)


@league_view(Need.COMMISSION)
@require_POST
def remove(request: HttpRequest, actor: Actor, pk: int) -> HttpResponse:
    if member := actor.league.members.filter(pk=pk).first():
        links_revoked = services.remove(actor, member)
        messages.success(request, _("%(name)s has been removed from the league.") % {"name": member})
        if links_revoked:
            _say_links_are_revoked(request)
    return _back(actor)


def _role_stays(member: Member) -> str:
    words = _("You are already in this league, and your role stays “%(role)s”. A commissioner can change it.")
    return words % {"role": member.get_role_display()}


@public
@never_cache
def join(request: HttpRequest, token: str) -> HttpResponse:
    invitation = Invitation.objects.select_related("league", "member").filter(token=token).first()
    if invitation is None:
        return render(request, "leagues/join_gone.html", status=404)
    if not request.user.is_authenticated:
        request.session[INVITATION_KEY] = token
    if request.method == "POST":
        if not request.user.is_authenticated:
            return ask_to_sign_in(request)
        try:
            member = services.join(account(request), invitation)
            if member.role != invitation.role:
                messages.warning(request, _role_stays(member))
            if member.role == Role.COACH and (place := services.namesake(member)):
                words = _(
                    "This league already has a coach named %(name)s. If that is you, ask a commissioner for that "
                    "coach’s own link."
                )
                messages.warning(request, words % {"name": place})
            return redirect(invitation.league)
        except Refused as refusal:
            messages.error(request, str(refusal))
    members = invitation.league.members
    present = members.filter(user=request.user.pk).first() if request.user.is_authenticated else None
    stays = _role_stays(present) if present and not services.changes_anything(invitation, present) else ""
    if present and invitation.member:
        stays = services.why_not_for(present, invitation.member)
    return render(request, "leagues/join.html", {"invitation": invitation, "stays": stays})
