"""Pages that belong to the site as a whole."""

import sys
from typing import Any

from django.conf import settings
from django.contrib.auth import login
from django.db import DatabaseError
from django.http import Http404, HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.template.loader import render_to_string
from django.utils.translation import gettext as _
from django.views import defaults
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from accounts.gates import public, site_admin
from accounts.models import User
from leagues.outages import is_outage
from whistlebook.examples.cast import DEMO_ACCOUNTS
from whistlebook.health import Health

RETRY_SECONDS = 5


def site_context(request: HttpRequest) -> dict[str, Any]:
    return {"demo": settings.DEMO, "release": settings.RELEASE}


@public
@require_safe
def healthz(request: HttpRequest) -> HttpResponse:
    try:
        User.objects.exists()
    except DatabaseError:
        return HttpResponse("database unavailable\n", content_type="text/plain", status=503)
    return HttpResponse("ok\n", content_type="text/plain")


@site_admin
@require_safe
@never_cache
def site_status(request: HttpRequest) -> HttpResponse:
    return render(request, "status/page.html", {"health": Health()})


@public
@require_POST
def demo_sign_in(request: HttpRequest, role: str) -> HttpResponse:
    if not settings.DEMO or role not in DEMO_ACCOUNTS:
        raise Http404
    login(request, get_object_or_404(User, username=DEMO_ACCOUNTS[role]))
    return redirect("home")


def expired_form(request: HttpRequest, reason: str = "") -> HttpResponse:
    return render(request, "expired.html", status=403)


def server_error(request: HttpRequest) -> HttpResponse:
    """Django calls it while it handles the exception. A 503 tells pages and programs to send the request again."""
    if not is_outage(sys.exception()):
        return defaults.server_error(request)
    headers = {"Retry-After": str(RETRY_SECONDS), "Cache-Control": "no-store"}
    if request.path.startswith("/api/"):
        detail = _("The site cannot reach its database. Send the same request again in a moment.")
        return JsonResponse({"detail": detail}, status=503, headers=headers)
    # Without the request, whose account would be read from the database.
    page = render_to_string("503.html", {"was_reading": request.method == "GET"})
    return HttpResponse(page, status=503, headers=headers)
