"""The benchmark's work inside its site: `fill SEASONS` plays the leagues, and a stage's name prints it as JSON."""

import json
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


def main(work: str, *arguments: str) -> None:
    django.setup()
    from benchmarks.site.jobs import STAGES

    if work == "fill":
        fill(int(arguments[0]))
    else:
        print(json.dumps(STAGES[work]()))


if __name__ == "__main__":
    main(*sys.argv[1:])
