"""What follows a match: its money, and the coach's decisions."""

import pytest

from leagues.errors import Refused
from teams.aftermath import aftermath
from teams.models import Player
from teams.rules.advancements import Way
from teams.rules.aftermath import hateful, risen_positions
from teams.rules.catalogue import build, packaged
from teams.rules.editions import EDITIONS
from teams.rules.events import Given
from teams.services import advancements, events, market
from teams.services import aftermath as decisions
from tests.support.world import World, browser_of, fresh, text


def after(match, letter="A"):
    return aftermath(match.fixture, match.world.team(letter))


def decide(service, match, *args, letter="A"):
    return service(match.world.coaches[letter], match.fixture, match.world.team(letter), *args)


def page_of(match):
    return browser_of(match.world.coaches["A"]).get(match.url("after_match", match.world.teams["A"]))


def shirt_of(world, letter, position):
    """Give the shirt of a player of this position, hiring one if the team has none."""
    players = world.team(letter).players.filter(position_key=position)
    if not players.exists():
        market.hire(world.boss, world.set(letter, treasury=200_000).team(letter), position)
    return f"{letter}{players.first().number}"


def roll(world, shirt, way, category="", **typed):
    player = world.player(shirt)
    typed = {name.replace("__", "-"): value for name, value in typed.items()}
    advancements.roll(world.coaches[shirt[0]], player, player.advances + 1, way, typed, category)
    return advancements.pending(world.player(shirt))


def test_winnings_and_fans_follow_the_dice_and_fans_grow_past_the_limit_at_creation(world):
    world.set("A", fans=3).set("B", fans=2, treasury=0)
    world.match("AB").scores("A1").gate("A", crowd=1, fans=3).gate("B", crowd=1, fans=1, stalled="on").play()
    assert [(team.treasury, team.fans) for team in map(world.team, "AB")] == [(95_000, 4), (35_000, 1)]


def test_without_the_servers_dice_the_report_asks_for_those_it_needs(site):
    world = World(server_dice=False)
    match = world.match("AB").gate("A", crowd=1)
    with pytest.raises(Refused, match="cannot be filed yet"):
        match.file()
    assert text(browser_of(match.filer).get(match.url("draft"))).count("Type in this die.") == 1
    world.set("A", treasury=100_000)
    match.gate("B", crowd=1).play(days_ago=2)
    second = world.match("AC").gate("A", crowd=1).gate("C", crowd=1)
    assert "Team A has yet to roll for expensive mistakes" in text(browser_of(second.filer).get(second.url("draft")))
    with pytest.raises(Refused, match="Type in this die"):
        decide(decisions.finish, match, {"mistake": 1})
    decide(decisions.finish, match, {"mistake": 1, "minor_loss": 2})
    second.play()
    assert (world.team("A").treasury, world.league.rolls.count()) == (140_000, 0)


def test_house_values_of_spp_move_with_a_special_rule(site):
    world = World(races=("human", "orc", "human", "human")).rules(spp={"touchdown": 5})
    match = world.match("AB").scores("A1", "B1")
    match.tap("throw", "A1")
    match.tap("landing", "A9")
    with pytest.raises(Refused, match="does not count that"):
        match.tap("deflection", "A9")
    match.play()
    assert [world.player(shirt).spp for shirt in ("A1", "B1", "A9")] == [6, 4, 1]


def test_a_random_mvp_is_never_one_who_died_under_the_2020_rules(site, loaded):
    world = World(edition="bb2020").rules(mvp="random")
    match = world.match("AB").hurt("A1", result="dead").hurt("B1", result="dead")
    with pytest.raises(Refused, match="server draws the MVP"):
        match.tap("mvp", "A2")
    loaded(1, 2, 1, 16, 2)
    match.play()
    assert [world.player(shirt).spp for shirt in ("A1", "A2", "B1", "B2")] == [0, 4, 0, 4]


