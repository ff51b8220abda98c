"""Inducements, stars, mercenaries and Prayers, on a match's draft."""

import re

import pytest
from django.urls import reverse

from leagues.errors import Refused
from leagues.models import Revision
from leagues.services.audit import verify_league
from teams.models import Player
from teams.rules.events import Given, HireRole
from teams.services import affiliations, hiring, lineups, market, prayers
from teams.services.events import give_injury
from tests.support.world import World, browser_of, program_of, text
from tests.teams.test_medics import section


def underdog(edition="bb2025", race="human", rerolls=20):
    """A is several hundred thousand behind C."""
    world = World(races=(race, "human", "human", "human"), edition=edition).set("C", rerolls=rerolls)
    return world, world.match("AC")


def other(match, letter, role, name, thousands=10):
    hiring.hire_other(match.filer, match.fixture, match.side(letter), HireRole(role), name, 1000 * thousands, name)


def drop(match, letter, actor=None, nth=0):
    key = match.squad(letter).hires[nth].key
    hiring.drop(actor or match.filer, match.fixture, match.side(letter), key)


def test_a_star_brings_his_profile_scores_and_leaves_no_entry(site):
    world, match = underdog()
    match.hires("A", "griff_oberwald")
    star = match.squad("A").playing[-1]
    assert (str(star.shirt), star.position.stats["ST"], "Block" in star.skills) == ("#80 Griff Oberwald", 4, True)
    assert match.squad("A").value == world.team("A").current_value
    match.scores("A80").play()
    assert "Griff Oberwald (300k)" in text(browser_of(None).get(match.url()))
    assert (world.kinds(subject_type="player", subject_id=star.pk), verify_league(world.league)) == ([], [])


def test_typed_stars_keep_within_the_limits_too(site):
    _world, match = underdog()
    other(match, "A", "star", "Bob")
    with pytest.raises(Refused, match="bob is hired already"):
        other(match, "A", "star", "bob")
    other(match, "A", "star", "Mighty Jim")
    with pytest.raises(Refused, match="Star players: 2 at most"):
        other(match, "A", "star", "Ann")
    assert "Bob (10k, typed in)" in text(browser_of(None).get(match.play().url()))


def test_a_player_brought_back_beside_a_star_can_stop_the_filing(site):
    world, match = underdog()
    world.set("A", treasury=250_000)
    for _ in range(5):
        market.hire(world.boss, world.team("A"), "human_lineman")
    with pytest.raises(Refused, match="past 16 players"):
        match.hires("A", "akhorne_the_squirrel")
    everyone = [player.pk for player in match.squad("A").playing]
    lineups.pick(match.filer, match.fixture, match.side("A"), everyone[:15])
    match.hires("A", "akhorne_the_squirrel")
    lineups.pick(match.filer, match.fixture, match.side("A"), everyone)
    assert "cannot take a team past 16 players" in text(browser_of(match.filer).get(match.url("line_ups")))
    with pytest.raises(Refused, match="cannot be filed yet"):
        match.file()


def test_a_star_of_a_league_that_the_team_has_left_stops_the_filing(site):
    world, match = underdog(race="halfling")
    affiliations.choose(world.boss, world.team("A"), "woodland_league")
    lineups.pick(match.filer, match.fixture, match.side("A"), [player.pk for player in match.squad("A").playing][:11])
    match.hires("A", "swiftvine_glimmershard")
    affiliations.choose(world.boss, world.team("A"), "halfling_thimble_cup")
    assert match.squad("A").problems == ["Team A · This team cannot hire Swiftvine Glimmershard."]


def test_a_star_hired_again_keeps_what_he_did(site):
    _world, match = underdog()
    match.hires("A", "griff_oberwald").scores("A80")
    drop(match, "A")
    assert "is no longer hired" in text(browser_of(match.filer).get(match.url("draft")))
    match.hires("A", "griff_oberwald").play()
    assert (sum(match.revision.score), Player.objects.filter(role="star").count()) == (1, 1)


@pytest.mark.parametrize(("edition", "fielded"), [("bb2025", 12), ("bb2020", 11)])
def test_in_2020_a_star_hired_by_both_teams_plays_for_neither(site, edition, fielded):
    world, match = underdog(edition)
    world.set("C", treasury=100_000).rules(typed_winnings=True)
    for letter in "CA":
        match.hires(letter, "akhorne_the_squirrel")
    assert [len(match.squad(letter).playing) for letter in "AC"] == [fielded, fielded]
    match.gate("A", takings=0).gate("C", takings=0).play()
    assert world.team("C").treasury == 20_000


