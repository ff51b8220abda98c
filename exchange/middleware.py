from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.deprecation import MiddlewareMixin

from exchange import limits

SLACK = 64 * 1024  # For what a browser sends with its files.


class RefuseLargeUploads(MiddlewareMixin):
    """Refuses oversized uploads early, since Django would first copy them to disk, whatever their size."""

    def process_request(self, request: HttpRequest) -> HttpResponse | None:
        length = request.META.get("CONTENT_LENGTH") or ""
        is_large = length.isdecimal() and (len(length) > 12 or int(length) > limits.FILE_SIZE + SLACK)
        if is_large and request.content_type == "multipart/form-data":
            return render(request, "exchange/too_large.html", {"most": limits.FILE_SIZE // limits.MEGABYTE}, status=413)
        return None
