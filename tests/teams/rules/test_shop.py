"""What a team may hire, and the money for it."""

from collections import Counter

import pytest
from hypothesis import given
from hypothesis import strategies as st

from teams.rules import shop
from teams.rules.catalogue import packaged
from teams.rules.editions import EDITIONS, edition_under
from teams.rules.events import Hire, HireRole
from teams.rules.hires import Does
from teams.rules.inducements import Wallet, allowance


def shopper(edition, race, budget=2_000_000, players=11, choice=""):
    roster = packaged(edition).rosters[race]
    return shop.Shopper(packaged(edition), roster, roster.keys(choice), [roster.linemen[0]] * players, 16, budget)


def prices(team, role):
    return {wanted[0].item: sum(hire.price for hire in wanted) for wanted in shop.listed(team, role)}


@pytest.mark.parametrize(
    ("edition", "race", "item", "price"),
    [
        ("bb2025", "human", "bribe", 100_000),
        ("bb2025", "goblin", "bribe", 50_000),
        ("bb2025", "halfling", "halfling_master_chef", 100_000),
        ("bb2025", "human", "riotous_rookies", None),
        ("bb2025", "nurgle", "wandering_apothecary", None),
        ("bb2020", "snotling", "riotous_rookies", 100_000),
        ("bb2020", "black_orc", "biased_referee", 80_000),
        ("crp", "goblin", "bribe", 50_000),
        ("crp", "undead", "igor", 100_000),
        ("crp", "human", "igor", None),
    ],
)
def test_each_team_has_its_own_prices(edition, race, item, price):
    assert prices(shopper(edition, race), HireRole.INDUCEMENT).get(item) == price


def test_the_league_that_a_team_picked_decides_its_stars():
    unpicked, woodland = (
        prices(shopper("bb2025", "halfling", choice=key), HireRole.STAR) for key in ("", "woodland_league")
    )
    assert "morg_n_thorg" in unpicked
    assert {"swiftvine_glimmershard"} <= woodland.keys() - unpicked.keys()


def test_a_pair_is_one_star_at_one_price_and_needs_two_places():
    team = shopper("bb2025", "human")
    pair = shop.star(team, "crumbleberry", "one")
    assert [(hire.item, hire.price) for hire in pair] == [("grak", 250_000), ("crumbleberry", 0)]
    assert shop.objection(team.having(*pair), shop.star(team, "morg_n_thorg", "two")) is None
    assert shop.objection(shopper("bb2025", "human", players=15), pair).fault == "no-room"


def test_bugman_comes_as_a_player_or_as_staff():
    team = shopper("bb2025", "dwarf")
    staff, player = shop.inducement(team, "josef_bugman", "one"), shop.star(team, "josef_bugman", "two")
    assert [shop.objection(team.having(*one), other).fault for one, other in ((staff, player), (player, staff))] == [
        "clash",
        "clash",
    ]


def test_a_mercenary_costs_30k_more_and_50k_for_a_primary_skill_that_he_can_learn():
    team = shopper("bb2020", "human")
    bought = [shop.mercenary(team, "blitzer", skill=skill) for skill in ("", "guard", "dodge", "block")]
    assert [[hire.price for hire in wanted] for wanted in bought] == [[115_000], [165_000], [], []]


@pytest.mark.parametrize(("mine", "theirs", "prayers"), [(0, 0, 4), (200, 0, 0), (110, 0, 1), (200, 60, 1)])
def test_2020_prayers_count_the_gap_that_inducements_leave(mine, theirs, prayers):
    wallets = Wallet(1_000_000, 0, 1000 * mine), Wallet(1_200_000, 100_000, 1000 * theirs)
    assert allowance(EDITIONS["bb2020"], *wallets).prayers == prayers


def test_level_teams_spend_nothing_in_2020_unless_the_report_is_from_before():
    level = Wallet(1_000_000, 80_000)
    assert [allowance(edition_under("bb2020", rulings), level, level).total for rulings in (2, 1)] == [0, 80_000]


TEAMS = [(edition, race) for edition in EDITIONS for race in packaged(edition).rosters]


@given(st.sampled_from(TEAMS), st.integers(0, 400), st.integers(11, 16), st.data())
def test_no_sequence_of_purchases_passes_a_limit_or_the_budget(team, tens, players, data):
    """The limits are read here from the packaged rows, not from the code that enforces them."""
    edition, race = team
    tables, roster = packaged(edition).tables, packaged(edition).rosters[race]
    choice = data.draw(st.sampled_from([group[0] for group in roster.choices] or [""]))
    buyer = shopper(edition, race, 10_000 * tens, players, choice)
    wishes = st.one_of(
        st.tuples(st.just(shop.inducement), st.sampled_from(list(tables["inducements"]))),
        st.tuples(st.just(shop.star), st.sampled_from(list(tables["stars"]))),
        st.tuples(st.just(shop.star), st.sampled_from([one[0].item for one in shop.listed(buyer, HireRole.STAR)])),
        st.tuples(st.just(shop.mercenary), st.sampled_from(list(roster.positions))),
        st.tuples(st.just(lambda team, name, key: [Hire(key, HireRole.STAR, name, 10_000)]), st.sampled_from("AB")),
    )
    for nth, ((price, item), times) in enumerate(data.draw(st.lists(st.tuples(wishes, st.integers(1, 9)), min_size=5))):
        for again in range(times):
            wanted = price(buyer, item, f"{nth}-{again}")
            if wanted and not shop.objection(buyer, wanted):
                buyer = buyer.having(*wanted)
            elif wanted and price is shop.inducement and not buyer.hires:
                assert wanted[0].price > 10_000 * tens
    by_role = {role: [hire for hire in buyer.hires if hire.role is role] for role in HireRole}
    stars, mercenaries = by_role[HireRole.STAR], by_role[HireRole.MERCENARY]
    assert sum(hire.price for hire in buyer.hires) <= 10_000 * tens
    assert players + len(stars) + len(mercenaries) <= 16
    assert len({hire.key for hire in stars}) <= 2
    assert len({hire.name for hire in stars}) == len(stars)
    assert len(mercenaries) <= tables["inducements"]["mercenary"]["max"]
    for row in (tables["stars"][hire.item] for hire in stars if hire.item):
        assert set(row["plays_for"]) & {"any", *buyer.keys}
        assert not set(row.get("not_for", ())) & buyer.keys
        assert row.get("hired_with") in (None, *(hire.item for hire in stars))
    for key, count in Counter(hire.item for hire in mercenaries).items():
        assert count + players * (key == roster.linemen[0].key) <= roster.positions[key].most
    assert sum(roster.positions[hire.item].big_guy for hire in mercenaries) <= (roster.most_big_guys or 16)
    for key, count in Counter(hire.item for hire in by_role[HireRole.INDUCEMENT]).items():
        row = tables["inducements"][key]
        discount = row["discount"] if buyer.keys & set(row.get("discount", {}).get("for", ())) else {}
        assert count <= discount.get("max", row["max"])
        assert row.get("does") not in (Does.STAR, Does.MERCENARY)
        assert set(row.get("only_for", buyer.keys)) & buyer.keys
    assert list(shop.objections(buyer)) == []
