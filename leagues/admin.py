from typing import Any

from django.contrib import admin
from django.http import HttpRequest

from accounts.admin import AccountAdmin
from accounts.models import User
from leagues.models import Fixture, League, Member, Revision, Settlement
from leagues.services.writing import writing
from ledger.admin import ReadOnlyAdmin

admin.site.register([League, Member, Fixture, Revision, Settlement], ReadOnlyAdmin)
admin.site.unregister(User)


@admin.register(User)
class NamedAccountAdmin(AccountAdmin):
    def save_model(self, request: HttpRequest, obj: User, form: Any, change: bool) -> None:
        """Any league's pages may show its name."""
        with writing(*League.objects.all()):
            super().save_model(request, obj, form, change)
