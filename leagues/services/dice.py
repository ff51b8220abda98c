"""The dice of a decision."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager

from django.utils.translation import gettext as _

from leagues.models import League
from leagues.services.writing import Refused
from ledger.dice import Die, NotRolled
from ledger.rolls import LeagueDice


def cannot_show(die: Die, value: object) -> str:
    return _("A %(die)s cannot show %(value)s.") % {"die": die.name, "value": value}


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
