"""Run in a site of its own by `test_killed_upgrades.py`: upgrades that end in a SIGKILL at a chosen point."""

import os
import signal

from django.core.management import call_command
from django.core.management.commands import migrate
from django.db.migrations.recorder import MigrationRecorder
from django.db.models import QuerySet

WITH_DEFERRED_SQL = ("leagues", "0002_corrections")  # Django records such a migration after its commit.


def _die(*args):
    os.kill(os.getpid(), signal.SIGKILL)


def before_a_record(command="migrate"):
    record = MigrationRecorder.record_applied
    MigrationRecorder.record_applied = lambda self, *key: (_die if key == WITH_DEFERRED_SQL else record)(self, *key)
    call_command(command, verbosity=0)


def before_a_record_by_djangos_own_command():
    before_a_record(migrate.Command())


def during_the_recompute():
    """Once some figures are written."""
    store = QuerySet.bulk_update

    def store_then_die(*args, **kwargs):
        store(*args, **kwargs)
        _die()

    QuerySet.bulk_update = store_then_die
    call_command("migrate", verbosity=0)
