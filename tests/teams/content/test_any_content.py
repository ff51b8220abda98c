"""Whatever content is accepted, the league can be played with it. The edits are random, and lean to the extremes."""

import os
import random
from contextlib import suppress
from functools import partial

import pytest

from leagues.content import edits, files
from leagues.content import specs as shared
from leagues.content.books import BadContent, keeper_of
from leagues.content.checking import checked
from leagues.errors import Refused
from leagues.models.league import new_token
from leagues.services import content
from leagues.services.audit import verify_league
from teams.content import specs
from teams.content.books import book_of
from teams.rules import advancements as rules
from teams.rules.building import Brief, problems
from teams.rules.catalogue import build
from teams.rules.editions import EDITIONS
from teams.rules.events import HireRole
from teams.rules.starters import starter
from teams.services import advancements, hiring
from tests.support.world import World, browser_of, fresh, without_contexts

SEEDS = int(os.environ.get("EXAMPLES", "1"))
JUNK = [None, True, -1, 10**30, 1.5, "", "x" * 999, "\0", [], [[]], [1], [{}], {}, {"en": 1}, {"for": 1}, {"a": {}}]
NAMES = ["%(name)s", "{0}", "<b>", "Ярость", "a · b", "x" * 50]
TELLING = ["loner", "insignificant", "regeneration", "decay", "stunty", "hatred", "pro", "any", "human"]
TELLING += ["team_captain", "low_cost_linemen", "masters_of_undeath"]


def value_for(spec, tables, dice):
    keys = list(spec.source.options(tables)) if spec.source else []
    keys = list(
        dict.fromkeys([key for key in TELLING if key in keys and dice.random() < 0.3] + dice.sample(keys, len(keys)))
    )
    some = keys[: dice.choice([0, 1, 2, 3, 14])]
    match spec:
        case specs.Characteristics():
            ranges = [specs.stat_range(spec.edition, stat) for stat in spec.edition.stats]
            return [dice.choice([allowed[0], allowed[-1]]) for allowed in ranges]
        case specs.Groups():
            return [[key] for key in some]
        case specs.SkillValues():
            return {}
        case specs.Discount():
            return dice.choice([{}, {"for": some, "cost": 0, "max": dice.choice([1, 3, 99])}])
        case specs.ApothecaryRule():
            return dice.choice([True, False, "any"])
        case shared.Keys():
            return some
        case shared.Key():
            return dice.choice([*some, ""])
        case shared.Flag():
            return dice.random() < 0.5
        case shared.Count():
            return dice.choice([spec.lowest, 2, 11, spec.highest])
        case shared.Price():
            return dice.choice([0, 0, 1000, 50_000, spec.highest])
    return f"{dice.choice(NAMES)} {dice.randrange(1000)}"


def random_edit(dice, stored):
    """Mostly of the human roster, and of the league's own rows."""
    book, tables = stored.book, stored.tables
    near = [place for place in stored.rows if place[:2] == ("rosters", "human") or stored.is_own(place)]
    far = [
        place for place in stored.rows if place[0] in ("inducements", "skills") or "hired_with" in stored.rows[place]
    ]
    place = dice.choice(dice.choice([near, near, far]))
    table, luck = book.table_of(place), dice.random()
    if luck < 0.25:
        shelf = dice.choice([place[:-1], ("stars",), ("rosters",)])
        table = book.tables[shelf[-1]]
        wanted = (spec for spec in table.specs if spec.required or spec.name == "en" or dice.random() < 0.3)
        row = {**table.start, **{spec.name: value_for(spec, tables, dice) for spec in wanted}}
        return edits.added(stored, edits.new_place(stored, shelf, row), row)
    if luck < 0.3:
        return edits.deleted(stored, place)
    if luck < 0.33:
        category = dice.choice(["general", "agility"])
        banned = [other for other, row in stored.under("skills").items() if row["category"] == category]
        return {**stored.own, **{other: {**stored.own.get(other, {}), "retired": True} for other in banned[1:]}}
    chosen = dice.sample(list(table.fields.values()), 2)
    return edits.amended(stored, place, {spec.name: value_for(spec, tables, dice) for spec in chosen})


class CountedDice:
    def __init__(self, dice):
        self.dice, self.left = dice, 2000

    def roll(self, die, question):
        self.left -= 1
        assert self.left, "The roll does not end."
        return self.dice.choice(die.faces)


