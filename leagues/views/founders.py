"""The admins' page of those who may found leagues, and the link that brings in a new one."""

from django.conf import settings
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from accounts.forms import WhoseAccountForm
from accounts.gates import account, ask_to_sign_in, public, site_admin
from accounts.models import User
from leagues.errors import Refused
from leagues.forms.base import posted
from leagues.models import FounderInvitation
from leagues.services import founders as services
from leagues.views.signup import INVITATION_KEY


@site_admin
@never_cache
def founders(request: HttpRequest) -> HttpResponse:
    form = WhoseAccountForm(posted(request))
    if form.is_valid():
        user = form.cleaned_data["username"]
        services.allow(account(request), user)
        messages.success(request, _("%(name)s may now create leagues.") % {"name": user})
        return redirect("founders")
    context = {
        "form": form,
        "founders": User.objects.filter(is_founder=True, is_superuser=False).order_by("username"),
        "invitations": FounderInvitation.objects.select_related("author"),
        "open_founding": settings.OPEN_FOUNDING,
    }
    return render(request, "leagues/founders.html", context)


@site_admin
@require_POST
def withdraw(request: HttpRequest, pk: int) -> HttpResponse:
    if user := User.objects.filter(pk=pk, is_founder=True).first():
        services.withdraw(account(request), user)
        words = _("%(name)s is no longer a founder. Every earlier link for a founder has stopped working.")
        messages.success(request, words % {"name": user})
    return redirect("founders")


@site_admin
@require_POST
def invite(request: HttpRequest) -> HttpResponse:
    try:
        services.invite(account(request))
    except Refused as refusal:
        messages.error(request, str(refusal))
    return redirect("founders")


@site_admin
@require_POST
def revoke(request: HttpRequest, pk: int) -> HttpResponse:
    if invitation := FounderInvitation.objects.filter(pk=pk).first():
        services.revoke(account(request), invitation)
    return redirect("founders")


@public
@never_cache
def join(request: HttpRequest, token: str) -> HttpResponse:
    invitation = FounderInvitation.objects.filter(token=token).first()
    if invitation and not request.user.is_authenticated:
        request.session[INVITATION_KEY] = token
    if invitation and request.method == "POST":
        if not request.user.is_authenticated:
            return ask_to_sign_in(request)
        try:
            services.accept(account(request), invitation)
            return redirect("new_league")
        except Refused:
            invitation = None  # Someone else has just used it, as the page then says.
    return render(
        request, "leagues/join_as_founder.html", {"invitation": invitation}, status=200 if invitation else 404
    )
