"""The tuned templates say exactly what Django's own would."""

import re
from collections import namedtuple
from copy import deepcopy
from datetime import date
from decimal import Decimal

import pytest
from django.template import Context, Engine, Library
from django.utils.functional import lazystr
from django.utils.safestring import mark_safe

from leagues import kept
from tests.site.routes import ROUTES, Stage, pages
from tests.world import browser_of

# Tokens, and the time.
FLEETING = re.compile(r'\b[0-9a-zA-Z]{64}\b|\b[0-9a-f]{32}\b|data-now="[^"]*"|\d\d:\d\d')
Pair = namedtuple("Pair", "left right")

register = Library()
register.simple_tag(lambda value: value, name="echo")
register.inclusion_tag("part", name="alone")(lambda **values: values)


class Thing:
    label = "<b>"

    def call(self):
        return "called"

    def needs(self, argument):
        return argument

    def destroy(self):
        raise AssertionError

    destroy.alters_data = True


VALUES = {
    "thing": Thing(),
    "pair": Pair("<", None),
    "rows": [(1, "a"), (2, "<")],
    "names": {"items": "own", "a": 0, 1: "one"},
    "safe": mark_safe("<i>"),
    "nothing": None,
    "word": "abc",
    "others": [1.5, True, date(2020, 1, 2), Decimal("1.50"), ["<"], lazystr("<"), lazystr(mark_safe("<"))],
}


@pytest.mark.parametrize(
    "source",
    [
        "{{ thing.label }}{{ thing.call }}{{ thing.needs }}{{ thing.destroy }}{{ thing.gone.further }}{{ safe }}",
        "{{ pair.left }}{{ pair.0 }}{{ pair.right }}{{ pair.9 }}{{ word.0 }}{{ word.upper }}{{ nothing.label }}",
        "{{ names.items }}{{ names.keys }}{{ names.a }}{{ names.1 }}{{ names.b|default:'<' }}{{ gone|length }}",
        "{% for n, x in rows reversed %}{{ forloop.revcounter }}{{ n }}{{ x }}{{ forloop.last }}{% endfor %}{{ n }}",
        "{% for a in rows %}{% for b in a %}{{ forloop.parentloop.counter }}{% endfor %}{% endfor %}",
        "{% for a in gone %}{% empty %}none{% endfor %}{% for a in rows %}{% cycle 'x' 'y' %}{% endfor %}",
        "{% if nothing > 1 %}a{% elif gone is None and 'a' in names %}b{% endif %}{% if word|add:gone %}c{% endif %}",
        "{% autoescape off %}{{ thing.label }}{% endautoescape %}{{ safe|lower }}{{ safe|upper }}",
        "{% with word=pair.left gone=word %}{{ word }}{{ gone }}{% endwith %}{{ word }}{{ gone }}",
        "{% for each in others %}{{ each }}{% endfor %}",
        "{% blocktranslate with a=thing.label b=gone c=others.2 %}{{ a }}{{ b }}{{ c }} 5%{% endblocktranslate %}",
        "{% blocktranslate with a=safe %}{{ a }} {{ word }}{% endblocktranslate %}{{ a }}",
        "{% static 'a<.css' %}{% static word %}{% static 'b.css' as file %}{{ file }}",
        "{% echo thing.label %}{% echo safe %}{% echo value=gone %}{% echo 1 as one %}{{ one }}",
        "{% alone word=thing.label %}{% alone %}{{ word }}",
        "{% include 'part' with word=thing.label %}{{ word }}{% include 'part' only %}",
    ],
)
def test_each_construct_gives_what_django_gives(source):
    found = [("django.template.loaders.locmem.Loader", {"page": source, "part": "[{{ word }}]"})]
    tags = [__name__, "django.templatetags.i18n", "django.templatetags.static"]
    stock, tuned = (Engine(loaders=each, builtins=tags) for each in (found, [("whistlebook.rendering.Loader", found)]))
    assert "render" in vars(tuned.get_template("page").nodelist)
    assert tuned.get_template("page").render(Context(VALUES)) == stock.get_template("page").render(Context(VALUES))


@pytest.mark.sweep
def test_every_page_is_the_same_either_way(site, settings):
    stage = Stage()
    client = browser_of(stage.people["admin"])

    steady = [name for name in pages(ROUTES) if name != "site_status"]  # It counts the seconds.

    def read():
        kept.pages.clear()
        french = {"Accept-Language": "fr"}
        return {name: FLEETING.sub("", client.get(stage.url(name), headers=french).text) for name in steady}

    read()  # Some pages roll a die, or leave a message, the first time.
    tuned, stock = read(), deepcopy(settings.TEMPLATES)
    stock[0]["OPTIONS"]["loaders"] = [("django.template.loaders.cached.Loader", stock[0]["OPTIONS"]["loaders"][0][1])]
    settings.TEMPLATES = stock
    for key, page in read().items():
        assert page == tuned[key], key
