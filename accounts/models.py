from django.contrib.auth.models import AbstractUser
from django.db import models
from django.utils import timezone
from django.utils.translation import gettext


class User(AbstractUser):
    """An account. A superuser is a site admin; every other role belongs to a league."""

    is_erased = models.BooleanField(default=False, editable=False)

    def __str__(self) -> str:
        return gettext("Erased account %(number)s") % {"number": self.pk} if self.is_erased else self.username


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
