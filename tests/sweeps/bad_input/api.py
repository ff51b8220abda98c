"""Every parameter and every part of every body that the API's own schema describes, with bad values."""

import json
import re

from django.urls import resolve

from tests.support.routes import PUTS, ROUTES
from tests.sweeps.bad_input.neighbours import THEIRS, twin
from tests.sweeps.bad_input.offers import Ask
from tests.sweeps.bad_input.prober import HUGE, NUL, ODD, THOROUGH, USUAL
from warbands.services import battles

ALWAYS = ["", 10**30, -1, NUL]
OTHERS = [None, [], {}, True, 0, 2**31, 2**63 - 1, 1.5, float("nan"), HUGE, [0] * 5000, THEIRS + 1, *ODD[-3:]]
OTHERS += ["0001-01-01T00:00+23:00", "9999-12-31T23:59Z", "\ud800"]
BODIES = ["", "null", "[]", "{", "[" * 100_000, HUGE, '{"a": 1e999}', "\0", b"\xff\xfe", " " * 300_000]


class Schema:
    def __init__(self, document):
        self.document = document

    def operation(self, ask):
        template = re.sub(r"<(?:\w+:)?(\w+)>", r"{\1}", "/" + resolve(ask.path).route)
        return self.document["paths"][template][ask.method.lower()]

    def taking_values(self):
        """The operations that have a body or a query."""
        return {
            operation["operationId"]
            for methods in self.document["paths"].values()
            for operation in methods.values()
            if "requestBody" in operation or any(parameter["in"] == "query" for parameter in operation["parameters"])
        }

    def options(self, node):
        if "$ref" in node:
            return self.options(self.document["components"]["schemas"][node["$ref"].rpartition("/")[2]])
        branches = node.get("anyOf") or node.get("oneOf")
        return [option for branch in branches for option in self.options(branch)] if branches else [node]

    def sample(self, node):
        node = self.options(node)[0]
        if node.get("type") == "object":
            return {name: self.sample(node["properties"][name]) for name in node.get("required", ())}
        plain = {"array": [], "boolean": False, "string": "a"}.get(node.get("type"), node.get("minimum", 1))
        return node.get("enum", [node.get("const", plain)])[0]

    def places(self, node, value):
        """For each part of a value, a function that gives the whole with something else there."""
        yield lambda bad: bad
        for option in self.options(node):
            if option.get("type") == "object":
                whole = value if isinstance(value, dict) else self.sample(option)
                parts = option.get("properties")
                if parts is None:
                    yield lambda bad, whole=whole: whole | {str(bad): 1}
                    parts = dict.fromkeys(whole or ["a"], option["additionalProperties"])
                for name, part in parts.items():
                    for put in self.places(part, whole.get(name)):
                        yield lambda bad, whole=whole, name=name, put=put: whole | {name: put(bad)}
            elif option.get("type") == "array":
                first, *rest = value or [None]
                for put in self.places(option.get("items", {}), first):
                    yield lambda bad, rest=rest, put=put: [put(bad), *rest]


def _requests(stage):
    for name, route in ROUTES.items():
        if name.startswith("api:") and route.post:
            yield Ask("PUT" if name in PUTS else "POST", stage.url(name), body=stage.data(name))
    battles.roll_old_wounds(
        stage.campaign.boss, stage.campaign.league.fixtures.with_details().get(pk=stage.args["battle"])
    )
    args, player = stage.args, stage.args["player"]
    sides = stage.world.league.fixtures.with_details().get(pk=args["drafted"]).competitors
    side = [side.pk for side in sides].index(args["team"])
    casualty = {"act": "casualty", "side": side, "player": player, "by": "crowd", "dice": {"casualty": 1}}
    fall = {"act": "out-of-action", "warrior": stage.campaign["A0"].id, "dice": [41]}
    for game, fixture, fields, event in (
        (stage.world, "drafted", {"referee": args["referee"], "turns_near": 9}, casualty),
        (stage.campaign, "battle", {"scenario": "breakthrough"}, fall),
    ):
        body = {"fields": fields, "events": [event], "replace": True}
        yield Ask("POST", game.url("api:file_report", args[fixture]), body=body)


def sweep(prober):
    """Returns the operations that it did not reach."""
    prober.act_as("commissioner")
    stage = prober.pair.ours
    schema = Schema(prober.client.get("/api/v1/openapi.json").json())
    statuses, reached = set(), set()

    def send(ask):
        response = prober.send(ask).response
        statuses.add(response.status_code)
        if response.status_code not in (401, 403, 404, 405):
            reached.add(schema.operation(ask)["operationId"])
        if 400 <= response.status_code < 500 and not ("json" in response["Content-Type"] and response.json()["detail"]):
            prober.blame(f"A {response.status_code} does not say why", ask)

    for name, route in ROUTES.items():
        if name.startswith("api:") and route.get and "openapi" not in name:
            ask = Ask("GET", stage.url(name))
            for parameter in schema.operation(ask)["parameters"]:
                for value in (*USUAL, *ODD * THOROUGH, THEIRS + 1) if parameter["in"] == "query" else ():
                    send(ask.having("query", {parameter["name"]: value}))
    for ask in _requests(stage):
        assert prober.send(ask).response.status_code in (200, 201), ask  # Or bad values would stop at its own fault.
        if described := schema.operation(ask).get("requestBody"):
            for put in schema.places(described["content"]["application/json"]["schema"], ask.body):
                for value in ALWAYS + OTHERS * THOROUGH:
                    send(Ask(ask.method, ask.path, body=put(value)))
        send(Ask(ask.method, ask.path, body=json.loads(twin(json.dumps(ask.body)))))
        halves = [json.dumps(ask.body | {name: "\ud800"}) for name in ask.body]
        for body in [*BODIES, *halves]:
            send(Ask(ask.method, ask.path, body=body, headers={"Content-Type": "application/json"}))
    for body in BODIES:
        send(Ask("PUT", stage.url("api:content"), body=body, headers={"Content-Type": "application/toml"}))
    assert {200, 201, 400, 409, 413, 422} <= statuses, statuses
    return schema.taking_values() - reached
