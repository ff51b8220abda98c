from typing import Any

from django.apps import AppConfig
from django.db.models.signals import post_migrate


def _reseal(**kwargs: Any) -> None:
    from ledger import seal

    seal.install()


class LedgerConfig(AppConfig):
    name = "ledger"

    def ready(self) -> None:
        # SQLite drops a table's triggers whenever a migration rebuilds it.
        post_migrate.connect(_reseal, sender=self)
