"""A page that waits for long work asks here how far it has got. The answer is in the memory of the web process."""

from functools import wraps
from typing import Any

from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache

from accounts.gates import account, signed_in
from leagues.views.gates import View
from ledger.progress import watched

_under_way: dict[int, str] = {}  # By account.


def long_work(view: View) -> View:
    @wraps(view)
    def watching(request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponseBase:
        pk = account(request).pk
        _under_way[pk] = _("Working…")
        try:
            with watched(lambda words: _under_way.update({pk: words})):
                return view(request, *args, **kwargs)
        finally:
            _under_way.pop(pk, None)

    return watching


@signed_in
@never_cache
def progress(request: HttpRequest) -> HttpResponse:
    return HttpResponse(_under_way.get(account(request).pk, ""), content_type="text/plain; charset=utf-8")
