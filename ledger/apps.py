from typing import Any

from django.apps import AppConfig
from django.db.models.signals import post_migrate


def _reseal(**kwargs: Any) -> None:
    from ledger import seal

    seal.install()


def _refold(plan: Any = (), **kwargs: Any) -> None:
    """A release may cache new figures, or fold the old ones better."""
    from django.db import connection, transaction
    from django.db.migrations.executor import MigrationExecutor

    from ledger.models import Entry
    from ledger.posting import recompute
    from ledger.registry import subject_types

    executor = MigrationExecutor(connection)
    if plan and not executor.migration_plan(executor.loader.graph.leaf_nodes()):
        with transaction.atomic():
            for league_id in list(Entry.objects.order_by().values_list("league", flat=True).distinct()):
                for subject_type in subject_types.values():
                    recompute(subject_type, league_id)


class LedgerConfig(AppConfig):
    name = "ledger"

    def ready(self) -> None:
        # SQLite drops a table's triggers whenever a migration rebuilds it.
        post_migrate.connect(_reseal, sender=self)
        post_migrate.connect(_refold, sender=self)
