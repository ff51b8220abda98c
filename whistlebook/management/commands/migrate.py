"""Django's `migrate`, made safe to run unattended: `serve` runs it at every start."""

from contextlib import nullcontext
from typing import Any

from django.conf import settings
from django.core.management import CommandParser
from django.core.management.commands import migrate
from django.db import connection
from django.db.migrations.executor import MigrationExecutor
from django.db.migrations.recorder import MigrationRecorder

from exchange.backups import data_folder, rotation
from exchange.db import ownership, schema
from exchange.db.status import explained_errors
from ledger.commands import LongCommand
from whistlebook.recompute import figures_are_current, recompute_all


class Command(LongCommand, migrate.Command):
    help = "Back the database up if it has migrations to apply, then apply them and recompute, in one transaction."
    stealth_options = ("restoring",)  # `restore` has made the checks and the backup, and holds the transaction.

    def add_arguments(self, parser: CommandParser) -> None:
        super().add_arguments(parser)
        parser.add_argument("--no-backup", action="store_false", dest="backup", help="Migrate without a backup.")

    @explained_errors()
    def execute(self, *args: Any, **options: Any) -> Any:
        """The refusals come before the system checks, which open the database."""
        self.unrecorded = None
        if not options.get("restoring"):
            data_folder.require_not_moved()
            self.unrecorded = ownership.require_ours()
            data_folder.require_not_lost()
        return super().execute(*args, **options)

    def handle(self, *args: Any, **options: Any) -> None:
        if options["plan"] or options["check_unapplied"]:
            super().handle(*args, **options)
        elif options.get("restoring"):
            self._upgrade(*args, **options)
        else:
            data_folder.record_database(self._say)
            recorder = MigrationRecorder(connection)
            if self.unrecorded:
                recorder.record_applied(*self.unrecorded)
            may_change = options["migration_name"] or _is_behind()
            if may_change and options["backup"] and recorder.applied_migrations() and not settings.DEMO:
                self._say(rotation.back_up_before(rotation.BackupReason.MIGRATION))
            # An ordinary start may find workers at work, and could deadlock if it kept its locks on the ledger.
            with schema.atomic_change() if may_change else nullcontext():
                self._upgrade(*args, **options)

    def _say(self, words: str) -> None:
        """Even at verbosity 0, which `serve` asks for, and so on the standard error."""
        self.stderr.write(words, str)

    def _upgrade(self, *args: Any, **options: Any) -> None:
        self.has_migrated = False
        super().handle(*args, **options)
        if not _is_behind() and (self.has_migrated or not figures_are_current()):
            recompute_all()

    def migration_progress_callback(self, action: str, migration: Any = None, fake: bool = False) -> None:
        if action in ("apply_success", "unapply_success"):
            self.has_migrated = True
            if connection.vendor == "postgresql":
                connection.check_constraints()  # It alters no table whose rows still have deferred checks.
        super().migration_progress_callback(action, migration, fake)


def _is_behind() -> bool:
    executor = MigrationExecutor(connection)
    return bool(executor.migration_plan(executor.loader.graph.leaf_nodes()))
