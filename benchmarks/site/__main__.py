"""The benchmark's work inside its site: `fill SEASONS` plays the leagues, and a stage's name prints it as JSON."""

import json
import sys
from itertools import count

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
    size, played = leagues.Size(seasons), count(1)

    def progress() -> None:
        print(f"Played round {next(played)} of {size.seasons * size.rounds}.", end="\r", file=sys.stderr)

    with seeded(SEED):
        leagues.blood_bowl(size, unconfirmed=UNCONFIRMED_ROUNDS, progress=progress)
        leagues.mordheim(size)


def main(work: str, *arguments: str) -> None:
    django.setup()
    from benchmarks.site import bulk, jobs

    stages = {each.__name__: each for each in (jobs.settling, jobs.reading, jobs.tapping, jobs.undone, bulk.bulk)}

    if work == "fill":
        fill(int(arguments[0]))
    else:
        print(json.dumps(stages[work]()))


if __name__ == "__main__":
    main(*sys.argv[1:])
