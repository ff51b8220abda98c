"""Sessions in the database, read as every other row of a page is."""

from datetime import datetime

from django.contrib.sessions.backends import db
from django.contrib.sessions.models import Session
from django.db.models import QuerySet
from django.utils import timezone

from ledger.prepared import first, prepared


@prepared
def _live(key: str, now: datetime) -> QuerySet[Session]:
    return Session.objects.filter(session_key=key, expire_date__gt=now)


class SessionStore(db.SessionStore):
    def _get_session_from_db(self) -> Session | None:
        if (session := first(_live(self.session_key or "", timezone.now()))) is None:
            self._session_key = None
        return session
