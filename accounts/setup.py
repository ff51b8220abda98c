"""Links that hand out an account: the first admin's, and a password reset."""

from django.conf import settings
from django.contrib.auth.tokens import PasswordResetTokenGenerator
from django.urls import reverse
from django.utils.crypto import salted_hmac
from django.utils.encoding import force_bytes
from django.utils.http import urlsafe_base64_encode

from accounts.models import User


def first_admin_path() -> str | None:
    """Return the link that creates the first admin. There is none once an admin exists, nor in the demo."""
    if settings.DEMO or User.objects.filter(is_superuser=True).exists():
        return None
    return reverse("first_admin", args=[salted_hmac("first-admin", "", algorithm="sha256").hexdigest()[:40]])


class ResetTokens(PasswordResetTokenGenerator):
    """Sign each reset token for the admin who made it, so that a former admin's tokens open no account."""

    def make_token_as(self, admin: User, user: User) -> str:
        return f"{admin.pk}-{self._generator_of(admin).make_token(user)}"

    def check_token(self, user: User | None, token: str | None) -> bool:
        author, _, signature = (token or "").partition("-")
        admins = User.objects.filter(is_superuser=True, is_active=True)
        return any(
            str(admin.pk) == author and self._generator_of(admin).check_token(user, signature) for admin in admins
        )

    def _generator_of(self, admin: User) -> PasswordResetTokenGenerator:
        generator = PasswordResetTokenGenerator()
        generator.key_salt = f"password-reset-by-{admin.pk}"
        return generator


def reset_path(user: User, admin: User) -> str:
    """Return a reset link that works once, for three days, while its author is an admin."""
    code = urlsafe_base64_encode(force_bytes(user.pk))
    return reverse("reset_password", args=[code, ResetTokens().make_token_as(admin, user)])
