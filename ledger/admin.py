from collections.abc import Mapping
from typing import TYPE_CHECKING, Any

from django.contrib import admin
from django.db.models import Model
from django.http import HttpRequest, HttpResponse
from django.utils.translation import gettext_lazy as _

from ledger.models import Entry, Roll

if TYPE_CHECKING:
    from django_stubs_ext import StrOrPromise


class ReadOnlyAdmin(admin.ModelAdmin[Any]):
    """League data can be looked at here, never written: every write goes through a service and the ledger."""

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def has_change_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False

    def has_delete_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False

    # Django's own titles have the model's English name in them.
    def changelist_view(self, request: HttpRequest, extra_context: dict[str, Any] | None = None) -> HttpResponse:
        return super().changelist_view(request, {"title": self.opts.verbose_name_plural} | (extra_context or {}))

    def render_change_form(
        self, request: HttpRequest, context: dict[str, Any], *args: Any, **kwargs: Any
    ) -> HttpResponse:
        return super().render_change_form(request, context | {"title": self.opts.verbose_name_plural}, *args, **kwargs)


def show_raw(title: "StrOrPromise", tables: Mapping[type[Model], "StrOrPromise"], **options: Any) -> None:
    """Under names in the reader's language, which only the admin uses. Columns keep the database's."""
    for model, name in tables.items():
        model._meta.app_config.verbose_name, model._meta.verbose_name_plural = title, name
        admin.site.register(model, ReadOnlyAdmin, **options)


show_raw(_("Ledger"), {Entry: _("Entries")}, list_display=["id", "league", "kind", "amount", "cause", "posted_at"])
show_raw(_("Ledger"), {Roll: _("Dice")})
