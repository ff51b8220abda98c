"""Every page and form of the site, with bad values."""

import json
from itertools import product

from django.core.cache import caches
from django.db import connection, transaction
from django.urls import reverse

from accounts.models import User
from accounts.setup import first_admin_path, reset_path
from duels.report.bout import BoutSection
from leagues.models import Format
from leagues.models.reports import WINNER
from leagues.services import corrections
from tests.duels.club import Club
from tests.exchange.files import bring
from tests.support.routes import ADMIN, COMMISSIONERS, PUTS, ROUTES, TOKEN
from tests.support.world import World, found
from tests.sweeps.bad_input.offers import Ask
from tests.sweeps.bad_input.prober import HUGE, NUL, ODD, USUAL
from tests.sweeps.bad_input.reach import form_classes
from tests.sweeps.bad_input.walk import Walk, kind_of

WITHOUT_FIELDS = {BoutSection}


def _as_typed(data):
    return {name: value if type(value) is list else str(value) for name, value in data.items()}


def _rarer_forms(stage):
    """Those that the table of routes does not lead to."""
    cup = World(["human"] * 2, {"format": Format.KNOCK_OUT}, tracks_players=False, name="Cup")
    agents, moved = Club("007", 2, "Agents"), found("Moved in")
    bring(moved, "Team,Race\nA,Orc\nB,Orc\n")
    bring(moved, "Home,Away,Score\nA,B,2-1\n")
    corrections.begin(moved, imported := moved.league.fixtures.with_details().get())
    urls = [cup.match("AB").url("draft"), agents.match("AB").url("draft"), agents.url("new_fighter")]
    urls.append(reverse("draft", args=[moved.league.slug, imported.pk]))
    for game, fixture in ((stage.campaign, "battle"), (stage.club, "bout")):
        urls += [game.url("settings"), *(game.url(name, stage.args[fixture]) for name in ("draft", "match"))]
    teams = [team.pk for team in cup.teams.values()]
    seeds = {f"seed-{pk}": "1" for pk in teams}
    draw = ROUTES["draw"].data | seeds | {"competitors": teams, "format": Format.KNOCK_OUT, "placed": ""}
    placing = Ask.to("POST", cup.url("draw"), _as_typed(draw), shown=frozenset(seeds), button="placed")
    destination = {"move": "", "league": str(cup.league.pk), "name": "New"}
    moving = Ask.to("POST", stage.url("manage_referee"), destination, button="move")
    alone = {"page": TOKEN, "seen": json.dumps({WINNER: ""}), WINNER: "0"}  # With a shootout, there is no such field.
    deciding = Ask.to("POST", urls[0], alone, shown=frozenset({WINNER}), button=WINNER)
    return [deciding, placing, moving, *(Ask.to("GET", url) for url in urls)]


def _looked_for(prober):
    """The walk takes these fields for tried, since their views look for them before any form reads them."""
    stage = prober.pair.ours
    prober.act_as("commissioner")
    for value in USUAL:
        prober.send(Ask.to("GET", stage.url("content_copy"), {"of": value}))
        prober.send(Ask.to("POST", stage.url("content_import"), {"content": value}))


def _doors(walk):
    """The forms behind one-time links."""
    prober = walk.prober
    prober.act_as("anonymous")
    with transaction.atomic():
        User.objects.update(is_superuser=False)
        walk.visit([Ask.to("GET", first_admin_path())])
        transaction.set_rollback(True)
    people = prober.pair.ours.people
    walk.visit([Ask.to("GET", prober.client.get(reset_path(people["rival"], people["admin"])).url)])


def spoil_working_requests(prober):
    """One field at a time, so that a bad value gets past the other fields' checks and as far as it can go."""
    stage = prober.pair.ours
    prober.act_as("admin")
    values = [
        HUGE,
        NUL,
        ODD,
        USUAL[-1],
    ]  # What a database may refuse. Python judges the others, so one database is enough.
    if connection.vendor == "sqlite":
        values += ["", "-1", "[" * 3000, "²"]
    for name, route in ROUTES.items():
        if name.startswith("api:") and route.post:
            ask = Ask("PUT" if name in PUTS else "POST", stage.url(name), body=stage.data(name))
        else:
            ask = Ask.to("POST" if route.post else "GET", stage.url(name), _as_typed(stage.data(name)))
        part = "body" if route.post else "query"
        for field, value in product(getattr(ask, part), values):
            prober.glance(ask.having(part, {field: value}))


def sweep(prober):
    """Returns the routes and form classes that it did not reach."""
    caches["pages"].clear()  # Or a form would not see a value for which its page has been drawn already.
    stage, walk = prober.pair.ours, Walk(prober)
    routes = {name: route for name, route in ROUTES.items() if not name.startswith("api:")}
    starts = [
        (name, route.get, Ask.to("GET", stage.url(name), {} if route.post else _as_typed(route.data)))
        for name, route in routes.items()
        if route.get
    ]
    starts += [
        (name, route.post, Ask.to("POST", stage.url(name), _as_typed(stage.data(name))))
        for name, route in routes.items()
        if route.post
    ]
    starts += [("", COMMISSIONERS, ask) for ask in _rarer_forms(stage)]
    walk.depths = {kind_of(ask): 1 for _name, _allowed, ask in starts if ask.method == "GET"}  # Each has its turn.
    account = reverse("admin:accounts_user_change", args=[stage.people["rival"].pk])
    starts.append(("", ADMIN, Ask.to("POST", account, {"username": "new", "_save": ""}, button="_save")))
    with walk.reach.watching_forms():
        _doors(walk)
        _looked_for(prober)
        for name, allowed, ask in starts:
            is_entrance = name in ("account_login", "account_signup")
            prober.act_as("anonymous" if is_entrance else "commissioner" if "commissioner" in allowed else "admin")
            walk.visit([ask])
    taking_values = [name for name, route in routes.items() if route.post or route.data]
    return walk.reach.missed(taking_values, form_classes() - WITHOUT_FIELDS)
