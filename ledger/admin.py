from typing import Any

from django.contrib import admin
from django.http import HttpRequest

from ledger.models import Entry, Roll


class ReadOnlyAdmin(admin.ModelAdmin[Any]):
    """League data can be looked at here, never written: every write goes through a service and the ledger."""

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def has_change_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False

    def has_delete_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False


admin.site.register(Entry, ReadOnlyAdmin, list_display=["id", "league", "kind", "amount", "cause", "posted_at"])
admin.site.register(Roll, ReadOnlyAdmin)
