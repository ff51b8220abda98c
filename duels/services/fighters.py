from dataclasses import replace

from django.utils.translation import gettext as _

from duels import entries
from duels.models import DuelRules, Fighter, on_clock
from duels.rules.bout import FighterSheet
from duels.rules.oeil_noir import sheet as oeil_noir
from duels.services.sheet_dice import require_allowed, roll_stats
from duels.terms.sheets import faults
from leagues.access import Actor, require
from leagues.errors import Refused
from leagues.models import Member
from leagues.reports.between_matches import require_settled
from leagues.services import competitors
from leagues.services.writing import locked, require_reason, writing
from ledger.dice import NotRolled, Throw
from ledger.models import Cause
from ledger.posting import effect, post
from ledger.rolls import LeagueDice

ARMS = ("weapon", "armour", "shield", "missile", "blade")  # What a coach may still change once his fighter has fought.


def rolled(actor: Actor, *, may_roll: bool = False) -> tuple[dict[str, int], list[Throw]] | None:
    """Return the characteristics and dice of this user's next fighter. The server rolls them only once."""
    league = actor.league
    nth = league.entries.filter(kind=entries.ENTERED, author=actor.account).count() + 1
    dice = LeagueDice(league.pk, f"user:{actor.account.pk}/fighter:{nth}", {}, may_roll=may_roll)
    try:
        return roll_stats(league.duel_rules.system, dice), dice.throws
    except NotRolled:
        return None


def roll(actor: Actor) -> None:
    require(actor.plays)
    if not actor.league.server_dice:
        raise Refused(_("In this league the players roll their own dice."))
    with locked(actor.league):
        rolled(actor, may_roll=True)


def _require_valid(actor: Actor, sheet: FighterSheet) -> None:
    if sheet.system != DuelRules.objects.get(league=actor.league).system:
        raise Refused(_("This sheet is for another system than the league’s."))
    for field, words in faults(sheet).items():
        raise Refused(words, field)


def enter(actor: Actor, name: str, sheet: FighterSheet, coach: Member, reason: str = "") -> Fighter:
    """Enter a fighter. A commissioner gives a `reason` for a sheet that the league's dice settings do not allow."""
    with writing(actor.league):
        _require_valid(actor, sheet)
        dice = rolled(actor)
        require_allowed(actor, sheet, dice[0] if dice else {}, reason)
        competitors.admit(actor, fighter := Fighter(name=name), coach)
        throws = dice[1] if dice and dice[0] == sheet.stats else []
        entry = effect(fighter, entries.ENTERED, 0, entries.NewSheet(sheet=sheet), throws=throws)
        post(actor.league.pk, [entry], Cause.CREATION, actor.account.pk, reason=reason)
    fighter.refresh_from_db()
    return fighter


def change(actor: Actor, fighter: Fighter, name: str, sheet: FighterSheet, reason: str = "") -> None:
    """Change a fighter's sheet. Once he has fought, anything but his arms takes a commissioner and a reason."""
    require(actor.manages(fighter))
    with writing(actor.league):
        fighter.refresh_from_db()
        competitors.rename(actor, fighter, name)
        career = fighter.career
        if sheet == career.sheet:
            return
        _require_valid(actor, sheet)
        require_settled(fighter)
        if career.health.died:
            raise Refused(_("A dead fighter’s sheet stays as it is."))
        if isinstance(sheet, oeil_noir.Hero) and sheet.life <= career.health.on(on_clock(actor.league)).lost:
            raise Refused(_("With the wounds still to heal, this would leave no EV."), "own_life")
        arms = {key: getattr(sheet, key) for key in ARMS if hasattr(sheet, key)}
        if career.bouts and sheet != replace(career.sheet, **arms):
            require(actor.commissions)
            require_reason(reason)
        require_allowed(actor, sheet, career.sheet.stats, reason, was=career.sheet)
        entry = effect(fighter, entries.CHANGED, 0, entries.SheetChange(sheet=sheet, was=career.sheet))
        post(actor.league.pk, [entry], Cause.ADJUSTMENT if reason else Cause.DECISION, actor.account.pk, reason=reason)