def test_a_mercenary_has_his_skill_and_loner(site):
    _world, match = underdog()
    match.hires("A", "human_lineman", role=HireRole.MERCENARY, skill="block", name="Sellsword")
    squad = match.squad("A")
    assert (squad.playing[-1].skills, str(squad.purchases[0])) == (
        ["Loner (4+)", "Block"],
        "Sellsword · Human Lineman + Block (130k)",
    )
    with pytest.raises(Refused, match="pick a primary skill"):
        match.hires("A", "human_lineman", role=HireRole.MERCENARY, skill="dodge")


def test_riotous_rookies_pass_sixteen_add_no_value_and_can_be_hired(site, loaded):
    world, match = underdog("bb2020", "snotling")
    before = match.squad("A")
    match.hires("A", "riotous_rookies")
    loaded(3, 2)
    hiring.roll_rookies(match.filer, match.fixture, match.side("A"), {})
    squad = match.squad("A")
    assert (len(squad.playing) - len(before.playing), squad.value, squad.problems) == (6, before.value, [])
    assert len(squad.playing) > 16
    with pytest.raises(Refused, match="only a commissioner"):
        drop(match, "A", world.coaches["A"])
    match.play()
    page = browser_of(world.boss).get(match.url("after_match", world.teams["A"].pk))
    assert len(page.context["journeymen"]) == 6


def test_low_cost_journeymen_add_nothing_to_the_current_value(site):
    world, match = underdog(race="snotling")
    lineups.pick(match.filer, match.fixture, match.side("A"), [])
    assert (len(match.squad("A").journeymen), match.squad("A").value) == (
        11,
        world.team("A").rerolls * 70_000 + world.team("A").apothecary * 50_000,
    )


def test_a_report_from_before_is_corrected_under_its_own_rulings(site):
    world = World(edition="bb2020").rules(typed_winnings=True).set("A", treasury=60_000)
    match = world.set("C", rerolls=5).match("AC")
    other(match, "A", "inducement", "Keg", 50)
    match.gate("A", takings=0).gate("C", takings=0).play()
    parts = match.revision.parts
    del parts["blood-bowl"]["rulings"]
    mine, theirs = (parts["blood-bowl"]["lineups"][match.side(letter)] for letter in "AC")
    theirs |= {"staff": mine["staff"], "value": mine["value"]}
    mine["paid"] = 50_000
    Revision.objects.filter(pk=match.revision.pk).update(parts=parts)
    match.correcting().scores("A1").correct()
    assert (world.team("A").treasury, world.conflicts()) == (10_000, [])
    assert "Keg (50k)" in text(browser_of(None).get(match.url()))


def test_prayers_bought_in_2025_change_the_spp_of_their_team(site):
    world, match = underdog()
    match.hires("A", *["prayer_to_nuffle"] * 3)
    with pytest.raises(Refused, match="Perfect Passing already"):
        match.prays("A", 10, 10, 13)
    match.prays("A", 10, 11, 13)
    for shirt in ("A1", "C1"):
        match.tap("completion", shirt)
    match.tap("catch", "A2")
    with pytest.raises(Refused, match="Prayer rewards it"):
        match.tap("catch", "C2")
    match.hurt("C5", "foul", "A3").hurt("C6", "crowd", "A4").hurt("A6", "foul", "C3").play()
    assert [world.player(shirt).spp for shirt in ("A1", "C1", "A2", "A3", "A4", "C3")] == [2, 1, 1, 2, 0, 0]
    assert "Fouling Frenzy · A casualty by a foul earns 2 SPP." in text(browser_of(None).get(match.url()))
    match.correcting("completion").correct()
    assert [world.player(shirt).spp for shirt in ("A1", "A2", "A3")] == [0, 1, 2]


def test_the_server_rolls_a_duplicate_prayer_again_and_the_same_after_a_removal(site, loaded):
    world, match = underdog()
    loaded(3, 3, 9)
    match.hires("A", "prayer_to_nuffle", "prayer_to_nuffle").prays("A")
    assert match.squad("A").prayers == ("stiletto", "moles")
    with pytest.raises(Refused, match="only a commissioner"):
        drop(match, "A", world.coaches["A"])
    drop(match, "A", world.boss)
    assert match.squad("A").prayers == ("stiletto",)
    assert match.hires("A", "prayer_to_nuffle").prays("A", 1, 10).squad("A").prayers == ("stiletto", "moles")


