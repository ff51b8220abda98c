"""Keeping the site's files from the machine's other users."""

import os
import stat
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path

from django.core.exceptions import ImproperlyConfigured

GROUP_AND_OTHERS = 0o077


def make_private(paths: Iterable[Path]) -> None:
    """Links are left alone: what they point to may be someone else's."""
    for path in paths:
        with suppress(FileNotFoundError):  # SQLite's journals come and go.
            mode = path.lstat().st_mode
            if mode & GROUP_AND_OTHERS and not stat.S_ISLNK(mode):
                try:
                    path.chmod(stat.S_IMODE(mode) & ~GROUP_AND_OTHERS)
                except PermissionError:
                    raise ImproperlyConfigured(
                        f"Other users can read {path}, and only its owner can change that. "
                        "Give it to the user who runs Whistlebook, with chown."
                    ) from None


def open_data_folder(folder: Path) -> None:
    """Create it if need be. It, what it holds, and whatever this process writes from now on are the owner's alone."""
    os.umask(GROUP_AND_OTHERS)
    try:
        folder.mkdir(parents=True, exist_ok=True)
        if folder.stat().st_mode & stat.S_ISVTX:
            raise ImproperlyConfigured(f"Every user shares {folder}. Set WHISTLEBOOK_DATA to a folder of its own.")
        # No deeper: closing a folder closes all below it, and that may be a whole home directory.
        make_private([folder, *folder.iterdir(), *folder.glob("demo/*")])
    except OSError as error:
        raise ImproperlyConfigured(f"The data folder, WHISTLEBOOK_DATA, cannot be used: {error}") from None
