from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from accounts.gates import site_admin
from referees.display.oversight import MOST_SHOWN, careers, dossiers
from referees.forms.oversight import CareerFilter

CAREERS_A_PAGE = 25


@site_admin
def oversight(request: HttpRequest) -> HttpResponse:
    """One referee's page has all his evidence."""
    form = CareerFilter(request.GET)
    found = form.narrow(careers())
    page = Paginator(found, CAREERS_A_PAGE).get_page(request.GET.get("page"))
    is_one = bool(request.GET.get("referee"))
    context = {
        "filter": form,
        "page": page,
        "dossiers": dossiers(list(page), None if is_one else MOST_SHOWN),
        "flagged": sum(bool(career.flags) for career in found),
        "is_one": is_one,
    }
    return render(request, "referees/oversight.html", context)
