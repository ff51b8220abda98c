from django.conf import settings
from django.db import models
from django.utils import timezone

from leagues.models import League
from leagues.models.league import new_token


class Subscriber(models.Model):
    """A subscriber holds an account's mail settings. An unconfirmed address gets only the link that confirms it."""

    user = models.OneToOneField(settings.AUTH_USER_MODEL, models.CASCADE, related_name="subscriber")
    address = models.EmailField(blank=True)
    is_confirmed = models.BooleanField(default=False)
    language = models.CharField(max_length=10, default="en")
    muted = models.JSONField(default=list)  # Topics.
    mail_secret = models.CharField(max_length=32, default=new_token)  # Signs its links, which so outlive a move.
    calendar_secret = models.CharField(max_length=32, default=new_token)

    def __str__(self) -> str:
        return str(self.user)


class Notice(models.Model):
    """A notice is mailed once. It is kept for as long as its task waits, so that it is not sent again."""

    subscriber = models.ForeignKey(Subscriber, models.CASCADE, related_name="notices")
    league = models.ForeignKey(League, models.CASCADE, null=True, related_name="+")  # None: the confirming link.
    key = models.CharField(max_length=250)
    topic = models.CharField(max_length=20, blank=True)
    title = models.TextField(blank=True)
    detail = models.TextField(blank=True)
    path = models.CharField(max_length=200, blank=True)
    due_at = models.DateTimeField(default=timezone.now, null=True, db_index=True)  # None: sent, muted or given up.
    tries = models.PositiveSmallIntegerField(default=0)

    class Meta:
        ordering = ["id"]
        constraints = [models.UniqueConstraint(name="one_notice", fields=["subscriber", "key"])]

    def __str__(self) -> str:
        return self.key


class Postmark(models.Model):
    """A postmark records the version of a league whose tasks have been turned into notices."""

    league = models.OneToOneField(League, models.CASCADE, related_name="postmark")
    version = models.CharField(max_length=32)

    def __str__(self) -> str:
        return str(self.league)
