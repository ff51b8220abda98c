"""Two headers that only the benchmark's site obeys."""

from collections.abc import Callable

from django.core.cache import caches
from django.db import connection
from django.http import HttpRequest, HttpResponse
from django.test.utils import CaptureQueriesContext

from benchmarks.site.asking import QUERIES

Answer = Callable[[HttpRequest], HttpResponse]


def count_queries(answer: Answer) -> Answer:
    def middleware(request: HttpRequest) -> HttpResponse:
        if "HTTP_X_UNCACHED" in request.META:
            caches["pages"].clear()
        if "HTTP_X_QUERIES" not in request.META:
            return answer(request)
        with CaptureQueriesContext(connection) as queries:
            response = answer(request)
        response[QUERIES] = len(queries)
        return response

    return middleware