def test_a_2020_prayer_counts_for_its_drive_and_lapses_when_the_gap_is_spent(site):
    world, match = underdog("bb2020", rerolls=4)
    assert match.prays("A", 12, 10).squad("A").prayers == ("necessary_violence", "perfect_passing")
    assert match.hires("A", "keg").squad("A").prayers == ("necessary_violence",)
    assert "do not count: Perfect Passing." in text(browser_of(match.filer).get(match.url("line_ups")))
    prayers.win(match.filer, match.fixture, match.side("C"), 1, {"prayer-1": 11})
    match.tap("casualty", "C5", "block", "A1", in_prayer=True)
    match.tap("casualty", "C6", "block", "A2")
    match.tap("casualty", "A6", "crowd", "C1", in_prayer=True)
    match.play()
    assert [world.player(shirt).spp for shirt in ("A1", "A2", "C1")] == [3, 2, 2]


def test_the_pad_asks_who_did_it_when_a_skill_or_a_prayer_makes_it_matter(site):
    _world, match = underdog("bb2020", rerolls=4)
    match.prays("A", 13, 1)

    def picker():
        who = f"{match.side('C')}:{match.id_of('C5')}"
        return (
            browser_of(match.filer).post(match.url("tap", "casualty"), {"token": "a" * 32, "who": who}).content.decode()
        )

    assert f'value="foul:{match.id_of("A1")}"' in picker()
    assert 'name="in_prayer_foul" checked' in picker()
    match.scores("A1")
    prayers.win(match.filer, match.fixture, match.side("A"), 1, {"prayer-1": 12})
    assert 'name="in_prayer_foul">' in picker()
    assert 'name="in_prayer_block" checked' in picker()
    who, by = f"{match.side('C')}:{match.id_of('C6')}", f"foul:{match.id_of('A2')}"
    tapped = {"token": "b" * 32, "who": who, "by": by, "in_prayer_block": "on"}
    browser_of(match.filer).post(match.url("tap", "casualty"), tapped)
    assert (match.events[-1].happening.by, match.events[-1].happening.in_prayer) == ("foul", False)


@pytest.mark.parametrize(
    ("cause", "skill"),
    [("arm-bar", "arm_bar"), ("lethal-flight", "lethal_flight"), ("special-action", "violent_innovator")],
)
def test_in_2025_three_skills_earn_the_spp_of_their_casualties(world, cause, skill):
    match = world.set("A1", learnt=[skill]).match("AC")
    with pytest.raises(Refused, match="lacks that skill"):
        match.hurt("C5", cause, "A2")
    match.hurt("C5", cause, "A1").play()
    assert (world.player("A1").spp, world.entrant("A").tallies["casualties"]) == (2, 1)


def test_in_2020_an_arm_bar_earns_nothing(site):
    match = World(edition="bb2020").set("A1", learnt=["arm_bar"]).match("AC")
    with pytest.raises(Refused, match="does not count that"):
        match.hurt("C5", "arm-bar", "A1")


def test_the_page_offers_what_the_team_can_afford_at_its_own_prices(site):
    _world, match = underdog(race="goblin", rerolls=5)
    page = browser_of(match.filer).get(match.url("line_ups"))
    shop = next(bench.shop for bench in page.context["benches"] if bench.squad.side == match.side("A"))
    assert {offer.inducement.key: (offer.price, offer.most) for offer in shop.inducements.offers}["bribe"] == (
        50_000,
        6,
    )
    offers = shop.inducements.offers + shop.stars.offers + shop.mercenaries.offers
    assert max(offer.price for offer in offers) <= shop.shopper.left < shop.stars.cheapest
    assert "Cancels one sending-off on a 2+." in text(page)
    assert "until this team has made its pick: regional league" in text(page)


def put(match, mine, theirs=None):
    sides = [mine, theirs or {}][:: 1 if match.side("A") == 0 else -1]
    url = reverse("api:hires", args=[match.world.league.slug, match.pk])
    return program_of(match.filer).put(url, {"sides": sides}, content_type="application/json")


