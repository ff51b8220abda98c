"""Commits, as the site sees them, inside a test that is rolled back."""

from django.db import connection, transaction


def pretend_to_commit(monkeypatch):
    """When the site's outermost transaction ends, run what waits for its commit, such as a settlement."""
    test_depth = len(connection.atomic_blocks)
    leave, on_commit = transaction.Atomic.__exit__, transaction.on_commit

    def run_if_committed():
        if len(connection.atomic_blocks) == test_depth:
            waiting, connection.run_on_commit = connection.run_on_commit, []
            for _savepoints, callback, _robust in waiting:
                callback()

    def leaving(self, *error):
        leave(self, *error)
        run_if_committed()

    def waiting_for_commit(*args, **kwargs):
        on_commit(*args, **kwargs)
        run_if_committed()

    monkeypatch.setattr(transaction.Atomic, "__exit__", leaving)
    monkeypatch.setattr(transaction, "on_commit", waiting_for_commit)
