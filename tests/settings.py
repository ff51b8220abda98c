"""The site's settings, cut off from any real site. `tests.support.on_postgres` points them at servers of its own."""

import atexit
import os
import re
import shutil
import tempfile

for name in [name for name in os.environ if name.startswith("WHISTLEBOOK_")]:
    del os.environ[name]
os.environ["WHISTLEBOOK_DATA"] = tempfile.mkdtemp(prefix="whistlebook-test-")
os.environ["DATABASE_URL"] = os.environ.get("TEST_DATABASE_URL", "")
# Each process of a parallel run has its own Redis database, as it has its own SQL one.
_process = os.environ.get("PYTEST_XDIST_WORKER", "gw0").removeprefix("gw")
os.environ["REDIS_URL"] = re.sub(r"\d+$", _process, os.environ.get("TEST_REDIS_URL", ""))
atexit.register(shutil.rmtree, os.environ["WHISTLEBOOK_DATA"], ignore_errors=True)

from whistlebook.settings import *  # noqa: E402, F403
from whistlebook.settings import DATA_DIR, DATABASES  # noqa: E402

PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
WHITENOISE_AUTOREFRESH = True  # Or each test client would index every static file.
if "sqlite" in DATABASES["default"]["ENGINE"]:
    # A file, as on a real site, so that threads contend for it.
    DATABASES["default"]["TEST"] = {"NAME": str(DATA_DIR / "test.sqlite3")}
    DATABASES["default"]["OPTIONS"]["init_command"] += "; PRAGMA synchronous=OFF; PRAGMA temp_store=MEMORY"
    DATABASES["default"]["OPTIONS"]["cached_statements"] = 2000