def test_an_mvp_among_six_nominees(world, loaded):
    match = world.rules(mvp="six").match("AB")
    for number in (9, 2, 3, 4, 5):
        match.tap("mvp", f"A{number}")
    with pytest.raises(Refused, match="different players"):
        match.tap("mvp", "A9")
    with pytest.raises(Refused, match="cannot be filed yet"):
        match.file()
    match.tap("mvp", "A7")
    loaded(5)
    match.play()
    assert [(player.number, player.spp) for player in world.team("A").on_books if player.spp] == [(7, 4)]


def test_a_concession_under_the_2025_rules(world):
    world.set("B", fans=3, treasury=0).set("B2", advances=3).set("B3", advances=3)
    match = world.match("AB").scores("B1")
    match.type(conceded=match.side("B")).gate("A", crowd=1, fans=1).gate("B", crowd=1, fans_lost=3)
    side = ("home", "away")[match.side("B")]
    match.type(**{f"{side}_loyalty_{world.player(shirt).pk}": die for shirt, die in (("B2", 3), ("B3", 4))})
    for act, shirt in (("mvp", "A1"), ("mvp", "A2"), ("awarded", "A1"), ("awarded", "A3")):
        match.tap(act, shirt)
    for act, shirt, message in (("mvp", "B1", "gets no MVP"), ("awarded", "A4", "no awarded touchdown left")):
        with pytest.raises(Refused, match=message):
            match.tap(act, shirt)
    match.play()
    assert [match.revision.score[match.side(letter)] for letter in "AB"] == [2, 0]
    assert [world.player(shirt).spp for shirt in ("A1", "A2", "A3", "B1")] == [7, 4, 3, 0]
    assert [(team.treasury, team.fans) for team in map(world.team, "AB")] == [(120_000, 2), (0, 1)]
    assert [world.player(shirt).left for shirt in ("B2", "B3")] == ["walked-out", ""]


def test_spiralling_expenses_and_the_winners_reroll(site, loaded):
    world = World(edition="crp")
    world.set("A", treasury=0).set("A1", added_value=1_900_000 - world.team("A").value)
    match = world.match("AB").scores("A1").gate("A", crowd_1=1, crowd_2=1).gate("B", crowd_1=1, crowd_2=1, winnings=1)
    match.play()
    assert (world.team("A").treasury, after(match, "B").may_reroll) == (0, False)
    loaded(6)
    decide(decisions.reroll_winnings, match)
    assert world.team("A").treasury == 50_000
    with pytest.raises(Refused, match="already done"):
        decide(decisions.reroll_winnings, match)


def test_the_apothecary_in_the_report_keeps_the_milder_roll_once_a_match(world):
    match = world.set("A", apothecary=1).match("AB").hurt("A1", apothecary=True, casualty=16, casualty_again=9)
    with pytest.raises(Refused, match="no apothecary left"):
        match.hurt("A2", apothecary=True)
    match.play()
    assert (world.player("A1").dead, world.player("A1").injured, after(match).treatable) == (False, True, [])


def test_a_roll_made_at_the_table_stands_and_its_removal_is_shown(world, loaded):
    match = world.match("AB").hurt("A2")
    event = match.tap("casualty", "A1", "crowd")
    loaded(16)
    page = browser_of(match.filer).post(
        match.url("injury", event), {"injury": "roll", "edits": 0, "roll": ""}, follow=True
    )
    assert ("Dead" in text(page), world.league.rolls.count()) == (True, 1)
    events.remove(match.filer, match.fixture, event)
    match.file()
    assert "rolled an injury for #1 (Team A), which this report does not list" in text(
        browser_of(None).get(match.url())
    )
    browser_of(match.filer).post(match.url("take_back"), {"revision": 1})
    match.hurt("A1", result="badly-hurt").play()
    assert world.player("A1").dead


def test_the_apothecary_called_after_the_servers_roll_survives_a_correction(world, loaded):
    loaded(16, 15)
    match = world.set("A", apothecary=1).match("AB").hurt("A1").hurt("A2").play()
    loaded(11)
    decide(decisions.call_apothecary, match, world.player("A1"))
    with pytest.raises(Refused, match="already done"):
        decide(decisions.call_apothecary, match, world.player("A2"))
    match.correcting().scores("B1").correct()
    assert [(player.dead, player.niggling) for player in map(world.player, ("A1", "A2"))] == [(False, 1), (True, 0)]


