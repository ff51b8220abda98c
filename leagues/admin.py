from typing import Any

from django.apps import apps
from django.contrib import admin
from django.http import HttpRequest
from django.utils.translation import gettext_lazy as _

from accounts.admin import AccountAdmin
from accounts.models import User
from leagues.models import Fixture, League, Member, Revision, Settlement
from leagues.services.writing import writing
from ledger.admin import show_raw

show_raw(
    _("Leagues"),
    {
        League: _("Leagues"),
        Member: _("People"),
        Fixture: _("Fixtures"),
        Revision: _("Revisions"),
        Settlement: _("Settlements"),
    },
)
apps.get_app_config("accounts").verbose_name = _("Accounts")
admin.site.unregister(User)


@admin.register(User)
class NamedAccountAdmin(AccountAdmin):
    def save_model(self, request: HttpRequest, obj: User, form: Any, change: bool) -> None:
        """Any league's pages may show its name."""
        with writing(*League.objects.all()):
            super().save_model(request, obj, form, change)
