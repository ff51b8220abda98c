"""Start a site, point Django at it, and play the run."""

import argparse
import os
import signal
import sys

import django

from chaos.site import own_site
from rig.servers import NotInstalled


def main() -> int:
    parser = argparse.ArgumentParser(prog="python -m chaos", description="Confirm reports while the servers fail.")
    parser.add_argument("--short", action="store_true", help="fewer reports, and one fault of each kind")
    is_short = parser.parse_args().short
    signal.signal(signal.SIGTERM, signal.default_int_handler)  # So that the servers are stopped.
    with own_site() as site:
        os.environ.clear()
        os.environ.update(site.env, DJANGO_SETTINGS_MODULE="whistlebook.settings")
        django.setup()
        from chaos import plans, run  # They import the models.

        outcome = run.run(site, plans.SHORT if is_short else plans.FULL)
    print(outcome)
    return outcome.status


if __name__ == "__main__":
    try:
        sys.exit(main())
    except NotInstalled as missing:
        sys.exit(f"The fault run needs PostgreSQL and Redis: {missing}.")
