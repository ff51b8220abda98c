"""The entries on a warband's own page."""

from django.urls import reverse

from tests.support.world import browser_of, text


def test_its_warriors_go_without_its_name_there_and_with_it_in_the_audit(camp):
    client = browser_of(camp.boss)
    own = text(client.get(reverse("warband", args=[camp.league.slug, camp.teams["A"].pk])))
    assert ("Recruitment · A1" in own, "(Band A)" in own) == (True, False)
    assert "Recruitment · A1 (Band A)" in text(client.get(camp.url("audit")))


def test_loot_is_called_loot(camp):
    battle = camp.battle("AB")
    battle.play(**{f"shards_{battle.side('A')}": 2})
    page = text(browser_of(None).get(battle.url())).partition("Muster and loot")[2]
    assert page.count("Carried off the field") == page.count("Carried off the field · +2 shards") == 1
