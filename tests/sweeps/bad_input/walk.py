"""Follows the forms and links that pages offer, and spoils their fields and every parameter that their views read.

A form gets the neighbour's ids, then each usual value in all its fields at once, unless its route has already had
them in fields of the same names. With EXAMPLES above 1, the walk also fills forms in to see what they lead to, and
spoils one field at a time, with EXAMPLES - 1 values.
"""

import json
import re
from contextlib import contextmanager
from dataclasses import replace
from itertools import cycle, islice, product
from unittest.mock import patch

from django.http import QueryDict
from django.urls import resolve

from tests.sweeps.bad_input.neighbours import THEIRS, twin
from tests.sweeps.bad_input.offers import offers
from tests.sweeps.bad_input.prober import EXAMPLES, HUGE, NUL, ODD, THOROUGH, USUAL
from tests.sweeps.bad_input.reach import Reach

DEPTH = 2
OF_EACH_LEAGUE = ("draft", "settings", "match", "new_fighter")
GUARDS = {"token", "last", "seen"}  # With a bad one, a view would not look at the other fields.
VALUES = [*USUAL, *ODD, str(THEIRS + 1)]


@contextmanager
def reading():
    """Collects the parameters that a view looks for, whether or not they were sent."""
    read = []

    def spy(name):
        real = getattr(QueryDict, name)

        def look(self, key, *args, **kwargs):
            read.append((self, key))
            return real(self, key, *args, **kwargs)

        return patch.object(QueryDict, name, look)

    with spy("__getitem__"), spy("getlist"), spy("__contains__"):
        yield read


def stem(name):
    """Fields that differ by a number, or by the last word of a long list, are one kind of field."""
    name = re.sub(r"[0-9a-f]{16,}|\d+", "#", name)
    return re.sub(r"^(hire|keep|name|buy|sell|recruit|skill)[-_].*", r"\1", name)


def kind_of(ask):
    route = resolve(ask.path)
    words = [value for name, value in route.kwargs.items() if name in ("act", "key")]
    league = route.kwargs.get("slug") if route.view_name in OF_EACH_LEAGUE else None
    wish = re.split("[-:]", stem(str(ask.body.get("do", ""))))[0]
    names = frozenset(map(stem, ask.query if THOROUGH else ()))
    return ask.method, route.view_name, *words, league, wish, stem(ask.button), names


class Walk:
    def __init__(self, prober):
        self.prober, self.values, self.reach = prober, cycle(VALUES), Reach()
        self.depths, self.tried = {}, set()

    def visit(self, ways, depth=0):
        if self.depths.get(kind := kind_of(ways[-1]), DEPTH + 1) <= depth:
            return
        self.depths[kind] = depth
        if ways[-1].method == "POST" and not THOROUGH:
            self._spoil(ways[-1], kind, [], is_accepted=False)
            return
        for ask in ways:
            with reading() as read, self.prober.sending(ask) as answer:
                request = answer.response.wsgi_request
                parts = {id(request.GET): "query", id(request.POST): "body"}
                fields = [(parts[id(data)], name) for data, name in read if id(data) in parts]
                if answer.written or ask is ways[-1]:
                    self._go_on(answer, depth)
                    break
        self._spoil(ask, kind, fields, bool(answer.written))

    def _go_on(self, answer, depth):
        if depth < DEPTH:
            for ways in offers(answer.page, answer.url):
                self.visit(ways, depth + 1)

    def _spoil(self, ask, kind, read, is_accepted):
        route, sent = kind[1], [(part, name) for part in ("query", "body") for name in getattr(ask, part)]
        places = sorted({*sent, *read} - {("body", "csrfmiddlewaretoken")})
        league = resolve(ask.path).kwargs["slug"] if (ask.method, route) == ("POST", "draft") else None
        fields = {(route, league, is_accepted, part, stem(name)): (part, name) for part, name in places}
        new = [place for mark, place in fields.items() if mark not in self.tried]
        self.tried |= fields.keys()
        for part, name in new if THOROUGH else ():
            self._spoil_field(ask, part, name)
        part = "query" if ask.method == "GET" else "body"
        if (theirs := twin(ours := json.dumps(getattr(ask, part)))) != ours:
            self.prober.send(replace(ask, **{part: json.loads(theirs)}))
        if not new and (ask.method == "GET" or self.reach.routes[route]):
            return
        names = {name for where, name in places if where == part} - {"do", ask.button}
        groups = [ask.shown or names - GUARDS or names or {ask.button or "do"}]
        if guards := GUARDS.intersection(name for _part, name in new) - groups[0]:
            groups.append(guards)
        for group, value in product(groups, USUAL):
            self.reach.note(self.prober.send(ask.having(part, dict.fromkeys(group, value))).response, value)
        if THOROUGH and ask.body:
            self.prober.send(replace(ask, body={}))

    def _spoil_field(self, ask, part, name):
        for value in islice(self.values, min(EXAMPLES - 1, len(VALUES))):
            self._check_words(ask, name, value, self.prober.send(ask.having(part, {name: value})))
        value = getattr(ask, part).get(name)
        if (theirs := twin(ours := json.dumps(value))) != ours:
            self.prober.send(ask.having(part, {name: json.loads(theirs)}))
        if twin(name) != name:
            self.prober.send(ask.having(part, {twin(name): value or "1"}))

    def _check_words(self, ask, name, value, answer):
        """What a person can type is taken, or comes back in its field with an error."""
        if name in ask.typed and value in (HUGE, NUL, "-1") and not answer.written:
            route = resolve(ask.path).view_name
            if value[:50] not in answer.page:
                self.prober.blame(f"{route} loses its {stem(name)}", ask.having("body", {name: value}))
            elif value != "-1" and not re.search(r'class="[^"]*\berror', answer.page):
                self.prober.blame(f"{route} says nothing of its {stem(name)}", ask.having("body", {name: value}))
