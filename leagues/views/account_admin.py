"""The Django admin's account form, guarded as the site's own forms are."""

from typing import Any

from django.contrib import admin
from django.contrib.auth.forms import UserChangeForm
from django.http import HttpRequest, HttpResponse

from accounts.models import User
from leagues.forms.stale import guard
from leagues.models import League
from leagues.views.editing import rows_locked_on_post


class AccountForm(UserChangeForm[User]):
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        guard(self)


class GuardedAccountAdmin(admin.ModelAdmin[Any]):
    form = AccountForm

    def change_view(self, request: HttpRequest, object_id: str, *args: Any, **kwargs: Any) -> HttpResponse:
        """Saving takes the leagues' locks, and they come before an account's."""
        account = self.get_object(request, object_id)
        row = User.objects.filter(pk=account.pk) if account else User.objects.none()
        with rows_locked_on_post(request, League.objects.all(), row):
            return super().change_view(request, object_id, *args, **kwargs)
