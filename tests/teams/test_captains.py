"""The Team Captain's firing and replacement."""

import pytest
from django.core.cache import caches

from leagues.errors import Refused
from leagues.services import conflicts
from leagues.services.audit import verify_league
from teams.display.todo import tasks
from teams.entries import kinds
from teams.rules.building import Plan, Staff
from teams.services import captains, market, redraft
from tests.support.world import browser_of, statements, text


def serving(world):
    return [f"A{player.number}" for player in world.team("A").on_books if player.captain]


def name(world, shirt, actor=None):
    captains.name_captain(actor or world.coaches["A"], world.team("A"), world.player(shirt))


def is_prompted(world):
    return "Name a Team Captain" in [task.action for task in tasks(world.coaches["A"])]


def undo(world, nth=0):
    market.undo(world.coaches["A"], world.team("A"), market.undoable(world.team("A"))[nth][0].batch)


@pytest.fixture
def captain(world):
    world.rules(losses=False)
    return serving(world)[0]


@pytest.mark.parametrize("why", [kinds.FIRED, kinds.GAVE_UP])
def test_he_goes_only_after_losing_a_characteristic(world, captain, why):
    world.match("AB").hurt(captain, result="niggling").play(days_ago=2)
    with pytest.raises(Refused, match="only after losing a characteristic"):
        market.release(world.boss, world.team("A"), world.player(captain), why)
    market.release(world.boss, world.set(captain, MA=5).team("A"), world.player(captain), why)
    assert serving(world) == []


def test_another_is_named_from_either_page_and_undone(world, captain):
    match = world.match("AB").hurt(captain, result="dead").play()
    client, value = browser_of(world.coaches["A"]), world.team("A").value
    for url in (world.url("market", world.teams["A"]), match.url("after_match", world.teams["A"])):
        assert "Name one before its next match" in text(client.get(url))
        for _twice in range(2):
            client.post(url, {"do": "captain", "player": world.player("A9").pk, "batch": f"{len(url):032}"})
        assert (serving(world), world.player("A9").learnt, world.team("A").value) == (["A9"], ["pro"], value)
        assert "Name a Team Captain" not in text(client.get(url))
        undo(world)
        assert (serving(world), world.player("A9").learnt) == ([], [])
    assert verify_league(world.league) == []


def test_he_is_no_big_guy_and_has_pro_only_once(world, captain):
    world.match("AB").hurt(captain, result="dead").play()
    for shirt in ("A1", captain, "B9"):
        with pytest.raises(Refused, match="one of the team’s players, and not a Big Guy"):
            name(world, shirt)
    world.set("A9", spp=6).learn("A9", "pro")
    name(world, "A9")
    assert (world.player("A9").learnt, world.player("A9").added_value) == (["pro"], 20_000)
    with pytest.raises(Refused, match="no Team Captain to name"):
        name(world, "A10")
    with pytest.raises(Refused, match="no Team Captain to name"):
        captains.name_captain(world.boss, world.team("B"), world.player("B9"))


def test_after_the_next_match_only_a_commissioner_names_one(world, captain):
    world.match("AB").hurt(captain, result="dead").play(days_ago=2)
    world.match("AC").play(days_ago=1)
    assert "Name a Team Captain" not in text(browser_of(world.coaches["A"]).get(world.url("market", world.teams["A"])))
    with pytest.raises(Refused, match="only a commissioner"):
        name(world, "A9")
    name(world, "A9", world.boss)
    assert serving(world) == ["A9"]


def test_a_redraft_may_let_him_go_and_one_who_is_kept_take_over(world, captain):
    world.match("AB").play()
    redraft.open_break(world.boss, [world.team("A")])
    redraft.heal(world.boss, team := world.team("A"), {})
    keep = [player.pk for player in team.on_books if not player.captain]
    redraft.redraft(world.boss, team, keep, Plan((team.roster.linemen[0],), Staff()))
    assert is_prompted(world)
    name(world, "A9")
    assert serving(world) == ["A9"]


def test_his_firing_is_undone_only_after_his_successors_naming(world, captain):
    world.match("AB").hurt(captain, result="loses-MA").play()
    market.release(world.boss, world.team("A"), world.player(captain))
    assert is_prompted(world)
    name(world, "A9")
    with pytest.raises(Refused, match="Another Team Captain has been named"):
        undo(world, 1)
    undo(world)
    undo(world)
    assert serving(world) == [captain]


def test_a_correction_that_brings_him_back_puts_his_successor_in_doubt(world, captain):
    match = world.match("AB").hurt(captain, result="dead").play()
    name(world, "A9")
    match.correcting("casualty").correct()
    assert world.conflicts() == ["player.second-captain"]
    assert "in place of one who is back" in text(browser_of(world.boss).get(world.url("conflicts")))
    conflicts.reverse(world.boss, world.league.conflicts.get())
    assert (serving(world), world.player("A9").learnt, world.conflicts()) == ([captain], [], [])


def test_a_correction_that_heals_him_puts_his_firing_in_doubt(world, captain):
    match, former = world.match("AB").hurt(captain, result="loses-MA").play(), world.player(captain)
    market.release(world.boss, world.set("A", treasury=50_000).team("A"), former)
    market.hire(world.boss, world.team("A"), "human_lineman")
    match.correcting("casualty").correct()
    assert world.conflicts() == ["player.captain-fired"]
    conflicts.reverse(world.boss, world.league.conflicts.get())
    books = world.team("A").on_books
    assert (former in books, len({player.number for player in books}), world.conflicts()) == (True, 12, [])


def test_the_vacancy_is_a_task_and_shows_on_the_roster_until_the_next_match(world, captain):
    def prompts():
        team = world.url("team", world.teams["A"])
        link = world.url("market", world.teams["A"]) + "#captain"
        linked = [link in browser_of(world.coaches["A"]).get(url).text for url in ("/", team)]
        return [*linked, "No captain One may be named" in text(browser_of(None).get(team))]

    assert prompts() == [False] * 3
    world.match("AB").hurt(captain, result="dead").play(days_ago=2)
    assert prompts() == [True] * 3
    name(world, "A9")
    assert prompts() == [False] * 3
    undo(world)
    assert prompts() == [True] * 3
    world.match("AC").play(days_ago=1)
    assert prompts() == [False] * 3


@pytest.mark.parametrize("figure", ["dead", "left"])
def test_a_captain_lost_by_an_adjustment_is_replaced_too(world, captain, figure):
    world.match("AB").play()
    assert is_prompted(world.set(captain, **{figure: True}))


def test_the_task_takes_no_query(world, captain):
    def counts():
        for url in ("/", world.url("team", world.teams["A"])):
            caches["pages"].clear()
            with statements() as queries:
                client.get(url)
            yield len(queries)

    client = browser_of(world.coaches["A"])
    world.match("AB").hurt(captain, result="dead").play()
    vacant = list(counts())
    name(world, "A9")
    assert list(counts()) == vacant
