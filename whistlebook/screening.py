"""Requests that Django or a database would fail on, dealt with before any view sees them."""

import re
from collections.abc import Callable, Mapping
from typing import Any
from wsgiref.types import WSGIEnvironment

from django.core.exceptions import BadRequest
from django.core.signals import request_started
from django.dispatch import receiver
from django.http import Http404, HttpRequest
from django.utils.deprecation import MiddlewareMixin

_LARGEST_ID = 2**63 - 1
_UNSEARCHABLE = re.compile(r"\0|\d{19}")


class RefuseImpossibleValues(MiddlewareMixin):
    """SQLite fails on an integer past 64 bits, and PostgreSQL on a NUL."""

    def process_request(self, request: HttpRequest) -> None:
        request.COOKIES = {name: value for name, value in request.COOKIES.items() if "\0" not in value}

    def process_view(self, request: HttpRequest, view: Callable[..., Any], _: Any, kwargs: Mapping[str, Any]) -> None:
        if "\0" in request.path or any(isinstance(value, int) and value > _LARGEST_ID for value in kwargs.values()):
            raise Http404
        # The Django admin makes a query of any parameter.
        is_admin = request.resolver_match and request.resolver_match.namespace == "admin"
        if is_admin and any(_UNSEARCHABLE.search(value) for _name, values in request.GET.lists() for value in values):
            raise BadRequest


@receiver(request_started)
def forget_charset(environ: WSGIEnvironment, **_: Any) -> None:
    """Django decodes with any codec that a Content-Type names, and may fail there, before any middleware runs."""
    kind, *parameters = environ.get("CONTENT_TYPE", "").split(";")
    if parameters:
        boundary = [parameter for parameter in parameters if parameter.strip().lower().startswith("boundary=")]
        environ["CONTENT_TYPE"] = ";".join([kind, *boundary])
