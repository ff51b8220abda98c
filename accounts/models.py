from typing import Any

from django.conf import settings
from django.contrib.auth import hashers
from django.contrib.auth.models import AbstractUser
from django.db import models, transaction
from django.dispatch import Signal
from django.utils import timezone
from django.utils.translation import gettext, gettext_lazy

# Sent with `user`, in the transaction that stores the password. An app that hands out keys revokes them on it.
password_replaced = Signal()


class User(AbstractUser):
    """A superuser is a site admin. Every other role belongs to a league."""

    is_erased = models.BooleanField(default=False, editable=False)
    is_founder = models.BooleanField(gettext_lazy("May create leagues"), default=False)

    def __str__(self) -> str:
        return gettext("Erased account %(number)s") % {"number": self.pk} if self.is_erased else self.username

    @transaction.atomic
    def save(self, **kwargs: Any) -> None:
        """Every way of changing a password ends here, so this is where the account's other keys are revoked."""
        stored = User.objects.filter(pk=self.pk).values_list("password", flat=True)
        former_password = stored.select_for_update(no_key=True).first()
        super().save(**kwargs)
        if former_password is not None and former_password != stored.get():
            self.tokens.all().delete()
            password_replaced.send(User, user=self)

    def check_password(self, raw_password: str | None) -> bool:
        """A stronger hash of the same password is stored without `save`, which would take it for a new password."""

        def rehash(raw_password: str) -> None:
            stronger = hashers.make_password(raw_password)
            if User.objects.filter(pk=self.pk, password=self.password).update(password=stronger):
                self.password = stronger

        return hashers.check_password(raw_password, self.password, rehash)

    @property
    def may_found(self) -> bool:
        return self.is_superuser or self.is_founder or settings.OPEN_FOUNDING


class Token(models.Model):
    user = models.ForeignKey(User, models.CASCADE, related_name="tokens")
    name = models.CharField(max_length=60)
    digest = models.CharField(max_length=64, unique=True)
    made_at = models.DateTimeField(default=timezone.now)
    used_at = models.DateTimeField(null=True)

    class Meta:
        ordering = ["id"]

    def __str__(self) -> str:
        return self.name
