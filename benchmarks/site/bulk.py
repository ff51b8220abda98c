"""The work that goes through a whole league, timed inside its site."""

from collections.abc import Callable
from io import BytesIO, StringIO

from django.conf import settings
from django.core.management import call_command
from django.db import transaction

from benchmarks.figures import seconds
from benchmarks.leagues import LEAGUE
from exchange.exports.archive import write_league
from exchange.uploads import importing
from leagues.exports.catalogue import listings_of
from leagues.models import League
from leagues.services.leagues import found_league
from leagues.utils.spreadsheets import csv_response
from referees.models import CorpsRules
from teams.models import HouseRules


def _command(*arguments: object) -> None:
    call_command(*map(str, arguments), stdout=StringIO(), verbosity=0)


def _spreadsheet(league: League, key: str) -> bytes:
    return csv_response("", listings_of(league)[key].spreadsheet(league, {})).content


def _import(league: League, files: list[bytes]) -> None:
    """Its teams and its fixtures, into a new league that is then rolled back."""
    with transaction.atomic():
        founder = league.members.exclude(user=None).earliest("pk").user
        assert founder
        actor = found_league(founder, League(name="Copy", game_key=league.game_key), [HouseRules(), CorpsRules()])
        for content in files:
            run = importing.confirm(actor, importing.receive(actor, "export.csv", content))
            if not run.review.is_clear:
                raise RuntimeError(f"The import was refused: {run.review.problems or list(run.review.questions)}")
        transaction.set_rollback(True)


def bulk() -> dict[str, float]:
    league = League.objects.get(name=LEAGUE)
    files = [_spreadsheet(league, key) for key in ("teams", "fixtures")]
    works: dict[str, Callable[[], object]] = {
        "verify": lambda: _command("verify"),
        "export": lambda: write_league(league, BytesIO()),
        "import": lambda: _import(league, files),
        "backup": lambda: _command("backup", settings.DATA_DIR / "timed-backup"),
    }
    for work in works.values():  # Or loading code would swell the smaller size's time, and flatter the ratio.
        work()
    return {name: seconds(work, runs=1) for name, work in works.items()}
