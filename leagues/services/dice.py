"""The dice of a decision."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager

from django.utils.translation import gettext as _

from leagues.errors import Refused
from leagues.models import League
from ledger.dice import NotRolled
from ledger.rolls import LeagueDice


@contextmanager
def rolling(
    league: League, occasion: str, typed: Mapping[str, int], fixture_id: int | None = None
) -> Iterator[LeagueDice]:
    """Typed or rolled, as the league allows. The caller holds its lock, and refuses nothing once it has rolled."""
    try:
        allowed = typed if league.typed_dice else {}
        yield LeagueDice(league.pk, occasion, allowed, may_roll=league.server_dice, fixture_id=fixture_id)
    except NotRolled as missing:
        raise Refused(_("Type in this die."), missing.question) from missing
