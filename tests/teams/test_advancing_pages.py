"""Where a page leaves a coach who has rolled for an advancement."""

from tests.support.world import World, browser_of, text


def test_the_page_reopens_at_that_players_choice(site):
    world = World().set("A5", spp=14)
    url, player = world.match("AB").play().url("after_match", world.teams["A"].pk), world.player("A5")
    browser = browser_of(world.coaches["A"])
    answer = browser.post(url, {"do": f"roll-{player.pk}-1-characteristic"})
    assert answer.url.endswith(f"#advancement-{player.pk}")
    for page in (url, world.url("player", player.pk)):
        assert f'id="advancement-{player.pk}"' in browser.get(page).text


def test_a_skill_that_is_learnt_at_once_is_announced(site, loaded):
    world = World(edition="bb2020").set("A9", spp=30)
    player = world.player("A9")
    loaded(1, 1)
    data = {"do": f"roll-{player.pk}-1-random-primary", "category": "general"}
    page = browser_of(world.coaches["A"]).post(world.url("player", player.pk), data, follow=True)
    assert "#9 has learnt Block." in text(page)
