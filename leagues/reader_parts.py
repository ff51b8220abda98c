"""The parts of a cached page that depend on who reads it.

A page is rendered once for all readers, with a `SharedRequest`. Where it differs between them, the `{% only %}` and
`{% reader %}` tags leave marks, which `personalise` resolves for each request. Users' text cannot forge a mark, since
its "<" and its quotes are escaped.
"""

import re
from collections.abc import Callable, Iterable
from typing import Any, NoReturn

from django.http import HttpRequest, QueryDict
from django.middleware.csrf import get_token
from django.utils.functional import SimpleLazyObject
from django.utils.html import escape

from leagues.access import Actor
from leagues.models import League

_CONDITION = re.compile(r"<!--only:([a-z_ ]+):([0-9,]*)-->|<!--only-->")
_PART = re.compile(r"<!--reader:([a-z]+)-->")
_CSRF_TOKEN = re.compile(r'(name="csrfmiddlewaretoken" value=")\w+')

# What `{% reader "name" %}` prints, as HTML.
parts: dict[str, Callable[[HttpRequest], str]] = {
    "name": lambda request: escape(request.user),
    "id": lambda request: str(request.user.pk),
}


class NeedsReader(Exception):
    """A view asked about its reader, so its page cannot be shared."""


class SharedRequest(HttpRequest):
    """A request from nobody in particular: it has no cookie, account or host, so none can leak into the page."""

    def __init__(self, path: str, query: str, league: League | None) -> None:
        super().__init__()
        self.method = "GET"
        self.path = self.path_info = path
        self.META["QUERY_STRING"] = query
        self.GET = QueryDict(query)
        self.user = SimpleLazyObject(self.ask_for_reader)  # type: ignore[assignment]
        self.actor = _AnyReader(league, self) if league else None
        self.needs_reader = False  # Kept apart, since `{% if %}` swallows exceptions.

    def ask_for_reader(self) -> NoReturn:
        self.needs_reader = True
        raise NeedsReader

    def get_host(self) -> str:
        self.ask_for_reader()


class _AnyReader(Actor):
    """The actor of a shared page. It has a league, and neither a `user` nor a `member`."""

    def __init__(self, league: League, request: SharedRequest) -> None:
        vars(self).update(league=league, request=request)

    def __getattr__(self, name: str) -> Any:
        if name in ("user", "member"):
            vars(self)["request"].ask_for_reader()
        raise AttributeError(name)


def _holds(request: HttpRequest, condition: str, coaches: Iterable[int]) -> bool:
    if condition.startswith("not "):
        return not _holds(request, condition.removeprefix("not "), coaches)
    if condition == "signed_in":
        return request.user.is_authenticated
    actor: Actor | None = getattr(request, "actor", None)
    if actor is None:
        return False
    if condition not in ("coaches", "manages"):
        return bool(getattr(actor, condition))
    is_coach = actor.member is not None and actor.member.pk in coaches
    return is_coach or (condition == "manages" and actor.commissions)


def only(request: HttpRequest, html: str, condition: str, coaches: Iterable[int]) -> str:
    if isinstance(request, SharedRequest):
        return f"<!--only:{condition}:{','.join(map(str, coaches))}-->{html}<!--only-->"
    return html if _holds(request, condition, coaches) else ""


def part(request: HttpRequest, name: str) -> str:
    return f"<!--reader:{name}-->" if isinstance(request, SharedRequest) else parts[name](request)


def personalise(request: HttpRequest, html: str) -> str:
    """Keep what this reader may see, and put in his own parts and CSRF token."""
    first, *rest = _CONDITION.split(html)
    pieces = [first]
    shown = [True]  # For each `only` that is open.
    for condition, coaches, text in zip(rest[::3], rest[1::3], rest[2::3], strict=True):
        if condition:
            shown.append(shown[-1] and _holds(request, condition, map(int, filter(None, coaches.split(",")))))
        else:
            shown.pop()
        if shown[-1]:
            pieces.append(text)
    html = _PART.sub(lambda mark: parts[mark[1]](request), "".join(pieces))
    return _CSRF_TOKEN.sub(lambda found: found[1] + get_token(request), html)
