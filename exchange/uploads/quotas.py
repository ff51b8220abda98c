"""Limit the room that files take while they wait to be imported."""

from collections.abc import Iterator
from contextlib import contextmanager

from django.contrib.contenttypes.models import ContentType
from django.db import transaction
from django.db.models import QuerySet, Sum, TextField
from django.db.models.functions import Cast, Length
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.models import User
from exchange import limits
from exchange.models import Upload
from leagues.errors import Refused
from leagues.models import Member, Role

MOST_NAMED = 5  # Leagues, in a refusal.
_BYTES = Sum(Length("content") + Length(Cast("answers", TextField())), default=0)


def _waiting() -> QuerySet[Upload]:
    return Upload.objects.filter(done_at=None)


@contextmanager
def within_quotas(author: User) -> Iterator[None]:
    """Open a transaction that is undone if it leaves this account's files, or the site's, taking too much room."""
    with transaction.atomic():
        yield
        # Uploads to different leagues share no row of their own, so they queue on the one that stands for their table.
        ContentType.objects.select_for_update().get_or_create(app_label="exchange", model="upload")
        own = _waiting().filter(author=author)
        if own.aggregate(size=_BYTES)["size"] > limits.ACCOUNT_QUOTA:
            counted, most = own, limits.ACCOUNT_QUOTA
            cause = _("Your files that are not imported yet may take %(most)s MB in all.")
        elif _waiting().aggregate(size=_BYTES)["size"] > limits.SITE_QUOTA:
            counted, most = _waiting(), limits.SITE_QUOTA
            cause = _("The site holds %(most)s MB at most of files that are not imported yet.")
        else:
            return
        transaction.set_rollback(True)
    raise Refused(f"{cause % {'most': most // limits.MEGABYTE}} {_how_to_make_room(author, counted)}")


def _how_to_make_room(user: User, uploads: QuerySet[Upload]) -> str:
    """Name the fullest leagues, of those whose files this person may remove."""
    if not user.is_superuser:
        uploads = uploads.filter(league__in=Member.objects.filter(user=user, role=Role.COMMISSIONER).values("league"))
    fullest = uploads.values_list("league__name").annotate(size=_BYTES).order_by("-size")[:MOST_NAMED]
    if names := ", ".join(name for name, _size in fullest):
        words = _("To make room, import or remove some on the Import page of: %(leagues)s.")
        return words % {"leagues": names}
    words = _("Each is dropped after %(days)s days. To make room sooner, ask a site admin to remove some.")
    return words % {"days": limits.KEPT_FOR.days}


def expire_uploads(**_signal: object) -> None:
    _waiting().filter(received_at__lt=timezone.now() - limits.KEPT_FOR).delete()
