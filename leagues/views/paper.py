"""What every page to print shares."""

from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

PAPERS = {"a4": "A4", "letter": "Letter"}


def print_page(request: HttpRequest, template: str, **context: Any) -> HttpResponse:
    paper = request.GET.get("paper", "")
    return render(request, template, context | {"paper": paper if paper in PAPERS else "a4", "papers": PAPERS.items()})
