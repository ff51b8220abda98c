from django.http import Http404
from django.shortcuts import get_object_or_404

from leagues.access import Actor, require
from warbands.decisions.situation import WarbandSituation
from warbands.entries.books import open_books
from warbands.models import Warrior

TAB = {"tab": "warbands"}


def load_warband(actor: Actor, pk: int, *, own: bool = False) -> WarbandSituation:
    books = open_books([pk]).get(pk)
    if books is None or books.row.league_id != actor.league.pk:
        raise Http404
    require(not own or actor.manages(books.row))
    books.row.league = actor.league
    return WarbandSituation(books)


def load_warrior(actor: Actor, pk: int) -> Warrior:
    return get_object_or_404(Warrior.objects.select_related("warband__league"), warband__league=actor.league, pk=pk)


def warband_context(actor: Actor, now: WarbandSituation) -> dict[str, object]:

    def may_manage() -> bool:  # Asked only by the templates that need it, so that the others can be cached for all.
        return actor.manages(now.row) and not now.band.coffers.ended

    return {"warband": now.row, "band": now.band, "now": now, "may_manage": may_manage, **TAB}
