"""Which routes and form classes the bad values really got to."""

from collections import defaultdict
from contextlib import contextmanager
from unittest.mock import patch

from django.apps import apps
from django.conf import settings
from django.forms import BaseForm

from leagues.limits import VALUE_LENGTH
from tests.sweeps.bad_input.prober import USUAL

WORDS = dict(zip(USUAL, ("empty", "huge", "negative", "NUL"), strict=True))


def _as_drafted(value):
    return value.replace("\0", "\N{REPLACEMENT CHARACTER}")[:VALUE_LENGTH]


def _descendants(kind):
    for subclass in kind.__subclasses__():
        yield subclass
        yield from _descendants(subclass)


def form_classes():
    """The project's own. The libraries' are reached through their routes."""
    own = {app.name for app in apps.get_app_configs() if app.path.startswith(str(settings.SITE_FILES / app.name))}
    return {form for form in _descendants(BaseForm) if form.__module__.partition(".")[0] in own}


class Reach:
    def __init__(self):
        self.routes, self.forms = defaultdict(set), defaultdict(set)

    @contextmanager
    def watching_forms(self):
        real = BaseForm.full_clean

        def full_clean(form):
            if form.is_bound:
                values = {_as_drafted(str(form.data.get(form.add_prefix(name)))) for name in form.fields}
                for kind in type(form).__mro__:
                    self.forms[kind] |= {word for value, word in WORDS.items() if _as_drafted(value) in values}
            real(form)

        with patch.object(BaseForm, "full_clean", full_clean):
            yield

    def note(self, response, value):
        """A request that was turned away at the door counts for nothing."""
        is_barred = response.status_code in (401, 403, 405) or "/login/?next=" in response.get("Location", "")
        if not is_barred:
            self.routes[response.wsgi_request.resolver_match.view_name].add(WORDS[value])

    def missed(self, routes, forms=()):
        """What each of these was never sent."""
        got = {route: self.routes[route] for route in routes} | {form: self.forms[form] for form in forms}
        return {name: lacking for name, words in got.items() if (lacking := set(WORDS.values()) - words)}
