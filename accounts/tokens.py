"""Personal tokens for the API. Only a token's hash is stored."""

import hashlib
import secrets
from datetime import timedelta

from django.utils import timezone

from accounts.models import Token, User

PREFIX = "wb_"
MOST_TOKENS = 20
_NOTED_EVERY = timedelta(hours=1)  # Or each read would be a write.


def _digest(secret: str) -> str:
    """Hash a token. It is long and random, so a slow hash would add nothing."""
    return hashlib.sha256(secret.encode(errors="replace")).hexdigest()


def issue(user: User, name: str) -> str:
    secret = PREFIX + secrets.token_urlsafe(32)
    user.tokens.create(name=name, digest=_digest(secret))
    return secret


def bearer_of(secret: str) -> User | None:
    token = Token.objects.filter(digest=_digest(secret), user__is_active=True).select_related("user").first()
    if token and (token.used_at is None or token.used_at < timezone.now() - _NOTED_EVERY):
        Token.objects.filter(pk=token.pk).update(used_at=timezone.now())
    return token.user if token else None
