"""Duels, as `leagues` sees them."""

from collections.abc import Sequence

from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from duels import conflicts, desk, lists, settlement
from duels.forms import DuelRulesForm
from duels.models import Fighter
from duels.paper import PaperSection
from duels.recovery import RecoverySection
from duels.rules.bout import System
from duels.section import BoutSection
from duels.views import notes
from duels.wording import kinds
from duels.wording.dialect import DIALECT
from duels.wording.names import SYSTEMS
from leagues import games
from leagues.games import Column, Game, Link, Step
from leagues.models import Competitor


def why_gone(competitors: Sequence[Competitor]) -> dict[int, str]:
    fighters = Fighter.objects.filter(pk__in=[each.pk for each in competitors])
    return {each.pk: gettext("%(name)s is dead.") % {"name": each} for each in fighters if each.career.health.died}


DUELS = Game(
    key="duels",
    name=_("Duels"),
    apps=["duels"],
    has_score=False,
    follows_clock=True,
    dialect=DIALECT,
    competitor_route="fighter",
    new_competitor_route="new_fighter",
    first_step=_("Roll the fighter’s sheet, or type it in."),
    summary=lambda league: str(SYSTEMS[System(league.duel_rules.system)]),
    columns=[
        # Translators: short for "damage dealt".
        Column("dealt", _("Dmg+"), _("damage dealt"), award=_("Hardest hitter")),
        # Translators: short for "damage taken".
        Column("taken", _("Dmg−"), _("damage taken"), fewer_is_better=True),
    ],
    tie_breaks=lambda league: ["dealt"],
    steps=[
        Step("bout", _("Bout"), [settlement.record_bout]),
        Step("wounds", _("Wounds carried over"), [settlement.carry_wounds]),
        Step("table", _("Table"), [settlement.update_table]),
    ],
    sections=[BoutSection, PaperSection, RecoverySection],
    rules_forms=[DuelRulesForm],
    tabs=[Link("fighters", _("Fighters"))],
    rules_pages=[desk.OEIL_NOIR, desk.CRITICAL, desk.MARTIAL, desk.EASE],
    fixture_notes=[notes.unfit],
    match_notes=[notes.match_note],
    inspectors=[conflicts.inspect],
    why_gone=why_gone,
    backdating=lambda fixture, played_at: [
        gettext("The fighters enter as they were then, without the wounds of later bouts.")
    ],
    listings=lists.LISTINGS,
)


def register() -> None:
    games.registered[DUELS.key] = DUELS
    kinds.register()
    conflicts.register()
