"""The benchmark's work inside its site: `fill SEASONS` plays the leagues, and a stage's name prints it as JSON."""

import json
import sys
from itertools import count

import django
from django.core.management import call_command
from django.db import connection

from benchmarks.site.asking import ROUNDS_IN_ORDER

SEED = 2016


def fill(seasons: int) -> None:
    from benchmarks import leagues

    call_command("migrate", verbosity=0)
    connection.cursor().execute("PRAGMA synchronous=OFF")
    size, played = leagues.Size(seasons), count(1)

    def progress() -> None:
        print(f"Played round {next(played)} of {size.seasons * size.rounds}.", end="\r", file=sys.stderr)

    # The stages play the rest: those in order, two that overlap, and the one that is tapped.
    leagues.blood_bowl(size, unplayed=ROUNDS_IN_ORDER + 3, progress=progress)
    leagues.mordheim(size)


def main(work: str, *arguments: str) -> None:
    django.setup()
    from benchmarks.site import bulk, catalogue, history, jobs
    from ledger.dice import seeded

    served = (jobs.settling, jobs.overlapping, jobs.reading, jobs.tapping, jobs.undone)
    stages = (*served, bulk.bulk, history.history, catalogue.catalogue)
    with seeded(SEED):
        if work == "fill":
            fill(int(arguments[0]))
        else:
            print(json.dumps(next(stage for stage in stages if stage.__name__ == work)()))


if __name__ == "__main__":
    main(*sys.argv[1:])
