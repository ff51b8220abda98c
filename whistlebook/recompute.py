"""Folding every stored figure again, since a release may cache new ones or fold the old ones better."""

import hashlib
from pathlib import Path

from django.apps import apps
from django.core.cache import cache
from django.db import transaction

from leagues.models import League
from leagues.services.writing import writing
from ledger.posting import recompute
from ledger.progress import now_in
from ledger.registry import subject_types

# The cache is a table of the database, so this is committed with the figures. A backup leaves it out.
COMPUTED_BY = "figures:computed-by"


def release_fingerprint() -> str:
    """A hash of the code and the rules' tables. Two releases can have the same version number."""
    digest = hashlib.sha256()
    # Libraries' apps are among them when installed side by side. That costs a needless recompute at worst.
    installed_in = Path(apps.get_app_config("whistlebook").path).parent
    for app in apps.get_app_configs():
        if (folder := Path(app.path)).parent == installed_in:
            for path in sorted([*folder.rglob("*.py"), *folder.rglob("*.toml")]):
                digest.update(hashlib.sha256(path.read_bytes()).digest())
    return digest.hexdigest()


def figures_are_current() -> bool:
    return bool(cache.get(COMPUTED_BY) == release_fingerprint())


@transaction.atomic
def recompute_all() -> None:
    leagues = list(League.objects.order_by("pk"))
    for nth, league in enumerate(leagues, 1):
        now_in(league.slug, nth, len(leagues))
        with writing(league):
            for subject_type in subject_types.values():
                recompute(subject_type, league.pk)
    cache.set(COMPUTED_BY, release_fingerprint(), None)
