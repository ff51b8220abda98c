"""An account's tokens for the API."""

from django import forms
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy
from django.views.decorators.cache import never_cache

from accounts.gates import account, signed_in
from accounts.tokens import MOST_TOKENS, issue
from leagues.errors import Refused, within_limit
from leagues.fields import NameField
from leagues.forms.base import posted, refusals_on
from leagues.services.writing import is_taken


class TokenForm(forms.Form):
    name = NameField(label=gettext_lazy("What is it for?"))


@signed_in
@never_cache
def tokens(request: HttpRequest) -> HttpResponse:
    user, form, secret = account(request), TokenForm(posted(request)), ""
    if "revoke" in request.POST:
        for token in (token for token in user.tokens.all() if str(token.pk) == request.POST["revoke"]):
            token.delete()
            messages.success(request, _("The token “%(name)s” no longer works.") % {"name": token.name})
        return redirect("tokens")
    if form.is_valid():
        with refusals_on(form):
            names = user.tokens.values_list("name", flat=True)
            within_limit(len(names), MOST_TOKENS, _("tokens for one account"))
            if is_taken(form.cleaned_data["name"], names):  # As when the page is reloaded.
                raise Refused(_("You already have a token of this name."), "name")
            secret, form = issue(user, form.cleaned_data["name"]), TokenForm()
    return render(request, "account/tokens.html", {"form": form, "secret": secret, "tokens": user.tokens.all()})