def test_one_dead_opponent_is_raised_for_free_if_he_is_neither_too_strong_nor_stunty(site):
    world = World(races=("shambling_undead", "human", "human", "human"))
    match = world.match("AB").hurt("B1", result="dead").hurt("B9", result="dead").hurt("B10", result="dead").play()
    assert ([corpse.number for corpse in after(match).corpses], after(match, "B").corpses) == ([9, 10], [])
    before = (world.team("A").treasury, world.team("A").value)
    raised = decide(decisions.raise_dead, match, world.player("B9"), "zombie_lineman", "Shambler")
    assert (world.team("A").treasury, world.team("A").value) == (before[0], before[1] + 40_000)
    assert (raised.name, after(match).corpses) == ("Shambler", [])
    match.correcting("casualty").correct()
    assert world.conflicts() == ["team.raised-the-living"]


@pytest.mark.parametrize(
    ("edition", "race", "positions"),
    [
        ("crp", "undead", ["zombie"]),
        ("crp", "necromantic", ["zombie"]),
        ("crp", "vampire", []),
        ("bb2020", "shambling_undead", ["zombie_lineman"]),
        ("bb2020", "vampire", ["thrall_lineman"]),
        ("bb2020", "tomb_kings", []),
        ("bb2025", "shambling_undead", ["skeleton_lineman", "zombie_lineman"]),
    ],
)
def test_what_the_dead_rise_as(edition, race, positions):
    catalogue = packaged(edition)
    assert [position.key for position in risen_positions(catalogue.edition, catalogue.rosters[race])] == positions


def test_masters_of_undeath_with_no_zombies_raise_their_linemen():
    catalogue = build(EDITIONS["bb2020"], {"rosters": {"tomb_kings": {"special_rules": ["masters_of_undeath"]}}})
    roster = catalogue.rosters["tomb_kings"]
    assert [position.key for position in risen_positions(catalogue.edition, roster)] == ["skeleton_lineman"]


def test_the_2020_dead_do_not_rise_as_skeletons(site):
    world = World(races=("shambling_undead", "human"), edition="bb2020")
    match = world.match("AB").hurt("B9", result="dead").play()
    with pytest.raises(Refused, match="only join as: Zombie Lineman"):
        decide(decisions.raise_dead, match, world.player("B9"), "skeleton_lineman")
    page = page_of(match).text
    assert '<option value="zombie_lineman">' in page
    assert '<option value="skeleton_lineman">' not in page


def test_typed_dice_that_give_a_useless_skill_are_refused(site):
    world = World(races=("necromantic_horror", "human"), edition="bb2020")
    shirt = shirt_of(world, "A", "wraith")
    with pytest.raises(Refused, match="Catch, which he could not use"):
        roll(world.set(shirt, spp=6), shirt, Way.RANDOM_SECONDARY, "agility", skill_half__1=1, skill_row__1=1)


def test_a_pa_is_gained_kept_through_a_broken_arm_and_adjusted(site):
    world = World(races=("necromantic_horror", "human"), edition="bb2020")
    shirt = shirt_of(world, "A", "wraith")
    roll(world.set(shirt, spp=18), shirt, Way.CHARACTERISTIC, improvement=14)
    world.learn(shirt, "PA", Way.CHARACTERISTIC)
    world.match("AB").hurt(shirt, result="loses-PA").play()
    shown = [str(world.player(shirt).characteristics[3])]
    client, url = browser_of(world.boss), world.url("adjust_player", world.player(shirt))
    for value in (4, 0, 6):
        form = client.get(url).context["form"]
        kept = {field.name: field.value() for field in form if field.value() is not None}
        assert client.post(url, kept | {"PA": value, "reason": "A slip."}).status_code == 302
        shown.append(str(world.player(shirt).characteristics[3]))
    assert shown == ["6+", "4+", "–", "6+"]
    assert "PA – → 6" in text(client.get(world.url("player", world.player(shirt))))


