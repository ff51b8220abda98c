"""Which Host headers the site answers to."""

from django.conf import settings
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.http.request import split_domain_port, validate_host
from django.template.loader import render_to_string
from django.utils.deprecation import MiddlewareMixin
from django.utils.translation import gettext as _

from leagues.utils.network import parse_address


class RefuseUnknownHosts(MiddlewareMixin):
    """Answer to any IP address, and to the names in ALLOWED_HOSTS.

    A hostile site can point a name of its own at this machine, and so read the site through a visitor's browser. It
    cannot do that with an address, and a router or a container may give the site one that it cannot know.
    """

    def process_request(self, request: HttpRequest) -> HttpResponse | None:
        host = split_domain_port(request.get_host())[0]
        if parse_address(host) or validate_host(host, [name for name in settings.ALLOWED_HOSTS if name != "*"]):
            return None
        cause = _("This site does not answer to the name %(host)s.") % {"host": host}
        setting = f"WHISTLEBOOK_HOSTS={host}"
        remedy = _("If you host it and that name is yours, start it again with this setting:")
        if request.path.startswith("/api/"):
            return JsonResponse({"detail": f"{cause} {remedy} {setting}"}, status=400)
        page = render_to_string("unknown_host.html", {"cause": cause, "remedy": remedy, "setting": setting})
        return HttpResponse(page, status=400)
