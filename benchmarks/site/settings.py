from pathlib import Path

from whistlebook import settings as real
from whistlebook.settings import *  # noqa: F403

ROOT_URLCONF = "benchmarks.site.urls"
MIDDLEWARE = ["benchmarks.site.counting.count_queries", *real.MIDDLEWARE]
TEMPLATES = [
    *real.TEMPLATES,
    {"BACKEND": real.TEMPLATES[0]["BACKEND"], "NAME": "bare", "DIRS": [Path(__file__).parent]},
]
