from collections.abc import Mapping
from typing import TYPE_CHECKING, Any

from django.contrib import admin
from django.db.models import Model
from django.http import HttpRequest, HttpResponse
from django.utils.translation import gettext_lazy as _

from ledger.models import Entry, Roll

if TYPE_CHECKING:
    from django_stubs_ext import StrOrPromise


class TitledAdmin(admin.ModelAdmin[Any]):
    """Django's own titles put a name into a sentence, which makes broken French."""

    def changelist_view(self, request: HttpRequest, extra_context: dict[str, Any] | None = None) -> HttpResponse:
        return super().changelist_view(request, {"title": self.opts.verbose_name_plural} | (extra_context or {}))

    def render_change_form(
        self, request: HttpRequest, context: dict[str, Any], *args: Any, **kwargs: Any
    ) -> HttpResponse:
        return super().render_change_form(request, context | {"title": self.opts.verbose_name_plural}, *args, **kwargs)


class ReadOnlyAdmin(TitledAdmin):
    """League data can be looked at here, never written: every write goes through a service and the ledger."""

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def has_change_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False

    def has_delete_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False


def show_raw(
    title: "StrOrPromise",
    tables: Mapping[type[Model], tuple["StrOrPromise", "StrOrPromise"]],
    columns: Mapping[str, "StrOrPromise"],
    **options: Any,
) -> None:
    """Register tables read-only in the admin, under a singular and a plural for each, and a name for each column."""
    for model, names in tables.items():
        model._meta.app_config.verbose_name = title
        model._meta.verbose_name, model._meta.verbose_name_plural = names
        for field in model._meta.fields:
            if field.editable and not field.auto_created:
                field.verbose_name = columns[field.name]
        admin.site.register(model, ReadOnlyAdmin, **options)


COLUMNS = {
    "league": _("League"),
    "subject_type": _("Type of subject"),
    "subject_id": _("Subject"),
    "kind": _("Kind"),
    "amount": _("Amount"),
    "data": _("Data"),
    "dice": _("Dice"),
    "result_typed": _("Result given by the coaches"),
    "cause": _("Cause"),
    "revision": _("Revision"),
    "step": _("Step"),
    "reason": _("Reason"),
    "author": _("Author"),
    "happened_at": _("Happened on"),
    "posted_at": _("Posted on"),
    "reverses": _("Cancels"),
    "place": _("Place in the ledger"),
    "batch": _("Batch"),
    "fixture": _("Match"),
    "occasion": _("Occasion"),
    "question": _("Question"),
    "die": _("Die"),
    "value": _("Face"),
    "rolled_at": _("Rolled on"),
}
show_raw(
    _("Ledger"),
    {Entry: (_("Entry"), _("Entries"))},
    COLUMNS,
    list_display=["id", "league", "kind", "amount", "cause", "posted_at"],
)
show_raw(_("Ledger"), {Roll: (_("Die"), _("Dice"))}, COLUMNS)
