"""Every view says who may use it; one that does not is refused."""

from collections.abc import Callable
from functools import wraps
from typing import Any, TypeVar, cast

from django.contrib.auth.views import redirect_to_login
from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.utils.deprecation import MiddlewareMixin
from django_htmx.http import HttpResponseClientRefresh

from accounts.models import User

View = TypeVar("View", bound=Callable[..., HttpResponseBase])

# These guard their own routes: the Django admin lets only staff in, and the API declares access per route.
SELF_GUARDED = ("admin", "api")


def public(view: View) -> View:
    """Open a view to anyone. The other gates call this once they have wrapped it in their check."""
    view.gated = True  # type: ignore[attr-defined]
    return view


def signed_in(view: View) -> View:
    @wraps(view)
    def guarded(request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponseBase:
        return view(request, *args, **kwargs) if request.user.is_authenticated else ask_to_sign_in(request)

    return public(cast(View, guarded))


def site_admin(view: View) -> View:
    @wraps(view)
    def guarded(request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponseBase:
        if not account(request).is_superuser:
            raise PermissionDenied
        return view(request, *args, **kwargs)

    return signed_in(cast(View, guarded))


def account(request: HttpRequest) -> User:
    """Return the account behind a request that a gate has let through."""
    if not isinstance(request.user, User):
        raise PermissionDenied
    return request.user


def is_htmx(request: HttpRequest) -> bool:
    return "HX-Request" in request.headers


def ask_to_sign_in(request: HttpRequest) -> HttpResponse:
    if is_htmx(request):
        return HttpResponseClientRefresh()
    return redirect_to_login(request.get_full_path() if request.method == "GET" else "/")


class ClosedByDefault(MiddlewareMixin):
    def process_view(self, request: HttpRequest, view: Callable[..., Any], *args: Any) -> None:
        namespace = request.resolver_match.namespace if request.resolver_match else ""
        if not getattr(view, "gated", False) and namespace not in SELF_GUARDED:
            raise PermissionDenied
