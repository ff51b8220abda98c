from typing import Any

from django.contrib.auth import login
from django.contrib.auth.views import PasswordResetConfirmView
from django.contrib.messages.views import SuccessMessageMixin
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.crypto import constant_time_compare
from django.utils.translation import gettext_lazy as _

from accounts.forms import FirstAdminForm, WhoseAccountForm
from accounts.gates import account, public, signed_in, site_admin
from accounts.setup import ResetTokens, first_admin_path, reset_path


@public
def first_admin(request: HttpRequest, token: str) -> HttpResponse:
    if not constant_time_compare(request.path, first_admin_path() or ""):
        raise Http404
    form = FirstAdminForm(request.POST if request.method == "POST" else None)
    if form.is_valid():
        form.instance.is_staff = form.instance.is_superuser = True
        login(request, form.save())
        return redirect("home")
    return render(request, "account/first_admin.html", {"form": form})


@signed_in
def profile(request: HttpRequest) -> HttpResponse:
    return render(request, "account/profile.html")


@site_admin
def issue_reset_link(request: HttpRequest) -> HttpResponse:
    form = WhoseAccountForm(request.POST if request.method == "POST" else None)
    path = reset_path(form.cleaned_data["username"], account(request)) if form.is_valid() else None
    return render(request, "account/reset_link.html", {"form": form, "path": path})


class ResetPassword(SuccessMessageMixin[Any], PasswordResetConfirmView):
    template_name = "account/reset.html"
    token_generator = ResetTokens()
    post_reset_login = True
    success_url = "/"
    success_message = _("Your new password is saved. Your API tokens and private calendar addresses no longer work.")


reset_password = public(ResetPassword.as_view())
