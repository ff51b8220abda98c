"""The routes that read: leagues, and each listing, a page at a time."""

from collections.abc import Callable, Iterable, Sequence
from typing import Annotated, Any, Generic, TypeVar

from django.db.models import Q, QuerySet
from django.forms import model_to_dict
from django.http import Http404, HttpRequest
from django.utils.translation import gettext as _
from ninja import Query, Router
from pydantic import BaseModel, Field, create_model

from leagues import limits
from leagues.access import Need
from leagues.api.gate import Id, asker, in_league
from leagues.display.todo import agenda
from leagues.errors import Invalid
from leagues.exports.catalogue import COMMON, listings_of
from leagues.listings import Listing, Term, row_of
from leagues.models import League
from leagues.plugins import Topic, page_parts, parts_of
from leagues.services.leagues import SETTINGS

Row = TypeVar("Row")

router = Router(tags=["leagues"])


class Paging(BaseModel):
    limit: Annotated[int, Field(ge=1, le=limits.API_PAGE_SIZE)] = limits.PAGE_SIZE
    offset: Annotated[int, Field(ge=0, le=10**9)] = 0


class Page(BaseModel, Generic[Row]):
    count: int
    next: str | None = Field(description="The path of the next page.")
    items: list[Row]


def _page(
    request: HttpRequest,
    paging: Paging,
    items: Sequence[Any] | QuerySet[Any],
    convert: Callable[[list[Any]], Iterable[Any]],
) -> dict[str, Any]:
    known = type(paging).model_fields
    if unknown := next((name for name in request.GET if name not in known), None):
        raise Invalid([(ascii(unknown[:40]), _("This list takes only: %(keys)s.") % {"keys": ", ".join(known)})])
    count, end = items.count() if isinstance(items, QuerySet) else len(items), paging.offset + paging.limit
    query = request.GET.copy()
    query["offset"] = str(end)
    following = f"{request.path}?{query.urlencode()}" if end < count else None
    return {"count": count, "next": following, "items": list(convert(list(items[paging.offset : end])))}


class LeagueRow(BaseModel):
    slug: str
    name: str
    game: Term
    is_public: bool
    time_zone: str


class LeagueDetail(LeagueRow):
    """`version` changes with every write but a draft's. `role` is that of whoever asks."""

    version: str
    role: str | None
    settings: dict[str, Any]
    listings: list[str]


def _league_row(league: League) -> LeagueRow:
    game = Term.of(league.game_key, league.game.name)
    return LeagueRow(
        slug=league.slug, name=league.name, game=game, is_public=league.is_public, time_zone=league.time_zone
    )


@router.get("leagues", response=Page[LeagueRow], url_name="leagues")
def list_leagues(request: HttpRequest, paging: Query[Paging]) -> dict[str, Any]:
    """The public leagues, and the private ones of the token's owner."""
    user, visible = asker(request), Q(is_public=True)
    if user:
        visible = Q() if user.is_superuser else visible | Q(pk__in=user.memberships.values("league"))
    return _page(request, paging, League.objects.filter(visible), lambda leagues: map(_league_row, leagues))


@router.get("leagues/{slug}", response=LeagueDetail, url_name="league")
def get_league(request: HttpRequest, slug: str) -> LeagueDetail:
    """With its settings and house rules."""
    with in_league(request, slug, Need.READ) as actor:
        league = actor.league
        settings = model_to_dict(league, SETTINGS) | league.switches
        for form in parts_of(league).rules_forms:
            settings |= model_to_dict(form._meta.model.objects.get(league=league), exclude=["id", "league"])
        more = {"role": actor.role, "listings": list(listings_of(league)), "settings": settings}
        return row_of(LeagueDetail, league, game=_league_row(league).game, **more)


class TaskRow(BaseModel):
    title: str
    detail: str
    action: str
    url: str
    urgent: bool
    topic: Topic | None
    fixture: int | None


@router.get("leagues/{slug}/tasks", response=Page[TaskRow], url_name="tasks")
def list_tasks(request: HttpRequest, slug: str, paging: Query[Paging]) -> dict[str, Any]:
    """What the token's owner has to do, as on the home page."""
    with in_league(request, slug, Need.PLAY) as actor:
        return _page(request, paging, agenda(actor).tasks, lambda tasks: (TaskRow(**vars(task)) for task in tasks))


def _add_route(to: Router, listing: Listing) -> None:
    optional: dict[str, Any] = dict.fromkeys(listing.filters, (Id | None, None))
    asked = create_model(f"{listing.row.__name__}Query", __base__=Paging, **optional)

    def view(request: HttpRequest, slug: str, query: Paging) -> dict[str, Any]:
        filters = query.model_dump(include=set(listing.filters), exclude_none=True)
        with in_league(request, slug, listing.needs(filters)) as actor:
            league = actor.league
            if listings_of(league).get(listing.key) is not listing:
                raise Http404
            return _page(request, query, listing.source(league, filters), lambda items: listing.convert(league, items))

    view.__annotations__["query"] = Query[asked]  # type: ignore[misc, valid-type]
    name = listing.key.replace("-", "_")
    view.__name__ = f"list_{name}"
    to.get(f"leagues/{{slug}}/{listing.key}", response=Page[listing.row], url_name=name)(view)  # type: ignore[name-defined]


def listing_routes() -> Router:
    """Once the games have registered theirs."""
    routes = Router(tags=["listings"])
    for listing in (*COMMON, *(listing for parts in page_parts.values() for listing in parts.listings)):
        _add_route(routes, listing)
    return routes
