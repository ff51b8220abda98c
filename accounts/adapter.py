"""Tighten those of allauth's defaults that are too loose for a site that answers to several names."""

from typing import Any

from allauth.account.adapter import DefaultAccountAdapter
from allauth.core import context
from django.core.exceptions import ImproperlyConfigured, PermissionDenied
from django.http import HttpRequest
from django.utils.http import url_has_allowed_host_and_scheme


class StrictAdapter(DefaultAccountAdapter):  # type: ignore[misc]
    def is_safe_url(self, url: str) -> bool:
        """Accept only the request's own host, since for a visitor "localhost" is another machine."""
        return url_has_allowed_host_and_scheme(url, {context.request.get_host()}, context.request.is_secure())

    def get_client_ip(self, request: HttpRequest) -> str:
        """A request that has not come through every proxy is counted under its connection's address."""
        try:
            return str(super().get_client_ip(request))
        except (ImproperlyConfigured, PermissionDenied):
            return str(request.META.get("REMOTE_ADDR", ""))

    def _get_login_attempts_cache_key(self, request: HttpRequest, **credentials: Any) -> str:
        """Count attempts by account, whatever the Host header. PostgreSQL matches names in capitals, so "ı" is "i"."""
        return str(credentials.get("username", "")).upper().casefold()
