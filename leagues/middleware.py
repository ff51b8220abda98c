"""What happens to an open page that its reader may no longer use."""

from django.contrib import messages
from django.core.exceptions import PermissionDenied
from django.http import Http404, HttpRequest, HttpResponse
from django.utils.deprecation import MiddlewareMixin
from django.utils.translation import gettext as _

from accounts.gates import is_htmx
from leagues.models import Member
from leagues.utils.language import speaking


def _was_removed(request: HttpRequest) -> bool:
    """He knew the league, so saying this gives no private one away."""
    slug = request.resolver_match.kwargs.get("slug") if request.resolver_match else None
    members = Member.objects.filter(league__slug=slug)
    user = request.user.pk
    return bool(user) and members.filter(former_user=user).exists() and not members.filter(user=user).exists()


def _reason(request: HttpRequest, status: int) -> str:
    if _was_removed(request):
        return _("A commissioner has removed you from this league.")
    if status == 403:
        return _("A commissioner has handed your team to another coach, or changed your role.")
    return _("Something on that page has been deleted, or is no longer open to you.")


class ReloadWhenAccessIsLost(MiddlewareMixin):
    """htmx shows no error page, so the whole page is drawn again, with the reason."""

    def process_exception(self, request: HttpRequest, exception: Exception) -> HttpResponse | None:
        if not (is_htmx(request) and isinstance(exception, PermissionDenied | Http404)):
            return None
        status = 404 if isinstance(exception, Http404) else 403
        actor = getattr(request, "actor", None)
        with speaking(actor.league.game.vocabulary if actor else ""):
            messages.error(request, _reason(request, status))
        return HttpResponse(status=status, headers={"HX-Refresh": "true"})
