from django.conf import settings
from django.db import models
from django.urls import reverse
from django.utils import timezone

from leagues.models import League


class Upload(models.Model):
    """A file on its way in. Once it is imported, only its name and the answers that it took are kept."""

    league = models.ForeignKey(League, models.CASCADE, related_name="uploads")
    author = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="+")
    name = models.CharField(max_length=60, blank=True)
    content = models.BinaryField()
    answers = models.JSONField(default=dict)
    received_at = models.DateTimeField(default=timezone.now)
    done_at = models.DateTimeField(null=True)

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("import_preview", args=[self.league.slug, self.pk])
