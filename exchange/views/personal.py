from allauth.core import ratelimit
from django.contrib import messages
from django.contrib.auth import logout
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache

from accounts.gates import account, signed_in
from exchange import personal
from exchange.forms import ErasureForm
from leagues.errors import Refused
from leagues.forms.base import posted, refusals_on


@signed_in
@never_cache
def export(request: HttpRequest) -> HttpResponse:
    headers = {"Content-Disposition": 'attachment; filename="whistlebook-account.json"'}
    return HttpResponse(personal.export(account(request)), content_type="application/json", headers=headers)


@signed_in
def erase(request: HttpRequest) -> HttpResponse:
    user = account(request)
    form = ErasureForm(posted(request))
    if form.is_valid():
        with refusals_on(form):
            if not ratelimit.consume(request, action="change_password"):
                raise Refused(_("Too many attempts. Wait a minute, then try again."), "password")
            if not user.check_password(form.cleaned_data["password"]):
                raise Refused(_("This is not your password."), "password")
            personal.erase(user)
            logout(request)
            messages.success(request, _("Your account has been erased."))
            return redirect("home")
    return render(request, "exchange/erase.html", {"form": form, "obstacles": personal.obstacles(user)})
