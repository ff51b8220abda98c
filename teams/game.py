"""Blood Bowl, as `leagues` sees it."""

from django.utils.translation import gettext_lazy as _

from leagues import games
from leagues.games import Column, Game, Link, Step
from leagues.templatetags.pages import say
from teams import records, settlement, wording
from teams.desk import CASUALTY_DESK
from teams.forms import HouseRulesForm
from teams.section import MatchSection

BLOOD_BOWL = Game(
    key="blood-bowl",
    competitor_route="team",
    new_competitor_route="new_team",
    summary=lambda league: say(league.house_rules.edition.name),
    columns=[
        # Translators: short for "touchdowns for".
        Column("scored", _("TD+"), _("touchdowns scored")),
        # Translators: short for "touchdowns against".
        Column("conceded", _("TD−"), _("touchdowns conceded")),
        Column("difference", _("+/−"), _("touchdown difference")),
        Column("casualties", _("Cas"), _("casualties inflicted")),
    ],
    tie_breaks=lambda league: league.house_rules.edition.tie_breaks,
    steps=[
        Step("absences", _("Absences"), [settlement.serve_absences]),
        Step("ejections", _("Ejections"), [settlement.apply_ejections]),
        Step("injuries", _("Injuries"), [settlement.roll_injuries, settlement.note_later_matches]),
        Step("experience", _("Experience"), [settlement.award_experience]),
        Step("table", _("Table"), [settlement.update_table]),
    ],
    sections=[MatchSection],
    rules_forms=[HouseRulesForm],
    tabs=[Link("teams", _("Teams"))],
    rules_pages=[CASUALTY_DESK],
)


def register() -> None:
    games.registered[BLOOD_BOWL.key] = BLOOD_BOWL
    records.register()
    wording.register()
