import re
import tempfile

from django.http import FileResponse, Http404, HttpRequest, HttpResponse
from django.shortcuts import render

from accounts.gates import ask_to_sign_in
from exchange import limits
from exchange.exports import blanks
from exchange.exports.archive import write_league
from leagues.access import Actor, Need, require
from leagues.exports.catalogue import listings_of
from leagues.utils.spreadsheets import csv_response
from leagues.views.gates import league_view
from leagues.views.progress import long_work


@league_view(Need.READ)
def exports(request: HttpRequest, actor: Actor) -> HttpResponse:
    offered = (listing for listing in listings_of(actor.league).values() if listing.is_offered(actor.league))
    listings = [listing for listing in offered if getattr(actor, listing.need)]
    context = {"listings": listings, "takes_rosters": blanks.takes_rosters(actor.league)}
    return render(request, "exchange/exports.html", context)


@league_view(Need.READ)
def spreadsheet(request: HttpRequest, actor: Actor, key: str) -> HttpResponse:
    if (listing := listings_of(actor.league).get(key)) is None:
        raise Http404
    asked = {name: value for name in listing.filters if (value := request.GET.get(name))}
    if not all(re.fullmatch(r"[0-9]{1,18}", value) for value in asked.values()):
        raise Http404
    filters = {name: int(value) for name, value in asked.items()}
    if actor.user is None and listing.needs(filters) is not Need.READ:
        return ask_to_sign_in(request)
    require(getattr(actor, listing.needs(filters)))
    return csv_response(f"{actor.league.slug}-{key}.csv", listing.spreadsheet(actor.league, filters))


@league_view(Need.AUDIT)
@long_work
def archive(request: HttpRequest, actor: Actor) -> FileResponse:
    written = tempfile.SpooledTemporaryFile(limits.MEGABYTE)  # noqa: SIM115 - the response closes it
    write_league(actor.league, written)
    written.seek(0)
    return FileResponse(written, as_attachment=True, filename=f"{actor.league.slug}.json")
