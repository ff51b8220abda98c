"""The automatic backups, in the data folder. Their names say when and why each was made."""

import re
from contextlib import suppress
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta
from enum import StrEnum
from pathlib import Path

from django.db import DatabaseError
from django.utils import timezone

from exchange.backups.backup import PARTIAL, BackupError, back_up
from exchange.db.status import backups_folder, database_name


class BackupReason(StrEnum):
    DAILY = "daily"
    MIGRATION = "before-migration"
    RESTORE = "before-restore"


RETAINED = {BackupReason.DAILY: 14, BackupReason.MIGRATION: 5, BackupReason.RESTORE: 5}
MOMENT = "%Y-%m-%dT%H%M%SZ"
NAME = re.compile(rf"(\d{{4}}-\d\d-\d\dT\d{{6}}Z)-({'|'.join(BackupReason)})\.backup")
ABANDONED = timedelta(hours=1)  # A partial file that has not grown for so long was left by a kill.


@dataclass(frozen=True, order=True)
class SavedBackup:
    made_at: datetime
    reason: BackupReason
    path: Path


def saved(reason: BackupReason | None = None) -> list[SavedBackup]:
    """List the automatic backups, oldest first. A file of any other name is the host's own, and is never deleted."""
    found = []
    for path in backups_folder().glob("*.backup"):
        if named := NAME.fullmatch(path.name):
            with suppress(ValueError):
                found.append(SavedBackup(datetime.fromisoformat(named[1]), BackupReason(named[2]), path))
    return sorted(backup for backup in found if reason in (None, backup.reason))


def make(reason: BackupReason, spare: Path | None = None) -> Path:
    """Make a backup, and only then delete the oldest of its kind, other than the one to `spare`."""
    folder = backups_folder()
    folder.mkdir(mode=0o700, exist_ok=True)
    now = timezone.now().astimezone(UTC)
    for partial in folder.glob(f"{PARTIAL}*"):
        if now - datetime.fromtimestamp(partial.stat().st_mtime, UTC) > ABANDONED:
            partial.unlink(missing_ok=True)
    earlier = saved(reason)
    path = folder / f"{now:{MOMENT}}-{reason}.backup"
    back_up(path)
    for old in earlier[: 1 - RETAINED[reason]]:
        if old.path.resolve() not in (path.resolve(), spare and spare.resolve()):
            old.path.unlink(missing_ok=True)
    return path


def back_up_before(reason: BackupReason, spare: Path | None = None) -> str:
    """Make a backup for a command that must not go on without one. Return what to tell the host."""
    try:
        path = make(reason, spare)
    except (OSError, DatabaseError, BackupError) as error:
        command = "migrate" if reason is BackupReason.MIGRATION else "restore FILE --overwrite"
        raise BackupError(
            f"Nothing was changed, because a backup could not be made first, in {backups_folder()}: {error}\n"
            f"Mend that, or do without one: `whistlebook {command} --no-backup`."
        ) from error
    return f"Backed up {database_name()} to {path}."