def test_hatred_picks_among_the_culprits_keywords_or_else_his_teams(site):
    world = World(races=("human", "necromantic_horror")).set("A3", hatreds=["Mort-vivant"])
    wraith = shirt_of(world, "B", "wraith")
    match = world.match("AB").hurt("A2", "block", wraith, result="niggling").hurt("A4", "foul", result="niggling")
    match.hurt("A3", "foul", wraith, result="niggling").play()
    assert {player.number: keywords for player, keywords in after(match).grudges.items()} == {
        2: {"undead", "wraith"},
        3: {"wraith"},
        4: {"construct", "ghoul", "human", "undead", "werewolf", "wraith", "zombie"},
    }
    for keyword in ("blocker", "zombie", "Anything"):
        with pytest.raises(Refused, match="culprit’s keywords"):
            decide(decisions.roll_hatred, match, world.player("A2"), keyword, {"hatred": 6})
    decide(decisions.roll_hatred, match, world.player("A2"), "undead", {"hatred": 6})
    assert "Gains Hatred (Undead)" in text(page_of(match))
    assert world.player("A3").skills[-1] == "Hatred (Mort-vivant)"
    match.correcting("casualty").hurt("A2", "block", "B11", result="niggling").correct()
    assert world.conflicts() == []


def test_a_hatred_is_in_doubt_when_its_culprit_turns_out_to_be_another(world):
    match = world.match("AC").hurt("A9", "block", "C1", result="niggling").play()
    decide(decisions.roll_hatred, match, world.player("A9"), "ogre", {"hatred": 6})
    match.correcting("casualty").hurt("A9", "foul", "C9", result="niggling").correct()
    assert world.conflicts() == ["player.hates-another"]


def test_a_troll_slayer_has_no_more_hatred_for_a_troll(site):
    world = World(races=("dwarf", "orc"))
    slayer, troll = shirt_of(world, "A", "troll_slayer"), shirt_of(world, "B", "troll")
    assert after(world.match("AB").hurt(slayer, "block", troll, result="niggling").play()).grudges == {}


def test_every_2025_player_has_a_keyword_to_hate_and_each_has_a_name():
    catalogue = packaged("bb2025")
    positions = [position for roster in catalogue.rosters.values() for position in roster.positions.values()]
    positions += [star.profile for star in catalogue.stars.values()]
    assert {keyword for position in positions for keyword in position.keywords} == set(catalogue.keywords)
    assert [position.key for position in positions if not hateful(position, ())] == []


def test_hatred_follows_an_injury_by_an_opponent(world):
    match = world.match("AB").hurt("A1", "block", "B1", result="niggling").hurt("A2", "crowd", result="niggling").play()
    assert after(match).grudges == {world.player("A1"): {"skaven"}}
    decide(decisions.roll_hatred, match, world.player("A1"), "skaven", {"hatred": 4})
    assert (world.player("A1").hatreds, after(match).grudges) == (["skaven"], {})
    match.correcting("casualty").correct()
    assert world.conflicts() == ["player.unhurt"]


@pytest.mark.parametrize(("edition", "price"), [("bb2020", 70_000), ("crp", 50_000)])
def test_a_journeyman_is_hired_with_what_he_has_earned(site, edition, price):
    world = World(edition=edition)
    match = world.set("A9", injured=True).match("AB")
    shirt = f"A{match.squad('A').journeymen[0].number}"
    match.scores(shirt, shirt).play()
    if edition == "crp":
        roll(world, shirt, Way.LEVEL, improvement__1=1, improvement__2=2)
    world.set("A", treasury=70_000).learn(shirt, "block", Way.LEVEL if edition == "crp" else Way.CHOSEN_PRIMARY)
    decide(decisions.hire_journeyman, match, world.player(shirt), "Kept")
    player = world.player(shirt)
    assert (world.team("A").treasury, player.on_books, player.skills, player.value) == (
        70_000 - price,
        True,
        ["Block"],
        70_000,
    )
    assert "Journeyman" in text(browser_of(None).get(match.url()))
    assert not match.correcting().scores("B1").correct().world.conflicts()
    assert "team.no-such-journeyman" in match.void().world.conflicts()


