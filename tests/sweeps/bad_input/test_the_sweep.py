"""The sweep itself: on a page with one planted fault of each kind, it finds them all."""

from types import SimpleNamespace

from django import forms
from django.http import HttpResponse, HttpResponseRedirect
from django.middleware.csrf import CSRF_ALLOWED_CHARS
from django.urls import path

from accounts.gates import public
from leagues.models import Competitor
from tests.support.world import World
from tests.sweeps.bad_input.neighbours import OURS, SECRET, neighbours
from tests.sweeps.bad_input.offers import Ask
from tests.sweeps.bad_input.prober import Prober
from tests.sweeps.bad_input.walk import Walk
from whistlebook import urls

PAGE = """<form method="post" action="/{0}/"><input type="hidden" name="{0}" value="{1}"><button>Go</button></form>"""


class Unreached(forms.Form):
    name = forms.CharField()


def team(value):
    return Competitor.objects.filter(pk=int(value) if value.isascii() and value.isdigit() and len(value) < 9 else 0)


def fails_on(is_bad):
    return lambda value: HttpResponse(1 / (not is_bad(value)))


PLANTED = {
    "empty": fails_on(lambda value: not value),
    "huge": fails_on(lambda value: len(value) > 4000),
    "negative": fails_on(lambda value: value == "-1"),
    "nul": fails_on(lambda value: "\0" in value),
    "show": lambda value: HttpResponse(team(value).values_list("name", flat=True)),
    "rename": lambda value: HttpResponse(team(value).update(name="Renamed")),
    "leave": lambda value: HttpResponseRedirect("//elsewhere.example/"),
}


@public
def page(request):
    return HttpResponse(PAGE.format(name, OURS + 1) for name in PLANTED)


def view_of(name):
    return public(lambda request: PLANTED[name](request.POST.get(name, "1")))


urlpatterns = [path("planted/", page), *(path(f"{fault}/", view_of(fault), name=fault) for fault in PLANTED)]
urlpatterns += urls.urlpatterns


def test_no_random_token_can_spell_the_secret():
    assert not set(SECRET) <= set(CSRF_ALLOWED_CHARS)


def test_it_finds_each_planted_fault_and_names_what_it_never_reached(loaded, settings):
    settings.ROOT_URLCONF = __name__
    with neighbours(lambda: SimpleNamespace(people={"commissioner": World().boss})) as pair:
        walk = Walk(prober := Prober(pair))
        with walk.reach.watching_forms():
            walk.visit([Ask("GET", "/planted/")])
    assert {fault.split(" at ")[0] for fault in prober.faults} == {
        "ZeroDivisionError",
        "/show/ shows the other league",
        "/rename/ reaches the other league's leagues_competitor",
        "/leave/ redirects off the site",
    }
    assert prober.failing == {"/empty/", "/huge/", "/negative/", "/nul/"}
    assert walk.reach.missed([*PLANTED, "home"], [Unreached]).keys() == {"home", Unreached}
