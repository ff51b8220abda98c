"""Pages, styles and scripts are sent compressed."""

from django.http import HttpRequest, HttpResponseBase
from django.middleware.gzip import GZipMiddleware

COMPRESSIBLE = ("text/", "application/json", "image/svg")


class CompressText(GZipMiddleware):
    def process_request(self, request: HttpRequest) -> None:
        """Compressing weakens a file's ETag, and WhiteNoise would not know it again."""
        if known := request.META.get("HTTP_IF_NONE_MATCH"):
            request.META["HTTP_IF_NONE_MATCH"] = known.removeprefix("W/")

    def process_response(self, request: HttpRequest, response: HttpResponseBase) -> HttpResponseBase:
        is_text = response.get("Content-Type", "").startswith(COMPRESSIBLE)
        return super().process_response(request, response) if is_text and "Content-Range" not in response else response
