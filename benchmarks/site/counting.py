from collections.abc import Callable

from django.db import connection
from django.http import HttpRequest, HttpResponse
from django.test.utils import CaptureQueriesContext

HEADER = "X-Queries"
Answer = Callable[[HttpRequest], HttpResponse]


def count_queries(answer: Answer) -> Answer:
    """A request that has the header gets it back, with the count. Such a request is not timed."""

    def middleware(request: HttpRequest) -> HttpResponse:
        if "HTTP_X_QUERIES" not in request.META:
            return answer(request)
        with CaptureQueriesContext(connection) as queries:
            response = answer(request)
        response[HEADER] = len(queries)
        return response

    return middleware
