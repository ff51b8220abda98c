"""The daily backup. The web process makes it even with Redis: in a worker, a settlement could queue behind it."""

import logging
import threading
import time
from datetime import datetime, timedelta

from django.conf import settings
from django.db import connections
from django.utils import timezone

from exchange.backups import rotation
from exchange.backups.data_folder import serving_lock
from exchange.backups.rotation import BackupReason
from exchange.db.status import has_data, is_damage

logger = logging.getLogger(__name__)

RETRY_AFTER = timedelta(minutes=10)


class DailyBackup:
    """A failure is remembered in memory, since its cause may be that nothing can be written."""

    def __init__(self) -> None:
        self.failure = ""
        self.found_damage = False
        self._retry_at: datetime | None = None

    def start(self) -> None:
        threading.Thread(target=self._forever, name="daily-backup", daemon=True).start()

    def _forever(self) -> None:
        with serving_lock().acquire(blocking=True, poll_interval=1):  # Of several web processes, one does the work.
            while True:
                self.make_if_due()
                connections.close_all()
                time.sleep(settings.SWEEP_SECONDS)

    def make_if_due(self) -> None:
        now = timezone.now()
        if settings.DEMO or (self._retry_at and now < self._retry_at):
            return
        try:
            if all(backup.made_at.date() != now.date() for backup in rotation.saved(BackupReason.DAILY)) and has_data():
                rotation.make(BackupReason.DAILY)
        except Exception as error:
            logger.exception("The daily backup failed.")
            self.failure, self._retry_at = str(error) or repr(error), now + RETRY_AFTER
            self.found_damage = is_damage(error)
        else:
            self.failure, self._retry_at = "", None


daily_backup = DailyBackup()
