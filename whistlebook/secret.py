"""The secret key of a site that was not given one."""

import os
import secrets
import tempfile
from contextlib import suppress
from pathlib import Path


def stored_key(folder: Path) -> str:
    """Read the key kept in the folder, generating it on first use."""
    path = folder / "secret-key"
    if not path.exists():
        # Written aside, then moved in whole: the server and its workers may all start at once.
        with tempfile.NamedTemporaryFile("w", dir=folder) as fresh:
            fresh.write(secrets.token_urlsafe(50))
            fresh.flush()
            with suppress(FileExistsError):
                os.link(fresh.name, path)
    return path.read_text().strip()
