from tests.support.world import browser_of, text
from tests.warbands.campaign import Campaign


def test_it_names_the_dead_and_offers_only_the_exploration_once_the_next_battle_is_filed(loaded):
    camp = Campaign()
    camp.fight(A1=11, B1=11)
    coach, url = browser_of(camp.coaches["A"]), camp.url("after_battle", camp.teams["A"])
    injuries = text(coach.get(url)).partition("Injuries")[2].partition("Advances")[0]
    assert (str(camp["A1"]) in injuries, "Dead" in injuries, str(camp["B1"]) in injuries) == (True, True, False)
    assert ("Begin" in text(coach.get(url)), "Explore, sell" in text(coach.get("/"))) == (True, True)
    camp.battle("AB").all_fall().file()
    assert (text(coach.get(url)).count("Begin"), "Begin Explore" in text(coach.get(url))) == (1, True)
    assert "Explore, sell" not in text(coach.get("/"))
