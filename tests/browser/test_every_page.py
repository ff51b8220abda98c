"""Every page, with the longest names allowed: accessible, and never wider than the screen."""

import pytest

from leagues import limits
from leagues.models import Competitor, League, Member, Season
from referees.models import Referee
from teams.models import Player
from tests.browser.conftest import DESKTOP, PHONE, check
from tests.support.routes import ROUTES, Stage, pages
from warbands.models import Warrior

pytestmark = pytest.mark.sweep
SHARES = 3  # So that several cores can take a part each.


@pytest.mark.parametrize("share", range(SHARES))
def test_every_page(site, live_server, open_page, share):
    """In French, whose words are the longer. Each page is loaded once, then looked at in both widths and themes."""
    stage = Stage()
    for model in (League, Season, Member, Competitor, Player, Referee, Warrior):
        model.objects.update(name="W" * limits.NAME_LENGTH)
    page = open_page(live_server.url, PHONE, stage.people["admin"], locale="fr")
    for name in list(pages(ROUTES))[share::SHARES]:
        assert page.goto(stage.url(name)).ok, name
        assert page.get_attribute("html", "lang") == "fr"
        for width, scheme in ((DESKTOP, "light"), (PHONE, "dark")):
            page.set_viewport_size({"width": width, "height": 844})
            page.emulate_media(color_scheme=scheme)
            check(page)