def test_a_bought_skill_must_be_legal_and_can_be_undone(world):
    world.set("A9", spp=7)
    for skill, way, message in (
        ("guard", Way.CHOSEN_PRIMARY, "cannot take"),
        ("guard", Way.CHOSEN_SECONDARY, "not enough SPP"),
    ):
        with pytest.raises(Refused, match=message):
            world.learn("A9", skill, way)
    world.learn("A9", "block")
    assert (world.player("A9").spp, world.player("A9").value) == (1, 80_000)
    market.undo(world.coaches["A"], world.team("A"), market.undoable(world.team("A"))[0][0].batch)
    assert (world.player("A9").spp, world.player("A9").learnt) == (7, [])


def test_the_servers_roll_binds_him_and_is_made_once(world, loaded):
    world.set("A9", spp=14)
    loaded(1, 2, 4, 6)
    assert [gain.key for gain in roll(world, "A9", Way.RANDOM_PRIMARY, "general")[1]] == ["dauntless", "wrestle"]
    assert roll(world, "A9", Way.CHARACTERISTIC)[0] is Way.RANDOM_PRIMARY
    with pytest.raises(Refused, match="finish it as he began"):
        world.learn("A9", "block")
    assert market.undoable(world.team("A")) == []
    world.learn("A9", "wrestle", Way.RANDOM_PRIMARY)
    market.undo(world.coaches["A"], world.team("A"), market.undoable(world.team("A"))[0][0].batch)
    assert (advancements.pending(world.player("A9"))[0], world.league.rolls.count()) == (Way.RANDOM_PRIMARY, 4)


@pytest.mark.database
def test_typed_dice_that_give_a_skill_he_has_are_refused_with_its_name(site):
    world = World(edition="bb2020").set("A11", spp=3, learnt=["block"])
    with pytest.raises(Refused, match="These dice give Block"):
        roll(world, "A11", Way.RANDOM_PRIMARY, "general", skill_half__1=1, skill_row__1=1)
    assert roll(world, "A11", Way.RANDOM_PRIMARY, "general", skill_half__1=4, skill_row__1=5) is None
    assert (world.player("A11").learnt, world.player("A11").added_value) == (["block", "tackle"], 10_000)


def test_a_characteristic_at_its_worst_stays_there_and_the_match_is_still_missed(world):
    world.set("A9", PA=6).match("AB").hurt("A9", result="loses-PA").play()
    assert (str(world.player("A9").characteristics[3]), world.player("A9").injured) == ("6+", True)


def test_the_sequence_cannot_finish_while_a_player_must_advance(world):
    match = world.set("A9", spp=14).match("AB").play()
    with pytest.raises(Refused, match="must take an advancement first: #9"):
        decide(decisions.finish, match, {})
    roll(world, "A9", Way.CHARACTERISTIC, improvement=6)
    world.learn("A9", "MA", Way.CHARACTERISTIC)
    assert "After the match" in text(browser_of(match.filer).get("/"))
    decide(decisions.finish, match, {})
    assert "After the match" not in text(browser_of(match.filer).get("/"))
    assert (str(world.player("A9").characteristics[0]), world.player("A9").spp) == ("7", 0)


def test_a_roll_for_expensive_mistakes_that_is_never_made_is_made_with_the_next_match(world, loaded):
    world.rules(typed_winnings=True)
    world.match("AB").gate("A", takings=265).gate("B", takings=0).play(days_ago=2)
    world.match("AC").gate("A", takings=10).gate("C", takings=0).play()
    assert world.team("A").treasury == 160_000


def test_a_league_can_do_without_expensive_mistakes(world):
    match = (
        world.rules(losses=False).set("A", treasury=900_000).match("AB").gate("A", crowd=1).gate("B", crowd=1).play()
    )
    decide(decisions.finish, match, {"mistake": 1})
    assert world.team("A").treasury == 930_000


