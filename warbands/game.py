"""Mordheim, as `leagues` sees it."""

from django.utils.translation import gettext_lazy as _

from leagues import games
from leagues.games import Column, Game, Link, Step
from warbands import conflicts, desk, entries, filing, lists, settlement, todo, unexplored
from warbands.forms import CampaignRulesForm
from warbands.muster import MusterSection, backdating, why_gone
from warbands.section import BattleSection, LootSection
from warbands.views.battles import match_note
from warbands.wording import kinds

MORDHEIM = Game(
    key="mordheim",
    name="Mordheim",
    apps=["warbands"],
    most_sides=8,
    has_score=False,
    dialect={
        "en": {"team": "warband", "teams": "warbands", "Team": "Warband", "Teams": "Warbands"},
        "fr": {"l’équipe": "la bande", "L’équipe": "La bande", "d’équipe": "de bande", "d’équipes": "de bandes"}
        | {"son équipe": "sa bande", "Son équipe": "Sa bande"}
        | {"équipe": "bande", "équipes": "bandes", "Équipe": "Bande", "Équipes": "Bandes"},
    },
    competitor_route="warband",
    first_step=_("Choose its type, then recruit and equip it."),
    new_competitor_route="new_warband",
    summary=lambda league: "Mordheim",
    columns=[
        # Translators: short for "enemies put out of action".
        Column("put_out", _("OOA+"), _("enemies put out of action"), award=_("Deadliest warband")),
        # Translators: short for "warriors out of action".
        Column("fallen", _("OOA−"), _("warriors out of action"), fewer_is_better=True),
    ],
    tie_breaks=lambda league: ["put_out"],
    steps=[
        Step("muster", _("Muster and loot"), [settlement.muster]),
        Step("injuries", _("Injuries"), [settlement.roll_injuries], opened_by=entries.FELL),
        Step("succession", _("Succession"), [settlement.find_successors]),
        Step("experience", _("Experience"), [settlement.award_experience]),
        Step("table", _("Table"), [settlement.update_table]),
    ],
    sections=[MusterSection, BattleSection, LootSection],
    rules_forms=[CampaignRulesForm],
    tabs=[Link("warbands", _("Warbands"))],
    rules_pages=[desk.RULES, desk.HERO_INJURY, desk.SUCCESSION],
    tasks=[todo.tasks],
    match_notes=[match_note],
    inspectors=[conflicts.inspect],
    why_gone=why_gone,
    listings=lists.LISTINGS,
    events=filing.EVENTS,
    backdating=backdating,
    losses=unexplored.losses,
)


def register() -> None:
    games.registered[MORDHEIM.key] = MORDHEIM
    kinds.register()
    conflicts.register()
