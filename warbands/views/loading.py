from django.shortcuts import get_object_or_404

from leagues.access import Actor, require
from warbands.books import books_of
from warbands.matters import Situation
from warbands.models import Warband, Warrior

TAB = {"tab": "warbands"}


def load_warband(actor: Actor, pk: int, *, own: bool = False) -> Situation:
    warband = get_object_or_404(Warband, league=actor.league, pk=pk)
    require(actor.manages(warband) or not own)
    return Situation(books_of(warband))


def load_warrior(actor: Actor, pk: int) -> Warrior:
    return get_object_or_404(Warrior.objects.select_related("warband__league"), warband__league=actor.league, pk=pk)


def about(actor: Actor, now: Situation) -> dict[str, object]:
    """What every page about one warband shows."""
    may_manage = actor.manages(now.row) and not now.band.coffers.ended
    return {"warband": now.row, "band": now.band, "now": now, "may_manage": may_manage, **TAB}
