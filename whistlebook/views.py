"""Pages that belong to the site as a whole."""

from typing import Any

from django.conf import settings
from django.contrib.auth import login
from django.db import DatabaseError
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_POST, require_safe

from accounts.gates import public
from accounts.models import User
from whistlebook.examples.cast import DEMO_ACCOUNTS


def site_context(request: HttpRequest) -> dict[str, Any]:
    return {"demo": settings.DEMO, "release": settings.RELEASE, "open_signup": settings.OPEN_SIGNUP}


@public
@require_safe
def healthz(request: HttpRequest) -> HttpResponse:
    try:
        User.objects.exists()
    except DatabaseError:
        return HttpResponse("database unavailable\n", content_type="text/plain", status=503)
    return HttpResponse("ok\n", content_type="text/plain")


@public
@require_POST
def demo_sign_in(request: HttpRequest, role: str) -> HttpResponse:
    if not settings.DEMO or role not in DEMO_ACCOUNTS:
        raise Http404
    login(request, get_object_or_404(User, username=DEMO_ACCOUNTS[role]))
    return redirect("home")


def expired_form(request: HttpRequest, reason: str = "") -> HttpResponse:
    return render(request, "expired.html", status=403)
