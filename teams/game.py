"""Blood Bowl, as `leagues` sees it."""

from django.utils.translation import gettext_lazy as _

from leagues import games
from leagues.games import Column, Forfeits, Game, Link, Prizes, Step
from leagues.rules.scoring import Bonus, Test
from leagues.templatetags.pages import say
from teams import conflicts, filing, kinds, lists, prizes, records, settlement, takings, todo, walkovers
from teams.backdating import backdating
from teams.desk import CASUALTY_DESK
from teams.forms import HouseRulesForm
from teams.gate_section import GateSection
from teams.section import MatchSection
from teams.services.market import renumber_returning
from teams.services.mistakes import close_forgotten
from teams.services.redraft import lapse
from teams.views.matches import match_note

BETWEEN_SEASONS = Link("season_break", _("Between seasons"), _("Let the teams heal and redraft first, if you wish."))

BLOOD_BOWL = Game(
    key="blood-bowl",
    name="Blood Bowl",
    apps=["teams"],
    competitor_route="team",
    first_step=_("Build a roster, or take a ready-made one."),
    new_competitor_route="new_team",
    summary=lambda league: say(league.house_rules.edition.name),
    columns=[
        # Translators: short for "touchdowns for".
        Column("scored", _("TD+"), _("touchdowns scored"), award=_("Best attack")),
        # Translators: short for "touchdowns against".
        Column("conceded", _("TD−"), _("touchdowns conceded"), fewer_is_better=True, award=_("Best defence")),
        Column("difference", _("+/−"), _("touchdown difference")),
        Column("casualties", _("Cas"), _("casualties inflicted"), award=_("Most casualties")),
    ],
    tie_breaks=lambda league: league.house_rules.edition.tie_breaks,
    steps=[
        Step("absences", _("Absences"), [settlement.serve_absences]),
        Step("ejections", _("Discipline"), [settlement.apply_ejections]),
        Step("injuries", _("Injuries"), [settlement.roll_injuries]),
        Step("later", _("Matches played since"), [settlement.note_later_matches]),
        Step("experience", _("Experience"), [settlement.award_experience, settlement.draw_mvps, walkovers.draw_mvps]),
        Step("table", _("Table"), [settlement.update_table]),
        Step(
            "money",
            _("Winnings and fans"),
            [
                takings.pay_inducements,
                takings.collect_winnings,
                walkovers.collect_winnings,
                takings.pay_expenses,
                takings.move_fans,
            ],
        ),
        Step("loyalty", _("Loyalty"), [takings.try_loyalty]),
    ],
    sections=[MatchSection, GateSection],
    rules_forms=[HouseRulesForm],
    tabs=[Link("teams", _("Teams"))],
    forfeits=Forfeits(walkovers.write, walkovers.reward),
    prizes=Prizes(prizes.offer, prizes.prize, prizes.prepare, prizes.awaited),
    usual_bonuses=[
        Bonus("scored", Test.AT_LEAST, 3, 1),
        Bonus("conceded", Test.AT_MOST, 0, 1),
        Bonus("casualties", Test.AT_LEAST, 3, 1),
    ],
    rules_pages=[CASUALTY_DESK],
    tasks=[todo.tasks],
    match_notes=[match_note],
    settings_links=[Link("house_rules", _("House rules")), BETWEEN_SEASONS],
    between_seasons=BETWEEN_SEASONS,
    round_links=[Link("print_round", _("Print the match sheets"))],
    before_settlement=[close_forgotten, lapse],
    after_reversal=[renumber_returning],
    inspectors=[conflicts.inspect],
    listings=list(lists.LISTINGS),
    events=filing.EVENTS,
    backdating=backdating,
)


def register() -> None:
    games.registered[BLOOD_BOWL.key] = BLOOD_BOWL
    records.register()
    kinds.register()
    conflicts.register()
