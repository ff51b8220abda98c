"""`python -m benchmarks.site.fill SEASONS` plays the leagues into an empty site."""

import sys

import django
from django.core.management import call_command
from django.db import connection

SEED = 2016
UNCONFIRMED_ROUNDS = 2


def fill(seasons: int) -> None:
    from benchmarks import leagues
    from ledger.dice import seeded

    call_command("migrate", verbosity=0)
    connection.cursor().execute("PRAGMA synchronous=OFF")
    size = leagues.Size(seasons)
    with seeded(SEED):
        leagues.blood_bowl(size, unconfirmed=UNCONFIRMED_ROUNDS, progress=lambda: print(end=".", flush=True))
        leagues.mordheim(size)
    print()


if __name__ == "__main__":
    django.setup()
    fill(int(sys.argv[1]))
