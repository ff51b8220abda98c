"""Pages asked for again are answered from memory, or with a 304.

Nothing is ever invalidated: a page is kept under everything that it depends on, and each write renews its league's
version. A page with a form that posts is not kept, since its tokens are for one reader and one use.
"""

import gzip
import re
from collections.abc import Callable
from functools import wraps
from hashlib import blake2b
from secrets import token_hex
from typing import Any, TypeVar, cast

from django.conf import settings
from django.contrib.messages import get_messages
from django.core.cache.backends.locmem import LocMemCache
from django.http import HttpRequest, HttpResponse, HttpResponseBase, HttpResponseNotModified
from django.utils import timezone
from django.utils.translation import get_language

from leagues.network import site_url

View = TypeVar("View", bound=Callable[..., HttpResponseBase])

MOST_PAGES = 500
LARGEST = 32 * 1024  # Compressed.
TAKES_GZIP = re.compile(r"\bgzip\b(?!;\s*q=0(\.0*)?\s*(,|$))")
PASSING = "no-store"  # How a view says that this answer of its must not be kept.

_started = token_hex()  # A new release or setting takes a restart.
pages = LocMemCache("pages", {"TIMEOUT": None, "OPTIONS": {"MAX_ENTRIES": MOST_PAGES}})


def _tag(request: HttpRequest) -> str:
    user, actor, now = request.user, getattr(request, "actor", None), timezone.now()
    facts = (
        (_started, get_language(), timezone.localdate(now)),
        (site_url(request), request.path, request.META.get("QUERY_STRING")),
        (user.pk, str(user), user.is_superuser),
        actor and (actor.league.version, actor.role, actor.league.game.follows_clock and now.timestamp() // 60),
    )
    return f'W/"{blake2b(repr(facts).encode(), digest_size=16).hexdigest()}"'


def _can_be_kept(request: HttpRequest, response: HttpResponseBase) -> bool:
    is_page = response.status_code == 200 and response.get("Content-Type", "").startswith("text/html")
    has_token = request.META.get("CSRF_COOKIE_NEEDS_UPDATE")
    return is_page and not has_token and PASSING not in response.get("Cache-Control", "")


def _answer(request: HttpRequest, packed: bytes, page: HttpResponse | None = None) -> HttpResponse:
    if not TAKES_GZIP.search(request.META.get("HTTP_ACCEPT_ENCODING", "")):
        return page or HttpResponse(gzip.decompress(packed))
    page = page or HttpResponse()
    page.content, page["Content-Encoding"] = packed, "gzip"
    return page


def kept(view: View) -> View:
    """For a page that depends on nothing but its address, its reader and its league, if it has one.

    It goes under the view's gate, so that access is checked every time.
    """

    @wraps(view)
    def keeping(request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponseBase:
        is_plain_read = request.method in ("GET", "HEAD") and "HTTP_HX_REQUEST" not in request.META
        # In development a template can change under a kept page.
        if settings.DEBUG or not is_plain_read or len(get_messages(request)):
            return view(request, *args, **kwargs)
        tag = _tag(request)
        if tag[2:] in request.META.get("HTTP_IF_NONE_MATCH", ""):
            response: HttpResponse = HttpResponseNotModified()
        elif packed := pages.get(tag):
            response = _answer(request, packed)
        else:
            page = view(request, *args, **kwargs)
            if not (isinstance(page, HttpResponse) and _can_be_kept(request, page)):
                return page
            packed = gzip.compress(page.content, 3, mtime=0)
            if len(packed) <= LARGEST:
                pages.set(tag, packed)
            response = _answer(request, packed, page)
        response["ETag"], response["Cache-Control"], response["Vary"] = tag, "private, no-cache", "Accept-Encoding"
        return response

    return cast(View, keeping)
