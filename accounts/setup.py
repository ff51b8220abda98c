"""Links that hand out an account: the first admin's, and a password reset."""

from django.conf import settings
from django.contrib.auth.tokens import default_token_generator
from django.urls import reverse
from django.utils.crypto import salted_hmac
from django.utils.encoding import force_bytes
from django.utils.http import urlsafe_base64_encode

from accounts.models import User


def first_admin_path() -> str | None:
    """Where to create the first admin. The link dies as soon as an admin exists, and the demo never has one."""
    if settings.DEMO or User.objects.filter(is_superuser=True).exists():
        return None
    return reverse("first_admin", args=[salted_hmac("first-admin", "", algorithm="sha256").hexdigest()[:40]])


def reset_path(user: User) -> str:
    """A link that works once, for three days."""
    code = urlsafe_base64_encode(force_bytes(user.pk))
    return reverse("reset_password", args=[code, default_token_generator.make_token(user)])
