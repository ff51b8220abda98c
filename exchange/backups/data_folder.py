"""A data folder belongs to one site. These keep a start from serving another database than that site's."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path

from django.conf import settings
from django.core.management import CommandError
from django.db import connection
from django.utils import timezone
from filelock import BaseFileLock, FileLock, Timeout

from exchange.backups import rotation
from exchange.db.status import backups_folder, database_name, has_data, sqlite_file, table_names

SQLITE_PARTS = ("", "-wal", "-shm")


def _default_file() -> Path:
    return settings.DATA_DIR / "whistlebook.sqlite3"


def _marker() -> Path:
    """Return the file that exists while the site is on PostgreSQL, and names the database."""
    return settings.DATA_DIR / "uses-postgresql"


def serving_lock() -> BaseFileLock:
    """Return the lock that the web process holds for as long as it lives."""
    return FileLock(settings.DATA_DIR / "serving.lock", mode=0o600, thread_local=False, blocking=False)


def require_stopped() -> None:
    """Refuse while the site runs, since it would go on writing to its SQLite file after that was moved."""
    try:
        with serving_lock():
            pass
    except Timeout:
        raise CommandError(
            f"Nothing was changed: the site in {settings.DATA_DIR} is running, and its SQLite file has to be moved. "
            "Stop it first. For a move to PostgreSQL, make the backup after it has stopped."
        ) from None


def require_not_moved() -> None:
    if sqlite_file() == _default_file() and _marker().exists():
        raise CommandError(
            f"This site is in {_marker().read_text().strip()}, but DATABASE_URL does not point there. Set it.\n"
            "To move the site to SQLite, back it up from PostgreSQL and run `whistlebook restore FILE --overwrite`. "
            "For a new site, set WHISTLEBOOK_DATA to another folder."
        )


def require_not_lost() -> None:
    """Refuse an empty database beside backups: a lost file or a mistyped address must not start a new site."""
    if (backups := rotation.saved()) and not table_names():
        raise CommandError(
            f"There is no site in {database_name()}, yet this data folder holds backups of one. Check DATABASE_URL, or "
            f"bring the site back: `whistlebook restore {backups[-1].path}`.\n"
            f"For a new site, move {backups_folder()} elsewhere."
        )


def has_file_to_retire() -> bool:
    return connection.vendor == "postgresql" and _default_file().exists() and not _marker().exists()


def record_database(say: Callable[[str], object]) -> None:
    """Once the site is on PostgreSQL, retire its SQLite file and leave the marker in its place."""
    if connection.vendor == "sqlite":
        if sqlite_file() == _default_file():
            _marker().unlink(missing_ok=True)
    elif not has_file_to_retire():
        _write_marker()
    elif has_data():  # Until then, the file may hold the only site that there is.
        require_stopped()
        _write_marker()
        retired = _rename(_default_file(), _labelled(_default_file(), "retired"))
        say(f"The site is now on PostgreSQL, so keep DATABASE_URL set. Its SQLite file is retired, as {retired}.")


def _write_marker() -> None:
    """Write the marker only if it has changed, so that a start needs no room on this disk."""
    line = f"{database_name()}\n"
    if not _marker().exists() or _marker().read_text() != line:
        _marker().write_text(line)


@contextmanager
def damaged_file_aside() -> Iterator[Path]:
    """Move the damaged SQLite file aside, and put it back if the block fails."""
    require_stopped()
    connection.close()
    file = Path(connection.settings_dict["NAME"]).resolve()
    aside = _rename(file, _labelled(file, "damaged"))
    try:
        yield aside
    except BaseException:
        connection.close()
        _rename(aside, file)
        raise


def _labelled(file: Path, label: str) -> Path:
    return file.with_name(f"{file.name}.{label}-{timezone.now():{rotation.MOMENT}}")


def _rename(file: Path, target: Path) -> Path:
    """Rename an SQLite file with its write-ahead log, which may hold the last commits."""
    for suffix in SQLITE_PARTS:
        part, renamed = Path(f"{file}{suffix}"), Path(f"{target}{suffix}")
        if part.exists():
            part.replace(renamed)
        else:
            renamed.unlink(missing_ok=True)
    return target
