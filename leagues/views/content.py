"""The pages of a league's own content, for any game that has a `Keeper`."""

from collections.abc import Callable
from functools import partial, wraps
from typing import Any

from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache

from leagues.access import Actor, Need
from leagues.content import edits
from leagues.content.books import BadContent, Content, Keeper, Table, keeper_of, keepers
from leagues.content.copying import Copy
from leagues.display.content import Line, lines_of, row_address
from leagues.display.former_content import titles_ever
from leagues.errors import Refused
from leagues.forms.actions import Action, Actions
from leagues.forms.base import posted
from leagues.forms.content import CopyForm, OriginForm, RowForm
from leagues.forms.stale import guard, guard_action
from leagues.page_cache import cached_page
from leagues.reports.sheets import Ways
from leagues.rules.content import RETIRED, Place, Rows
from leagues.services import content
from leagues.utils.addresses import address
from leagues.views.editing import locked_on_post
from leagues.views.gates import View, league_view


def load_keeper(actor: Actor) -> Keeper:
    if actor.league.game_key not in keepers:
        raise Http404
    return keeper_of(actor.league)


def _load_row(keeper: Keeper, path: str) -> Line:
    place = tuple(path.split("."))
    if place not in keeper.content.rows or keeper.book.table_of(place) not in keeper.shown():
        raise Http404
    return Line(keeper, place)


def _load_shelf(keeper: Keeper, path: str) -> tuple[Place, Table]:
    """A shelf is a table, after its parent's place if it is a nested one."""
    *parent, name = shelf = tuple(path.split("."))
    table = keeper.book.tables.get(name)
    holder = _load_row(keeper, ".".join(parent)).table.name if parent else ""
    if table is None or table not in keeper.shown() or table.parent != holder:
        raise Http404
    return shelf, table


def show(request: HttpRequest, keeper: Keeper, page: str, **context: Any) -> HttpResponse:
    tables = [table for table in keeper.shown() if not table.parent]
    frame = {"keeper": keeper, "tables": tables, "tab": keeper.tab.route}
    return render(request, f"leagues/content/{page}.html", frame | context)


def save(request: HttpRequest, actor: Actor, edit: Callable[[Content], Rows], done: str = "") -> None:
    proposal = content.save(actor, edit)
    messages.success(request, (done or _("Saved.")) if proposal.changes else _("Nothing has changed."))
    if proposal.warnings:
        messages.warning(request, " ".join(proposal.warnings))


def _unless_deleted(view: View) -> View:
    """Give a view its keeper, unless the form's row, or its shelf's parent, was deleted since the page was opened."""

    @wraps(view)
    def checking(request: HttpRequest, actor: Actor, path: str) -> HttpResponseBase:
        keeper = load_keeper(actor)
        parts = path.split(".")
        place = tuple(parts[:-1] if len(parts) % 2 else parts)
        is_missing = request.method == "POST" and place and place not in keeper.content.rows
        if is_missing and (name := titles_ever(actor.league).get(place)):
            words = _("Nothing was saved: %(name)s has been deleted since you opened the page.")
            messages.warning(request, words % {"name": name})
            return redirect("content", actor.league.slug)
        return view(request, actor, keeper, path)

    return checking


@league_view(Need.READ)
@cached_page
def overview(request: HttpRequest, actor: Actor) -> HttpResponse:
    keeper = load_keeper(actor)
    stored = keeper.content
    # The nested rows of a parent that is the league's own go without saying.
    places = [place for place in stored.own if len(place) == 2 or not stored.is_own(place[:2])]
    lines = [line for line in lines_of(keeper, places) if line.table in keeper.shown()]
    groups = [(table, found) for table in keeper.shown() if (found := [line for line in lines if line.table is table])]
    return show(request, keeper, "overview", groups=groups)


@league_view(Need.READ)
@cached_page
def listing(request: HttpRequest, actor: Actor, path: str) -> HttpResponse:
    keeper = load_keeper(actor)
    shelf, table = _load_shelf(keeper, path)
    if table.parent:
        raise Http404
    return show(request, keeper, "listing", table=table, lines=lines_of(keeper, keeper.content.under(*shelf)))


@league_view(Need.READ)
@cached_page
def row(request: HttpRequest, actor: Actor, path: str) -> HttpResponse:
    keeper = load_keeper(actor)
    line = _load_row(keeper, path)
    nested = [
        (
            table,
            f"{path}.{table.name}",
            [Line(keeper, place) for place in keeper.content.under(*line.place, table.name)],
        )
        for table in keeper.shown()
        if table.parent == line.table.name
    ]
    shelf = ".".join(line.place[:-1])
    copying = line.table.may_copy(line.row) and f"{keeper.book.key}.{path}"
    context = {"line": line, "path": path, "shelf": shelf, "nested": nested, "copying": copying}
    return show(request, keeper, "row", **context, **_way_back(keeper, line.place[:-1]))