@pytest.mark.database
def test_a_program_files_hires_prayers_and_a_stars_touchdown(site):
    world, match = underdog(race="ogre")
    world.set("C", treasury=100_000)
    hires = [
        {"kind": "star", "key": "grak"},
        {"key": "riotous_rookies", "dice": [1, 1]},
        {"key": "prayer_to_nuffle"},
        {"name": "Lucky socks", "price": 5000},
    ]
    mine = {"choice": "badlands_brawl", "hires": hires, "prayers": [10]}
    lineups.pick(match.filer, match.fixture, match.side("A"), [player.pk for player in match.squad("A").playing][:11])
    answers = [put(match, mine, {"hires": [{"key": "bribe"}]}).json() for _twice in range(2)]
    assert answers[0] == answers[1]
    side = answers[0]["sides"][match.side("A")]
    assert [hire["key"] for hire in side["hires"]] == [
        "grak",
        "crumbleberry",
        "riotous_rookies",
        "prayer_to_nuffle",
        "",
    ]
    assert (len(side["line_up"]), side["prayers"][0]["key"]) == (16, "perfect_passing")
    events = [
        {"act": "touchdown", "side": match.side("A"), "player": side["hires"][0]["player"]},
        {"act": "completion", "side": match.side("A"), "player": side["line_up"][0]["id"]},
    ]
    url = reverse("api:file_report", args=[world.league.slug, match.pk])
    filed = program_of(match.filer).post(url, {"events": events}, content_type="application/json")
    assert filed.status_code == 201
    assert [entry["amount"] for entry in filed.json()["effects"] if "completion" in str(entry["kind"])] == [2]


@pytest.mark.parametrize(
    ("mine", "place", "words"),
    [
        ({"hires": [{"key": "keg"}] * 3}, "hires.2", "2 at most"),
        ({"hires": [{"key": "keg"}, {"key": "morg_n_thorg"}]}, "hires.1", "cannot hire that"),
        ({"hires": [{"key": "keg", "price": 10_000}]}, "hires.0", "Its price is 50000"),
        ({"hires": [{"name": "Socks"}]}, "hires.0", "a name and a price"),
        ({"hires": [{"key": "keg"}], "prayers": [3]}, "prayers", "is due: 0"),
        ({"choice": "woodland_league"}, "choice", "no such league"),
    ],
)
def test_a_program_is_told_which_hire_is_wrong_and_nothing_changes(site, mine, place, words):
    _world, match = underdog()
    match.hires("A", "bribe")
    [error] = put(match, mine).json()["errors"]
    assert (error["field"], words in error["message"]) == (f"sides.{match.side('A')}.{place}", True)
    assert [hire.item for hire in match.squad("A").hires] == ["bribe"]


def test_a_coach_gets_no_gold_back_for_an_apothecary_whose_die_the_server_has_rolled(site):
    world, match = underdog()
    world.set("A", apothecary=0)
    match.hires("A", "wandering_apothecary", "wandering_apothecary")
    event = match.tap("casualty", "A5", "crowd")
    give_injury(match.filer, match.fixture, event, Given(apothecary=True), event.edits, roll_now=True)
    drop(match, "A", world.coaches["A"])
    with pytest.raises(Refused, match="only a commissioner"):
        drop(match, "A", world.coaches["A"])


def test_a_listed_star_cannot_be_typed_in_at_another_price(site):
    _world, match = underdog()
    for name in ("MORG 'n' Thörg", "Morg", "Morg & Thorg", "Oberwald Griff 2", "Mighty Zug", "Grak et Crumbleberry"):
        with pytest.raises(Refused, match="is in the league’s list"):
            other(match, "A", "star", name)