def test_the_rules_desk_and_a_match_read_a_casualty_alike(world):
    world.set("A9", niggling=2).match("AB").hurt("A9", casualty=11, lasting=3).play()
    question = {"edition": "bb2025", "niggling": 2, "dice": [11, 3]}
    answer = browser_of(None).post("/api/v1/rules/casualty", question, content_type="application/json").json()
    assert (answer["loses"], world.player("A9").changes) == ("MA", [["MA", -1]])


@pytest.mark.database
def test_an_apothecary_whose_die_has_been_seen_is_spent(world):
    match = world.set("A", apothecary=1).match("AB")
    event = match.tap("casualty", "A1", "crowd")
    events.give_injury(match.filer, match.fixture, event, Given(apothecary=True), 0, roll_now=True)
    with pytest.raises(Refused, match="he has been used"):
        events.give_injury(match.filer, match.fixture, event, Given(), fresh(event).edits)
    events.remove(match.filer, match.fixture, event)
    with pytest.raises(Refused, match="no apothecary left"):
        match.hurt("A2", apothecary=True)


@pytest.mark.database
def test_a_journeyman_cannot_be_hired_first_to_advance_for_free(world):
    match = world.set("A9", injured=True).match("AB").scores("A12", "A12").play()
    decide(decisions.hire_journeyman, match, world.player("A12"))
    with pytest.raises(Refused, match="advances before he is hired"):
        world.learn("A12", "block")
    world.match("AC").play()
    world.learn("A12", "block")


def test_every_decision_of_the_guided_page_works_from_its_form(site, loaded):
    world = World(races=("vampire", "human", "human", "human"))
    world.set("A", apothecary=1, treasury=40_000).set("A9", injured=True)
    match = world.match("AB")
    journeyman = Player.objects.get(
        pk=match.tap("completion", f"A{match.squad('A').journeymen[0].number}").happening.player
    )
    loaded(1, 16)
    match.hurt("A1").hurt("A2", "block", "B1", result="niggling").hurt("B9", result="dead")
    match.play()
    client, url = browser_of(match.filer), match.url("after_match", world.teams["A"])
    for data in (
        {"do": f"treat-{world.player('A1').pk}-1"},
        {"do": f"hate-{world.player('A2').pk}", "keyword": "ogre", "hatred": 5},
        {"do": f"raise-{world.player('B9').pk}", "position": "thrall_lineman", "name": "Risen"},
        {"do": f"keep-{journeyman.pk}", "name": "Kept"},
    ):
        assert f'name="do" value="{data["do"]}"' in client.get(url).content.decode()
        assert client.post(url, data).status_code == 302
    team = world.team("A")
    assert (world.player("A1").dead, world.player("A2").hatreds) == (False, ["ogre"])
    assert ({player.name for player in team.on_books}, len({player.number for player in team.on_books})) == (
        {"", "Risen", "Kept"},
        len(team.on_books),
    )


def test_a_refusal_blames_another_match_only_if_there_is_one(world):
    first, second = world.match("AB").play(days_ago=2), world.match("AC").play(days_ago=1)
    with pytest.raises(Refused, match="settled since"):
        decisions.finish(world.boss, first.fixture, world.team("A"), {})
    second.void()
    with pytest.raises(Refused, match="no longer the team’s last match"):
        decisions.finish(world.boss, second.fixture, world.team("A"), {})


@pytest.mark.parametrize("is_called", [True, False])
def test_whoever_confirms_a_report_sees_that_the_apothecary_was_called(world, is_called):
    world.set("A", apothecary=True)
    match = world.match("AB").hurt("A2", apothecary=is_called).file()
    events = text(browser_of(match.opponent).get(match.url())).partition("Victim: #2")[2].partition("Line-ups")[0]
    assert ("Apothecary" in events) == is_called


def test_the_reports_events_say_what_typed_dice_come_to(world):
    match = world.match("AB").hurt("B1", casualty=15)
    assert "Dead · Dice: 15" in text(browser_of(match.filer).get(match.url("draft")))