def _way_back(keeper: Keeper, shelf: Place) -> dict[str, Any]:
    if parent := shelf[:-1]:
        return {"back": row_address(keeper, parent), "back_label": keeper.content.title(parent)}
    back = address("content_listing", keeper.league.slug, *shelf)
    return {"back": back, "back_label": keeper.book.tables[shelf[0]].plural}


@league_view(Need.COMMISSION)
@never_cache
@locked_on_post
@_unless_deleted
def edit(request: HttpRequest, actor: Actor, keeper: Keeper, path: str) -> HttpResponse:
    line = _load_row(keeper, path)
    form = RowForm(keeper, line.table, line.row, keeper.book.rows.get(line.place, {}), posted(request))
    if guard(form, together=form.together).is_valid():
        with form.faults_shown(line.place):
            save(request, actor, partial(edits.amended, place=line.place, values=form.values))
            return redirect(row_address(keeper, line.place[:2]))
    return show(request, keeper, "edit", form=form, line=line, title=line.name, back=line.url, back_label=line.title)


def _done(action: str, line: Line) -> str:
    """Say what was done. The other of a pair is banned and allowed along with it."""
    words = {
        "ban": _("%(name)s is retired.") if line.is_own else _("%(name)s is banned."),
        "allow": _("%(name)s is allowed again."),
        "revert": _("%(name)s is back to the book’s version."),
        "delete": _("%(name)s is deleted."),
    }[action]
    names = [line.title, line.partner if action in ("ban", "allow") else ""]
    return " ".join(words % {"name": name} for name in names if name)


@league_view(Need.COMMISSION)
@never_cache
@locked_on_post
@_unless_deleted
def withdraw(request: HttpRequest, actor: Actor, keeper: Keeper, path: str) -> HttpResponse:
    """Ban a row or allow it again, go back to the book's, or delete it."""
    line, actions = _load_row(keeper, path), Actions(request, Ways(server_dice=False, typed_dice=False))
    place = line.place
    held = [row for other, row in keeper.content.own.items() if other[: len(place)] == place]

    def offer(key: str, change: Callable[[Content], Rows], then: str = line.url) -> Action:
        def run() -> None:
            try:
                save(request, actor, change, _done(key, line))
            except BadContent as error:
                raise Refused(" ".join(fault.message for fault in error.faults)) from error

        return guard_action(actions.add(key, "", run).saying("", then), held)

    use = content.use_of(keeper, place) if line.is_own else ""
    key = "allow" if line.is_retired else "ban"
    offered = {key: offer(key, partial(edits.amended, place=place, values={RETIRED: not line.is_retired}))}
    if line.differences:
        ban = {RETIRED: line.is_retired}
        offered["revert"] = offer("revert", partial(edits.replaced, place=place, row=ban))
    if line.is_own and not use:
        offered["delete"] = offer("delete", partial(edits.deleted, place=place), _way_back(keeper, place[:-1])["back"])
    if response := actions.answer():
        return redirect(actions.chosen.then) if actions.chosen else response
    return show(request, keeper, "withdraw", line=line, use=use, back=line.url, back_label=line.title, **offered)


@league_view(Need.COMMISSION)
@never_cache
@locked_on_post
@_unless_deleted
def add(request: HttpRequest, actor: Actor, keeper: Keeper, path: str) -> HttpResponse:
    shelf, table = _load_shelf(keeper, path)
    form = RowForm(keeper, table, table.start, {}, posted(request))
    if form.is_valid():
        place = edits.new_place(keeper.content, shelf, form.values)
        with form.faults_shown(place):
            save(request, actor, partial(edits.added, place=place, row={**table.start, **form.values}))
            return redirect(row_address(keeper, place[:2]))
    context = {"form": form, "title": table.adding, "path": path, "origin": OriginForm(keeper, table, None)}
    return show(request, keeper, "edit", **context, **_way_back(keeper, shelf))


@league_view(Need.COMMISSION)
@never_cache
@locked_on_post
@_unless_deleted
def copy(request: HttpRequest, actor: Actor, keeper: Keeper, path: str) -> HttpResponse:
    shelf, table = _load_shelf(keeper, path)
    if not (origin := OriginForm(keeper, table, request.GET)).is_valid():
        messages.warning(request, _("Pick what to copy."))
        return redirect("content_add", actor.league.slug, path)
    source, original = origin.chosen
    form = CopyForm(made := Copy(keeper, source, original), shelf, posted(request))
    if form.is_valid():
        place = edits.new_place(keeper.content, shelf, form.names)
        with form.faults_shown(place):
            save(request, actor, lambda stored: made.made(place, form.names, form.cleaned_data))
            return redirect(row_address(keeper, place))
    context = {"form": form, "original": source.title(original), "book": source.book, "notes": list(made.notes)}
    return show(request, keeper, "copy", **context, **_way_back(keeper, shelf))