@pytest.mark.parametrize("edition", EDITIONS)
def test_a_value_of_any_type_is_accepted_or_refused_and_never_breaks_the_check(edition):
    book, refused = book_of(edition), 0
    for table in book.tables.values():
        place = next(place for place in book.rows if place[-2] == table.name)
        for name in table.fields:
            for junk in JUNK:
                try:
                    files.write(checked(book, {place: {name: junk}}))
                except BadContent:
                    refused += 1
    assert refused > 500


@pytest.mark.parametrize("seed", range(SEEDS))
@pytest.mark.parametrize("edition", EDITIONS)
def test_accepted_content_gives_legal_teams_and_random_skills_and_survives_its_file(edition, seed):
    dice, book = random.Random(f"{edition}{seed}"), book_of(edition)
    stored, accepted = checked(book, {}), 0
    for _ in range(120):
        try:
            stored = checked(book, random_edit(dice, stored))
        except BadContent:
            continue
        accepted += 1
        catalogue = build(EDITIONS[edition], stored.overlay)
        for roster in map(catalogue.rosters.get, stored.overlay.get("rosters", ())):
            rich = Brief(catalogue, roster, budget=10**9)
            assert list(problems(rich, starter(rich).plan(rich.edition))) == []
            starter(Brief(catalogue, roster, budget=100_000, fewest=16)).plan(rich.edition)
            for position in roster.positions.values():
                learner = rules.Learner(catalogue, position, spp=99)
                for way in set(rules.ways(learner)) & set(rules.RANDOM):
                    for category in learner.categories(way):
                        assert rules.gains(learner, way, rules.roll(learner, way, category, CountedDice(dice)))
    assert accepted > 40
    assert checked(book, files.read(book, files.write(stored))).own == stored.own


def shake(world, dice, times):
    for _ in range(times):
        with suppress(BadContent):
            content.save(world.boss, partial(random_edit, dice))


def visit(world, match):
    league, client = fresh(world.league), browser_of(world.boss)
    stored = keeper_of(league).content
    urls = [world.url(route) for route in ("content", "teams", "new_team", "house_rules", "audit", "leaders")]
    urls += [world.url("content_listing", table) for table in ("stars", "inducements")]
    urls += [
        world.url(route, ".".join(place))
        for place in list(stored.own)[::4]
        for route in ("content_row", "content_edit")
    ]
    urls += [f"{world.url('build_team')}?race={race}" for race in stored.overlay.get("rosters", ())]
    urls += [world.url(route, world.teams["A"]) for route in ("team", "market", "rebuild_team", "print_roster")]
    urls += [world.url("player", world.player("A1"))]
    urls += [match.url("after_match", world.teams["A"])] * (match.status == "settled")
    urls += [match.url(route) for route in ("match", "line_ups", "draft", "print_match")]
    urls += [world.url(f"api:{route}") for route in ("catalogue", "teams", "players")]
    with without_contexts():
        assert [url for url in urls if client.get(url, follow=True).status_code != 200] == []


@pytest.mark.sweep
@pytest.mark.parametrize("seed", range(SEEDS))
@pytest.mark.parametrize("edition", EDITIONS)
def test_a_match_is_played_and_corrected_and_its_pages_open_while_the_content_changes(site, edition, seed):
    dice, world = random.Random(f"{edition}{seed}"), World(["human"] * 2, edition=edition)
    world.set("A", treasury=3_000_000).set("B", rerolls=50).set("A1", spp=60)
    world.set("A2", dead=True).set("A3", injured=True)
    match = world.match("AB")
    shake(world, dice, 50)
    catalogue = world.team("A").catalogue
    items = [(key, HireRole.MERCENARY) for key in catalogue.rosters["human"].positions]
    items += [(key, None) for key in (*catalogue.inducements, *list(catalogue.stars)[-8:])]
    for key, role in dice.sample(items, 12):
        with suppress(Refused):
            hiring.hire(world.boss, match.fixture, match.side("A"), key, new_token(), role=role)
    shake(world, dice, 10)
    visit(world, match)
    for hire in match.squad("A").hires[::-1]:  # A draft's hires may have lost their grounds, which holds up its filing.
        with suppress(Refused):
            hiring.drop(world.boss, match.fixture, match.side("A"), hire.key)
    match.scores("A1").hurt("B1", "block", "A1").hurt("A4").play()
    player = world.player("A1")
    for way in sorted(set(rules.ways(player.learner)) - set(rules.CHOSEN))[-1:]:
        advancements.roll(world.boss, player, 1, way, {}, next(iter(player.learner.categories(way)), ""))
    shake(world, dice, 30)
    match.correcting("touchdown").correct()
    visit(world, match)
    assert (world.league.content_changes.count() > 30, verify_league(fresh(world.league))) == (True, [])
