from teams.services.rosters import name_team
from tests.support.world import browser_of
from tests.teams.test_stars import hires, rich, types


def test_a_filed_report_links_wherever_it_names_a_star_and_not_his_namesakes(loaded):
    club = rich(races=["human"] * 2)
    name_team(club.boss, club.teams["A"], "Grak <b>Fans</b>", {club.player("A1").pk: "Grak"})
    match = types(hires(club.match("AB"), "A", "grak"), "B", "<i>Zed</i>").scores("A80", "A1", "B80")
    match.hurt("B1", "block", "A80").hurt("A81", "crowd").play()
    page = browser_of(None).get(match.url()).content.decode()
    grak, friend = (f'<a class="quiet" href="{club.url("star", key)}">' for key in ("grak", "crumbleberry"))
    assert (page.count(f"{grak}#80 Grak</a>"), page.count(f"{grak}Grak</a>"), page.count(grak)) == (3, 1, 4)
    assert f"Victim: {friend}#81 Crumbleberry</a>" in page
    assert "<b>Fans" not in page
    assert "<i>Zed" not in page
