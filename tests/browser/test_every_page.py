"""Every page, with the longest names allowed: accessible, and never wider than the screen."""

import pytest

from leagues import limits
from leagues.models import Competitor, League, Member, Season
from referees.models import Referee
from teams.models import Player
from tests.browser.conftest import DESKTOP, PHONE, check
from tests.site.routes import ROUTES, Stage, pages
from warbands.models import Warrior

pytestmark = pytest.mark.sweep


@pytest.mark.parametrize(("width", "locale", "scheme"), [(PHONE, "fr", "dark"), (DESKTOP, "en", "light")])
def test_every_page(site, live_server, open_page, width, locale, scheme):
    stage = Stage()
    for model in (League, Season, Member, Competitor, Player, Referee, Warrior):
        model.objects.update(name="W" * limits.NAME_LENGTH)
    page = open_page(live_server.url, width, stage.people["admin"], locale=locale, color_scheme=scheme)
    for name in pages(ROUTES):
        assert page.goto(stage.url(name)).ok, name
        assert page.get_attribute("html", "lang") == locale
        check(page)
