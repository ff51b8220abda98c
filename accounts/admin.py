from typing import Any

from allauth.account import admin as allauth_admin
from django.contrib import admin, messages
from django.contrib.auth.admin import UserAdmin
from django.contrib.auth.models import Group
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.utils.translation import gettext_lazy as _
from django.views.generic import RedirectView

from accounts.models import User

admin.site.unregister([Group, allauth_admin.EmailAddress])
# The admin's own form would take guesses at the old password without limit.
admin.site.password_change = RedirectView.as_view(pattern_name="account_change_password")  # type: ignore[assignment, method-assign]
User._meta.app_config.verbose_name = User._meta.verbose_name_plural = _("Accounts")
User._meta.verbose_name = _("Account")
User._meta.get_field("is_superuser").verbose_name = _("Site admin")


@admin.register(User)
class AccountAdmin(UserAdmin[User]):
    add_form_template = "admin/accounts/user/add.html"  # Without Django's sentences, whose French is broken.
    change_user_password_template = "admin/accounts/user/change_password.html"
    add_fieldsets = ((None, {"fields": ("username", "password1", "password2", "is_founder")}),)
    list_display = ("username", "is_active", "is_superuser", "is_founder", "last_login")
    list_filter = ("is_active", "is_superuser")
    fieldsets = ((None, {"fields": ("username", "password", "is_active", "is_superuser", "is_founder")}),)

    def get_readonly_fields(self, request: HttpRequest, obj: Any = None) -> tuple[str, ...]:
        """An admin cannot demote himself, so the site always keeps one."""
        return ("is_active", "is_superuser") if obj == request.user else ()

    def save_model(self, request: HttpRequest, obj: User, form: Any, change: bool) -> None:
        obj.is_staff = obj.is_superuser  # These pages are for site admins, and for all of them.
        super().save_model(request, obj, form, change)

    def user_change_password(self, request: HttpRequest, id: str, form_url: str = "") -> HttpResponse:
        response = super().user_change_password(request, id, form_url)
        # Django sends a form that contradicts itself back to this page, and changes nothing.
        if isinstance(response, HttpResponseRedirect) and response.url != request.get_full_path():
            messages.success(request, _("The account’s API tokens and private calendar addresses no longer work."))
        return response

    def has_delete_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        """Entries name their authors, so an account is deactivated rather than deleted."""
        return False