def test_overspending_on_purpose_frees_no_prayer_that_the_server_rolled(site):
    world, match = underdog()
    world.set("C", treasury=100_000)
    match.hires("A", "prayer_to_nuffle").prays("A").hires("C", "extra_team_training")
    other(match, "A", "inducement", "Feast", match.squad("A").left_to_spend // 1000)
    drop(match, "C")
    with pytest.raises(Refused, match="only a commissioner"):
        drop(match, "A", world.coaches["A"])
    world.set("C", rerolls=0).set("A", treasury=0)
    with pytest.raises(Refused, match="only a commissioner"):
        drop(match, "A", world.coaches["A"])
    drop(match, "A", world.boss)
    assert [hire.name for hire in match.squad("A").hires] == ["Feast"]


@pytest.mark.parametrize("days_ago", [0, 2])
@pytest.mark.database
def test_one_treasury_does_not_pay_for_two_matches_that_are_not_settled(site, days_ago):
    world, first = underdog("bb2020")
    world.set("C", treasury=150_000)
    first.hires("C", "bribe").type(days_ago=1).file()
    second = world.match("BC").type(days_ago=days_ago)
    assert second.squad("C").left_to_spend == 50_000
    with pytest.raises(Refused, match="50k left"):
        second.hires("C", "bribe")


def test_a_backdated_report_cannot_spend_what_has_been_spent_since(site):
    world, first = underdog("bb2020")
    world.set("C", treasury=150_000)
    second = world.match("BC").type(days_ago=3).hires("C", "bribe")
    first.hires("C", "bribe").gate("C", crowd=1).gate("A", crowd=1).play()
    assert (world.team("C").treasury, second.squad("C").team.treasury) == (70_000, 150_000)
    with pytest.raises(Refused, match="cannot be filed yet"):
        second.file()
    page = text(browser_of(world.boss).get(second.url("line_ups")))
    assert "30k more of inducements than it can pay for" in page
    assert "80k of that day’s treasury has been spent since" in page
    assert "80k of that day’s treasury has been spent since" in second.squad("C").problems[0]
    assert "a commissioner can adjust its treasury" in second.squad("C").problems[0]
    assert re.search(r"Its treasury may add (0k 70k|70k 0k)", page)
    assert '<p class="error">Team C has 30k more' in browser_of(world.boss).get(second.url("draft")).text
    world.set("C", treasury=100_000)
    assert second.file().status == "submitted"


@pytest.mark.parametrize(
    ("role", "name"),
    [
        *(
            ("star", name)
            for name in ("MorgNThorg", "Griff O.", "G. Oberwald", "Grif Oberwald", "Deep Root Strongbranch")
        ),
        ("star", "Griff (star)"),
        ("mercenary", "Morg ’n’ Thorg"),
        ("mercenary", "Grak et Crumbleberry"),
        ("inducement", "Star: Grak"),
        ("mercenary", "Oberwald Griff (star)"),
        ("inducement", "Griff Oberwald"),
        ("inducement", "Star: Griff Oberwald"),
    ],
)
def test_nor_by_another_spelling_or_as_another_kind(site, role, name):
    with pytest.raises(Refused, match="is in the league’s list"):
        other(underdog()[1], "A", role, name)


@pytest.mark.parametrize(
    ("role", "name"), [("star", "Griff Jones"), ("star", "Grak Smith"), ("star", "Captain"), ("mercenary", "Max")]
)
def test_a_name_that_only_recalls_a_star_is_taken(site, role, name):
    _world, match = underdog()
    other(match, "A", role, name)
    assert [hire.name for hire in match.squad("A").hires] == [name]


def test_a_coach_is_told_what_only_a_commissioner_can_remove(site):
    world, match = underdog()
    match.hires("A", "bribe", "prayer_to_nuffle").prays("A")

    def removable(actor):
        page = browser_of(actor).get(match.url("line_ups"))
        return re.findall(r'name="(hire|prayer)"', page.text), "only a commissioner can remove it" in text(page)

    assert removable(world.coaches["A"]) == (["hire"], True)
    assert removable(world.boss) == (["hire", "hire", "prayer"], False)
    drop(match, "A", world.boss, nth=1)
    drop(match.hires("A", "prayer_to_nuffle"), "A", world.coaches["A"], nth=1)
    assert [hire.item for hire in match.squad("A").hires] == ["bribe"]


def test_a_coachs_own_team_comes_first_on_the_line_ups(site):
    world, match = underdog()
    for letter in "AC":
        page = browser_of(world.coaches[letter]).get(match.url("line_ups"))
        assert re.search(r'id="side-(\d)"', page.text)[1] == str(match.side(letter))


def test_a_filed_report_tells_an_unnamed_mercenary_from_a_journeyman(site):
    world, match = underdog()
    world.set("A11", injured=True)
    match.hires("A", "human_lineman", role=HireRole.MERCENARY)
    journeyman = match.squad("A").journeymen[0].number
    match.scores("A80", f"A{journeyman}")
    assert [logged.told.who for logged in section(match).log] == ["#80 Mercenary", f"#{journeyman} Journeyman"]
    page = text(browser_of(None).get(match.play().url()))
    assert re.findall(r"Touchdown (?:· )?#(\d+) (\w+)", page)[:2] == [
        ("80", "Mercenary"),
        (str(journeyman), "Journeyman"),
    ]
