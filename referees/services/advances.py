"""Rolls and takes a referee's advances. Nothing is posted until the choice, but the server's dice stay."""

from collections.abc import Mapping

from django.utils.translation import gettext as _

from leagues.access import Actor, require
from leagues.errors import Refused
from leagues.services.writing import writing
from ledger.dice import Dice, NotRolled
from ledger.models import Cause
from ledger.posting import effect, post
from ledger.rolls import LeagueDice
from referees.entries import kinds
from referees.models import Referee
from referees.rules.advances import AdvanceOffer, offer


def may_advance(actor: Actor, referee: Referee) -> bool:
    """The commissioners pick a referee's advances, and so does his player if the league allows."""
    is_his = actor.is_member(referee.player_id) and actor.league.corps_rules.players_advance
    return is_his or actor.runs(referee.league_id)


def advance_dice(referee: Referee, typed: Mapping[str, int], *, may_roll: bool) -> LeagueDice:
    occasion = f"referee:{referee.pk}/advance:{referee.advances + 1}"
    return LeagueDice(referee.league_id, occasion, typed if referee.league.typed_dice else {}, may_roll=may_roll)


def next_offer(referee: Referee, dice: Dice) -> AdvanceOffer:
    changes = [(stat, step) for stat, step in referee.changes]
    return offer(referee.catalogue, referee.race, referee.skill_keys, changes, referee.advances + 1, dice)


def _offer_due(referee: Referee, nth: int, typed: Mapping[str, int], *, may_roll: bool) -> tuple[AdvanceOffer, Dice]:
    referee.refresh_from_db()
    if nth != referee.advances + 1 or not referee.advances_due:
        raise Refused(_("This advance has already been picked, or is not due."))
    dice = advance_dice(referee, typed, may_roll=may_roll)
    try:
        return next_offer(referee, dice), dice
    except NotRolled as missing:
        raise Refused(_("Type in this die."), missing.question) from missing


def roll_advance(actor: Actor, referee: Referee, nth: int, typed: Mapping[str, int]) -> AdvanceOffer:
    """Roll whatever was not typed in."""
    require(may_advance(actor, referee))
    with writing(actor.league):
        return _offer_due(referee, nth, typed, may_roll=actor.league.server_dice)[0]


def take_advance(actor: Actor, referee: Referee, nth: int, typed: Mapping[str, int], choice: str) -> None:
    """`choice` is a skill's key or a characteristic."""
    require(may_advance(actor, referee))
    with writing(actor.league):
        advances = actor.league.entries.standing().filter(kind=kinds.ADVANCED, subject_id=referee.pk, data__nth=nth)
        if any(choice in (taken.skill, taken.stat) for taken in map(kinds.ADVANCED.read, advances)):
            return
        offered, dice = _offer_due(referee, nth, typed, may_roll=False)
        if choice not in (*offered.skills, *offered.stats):
            raise Refused(_("These dice do not allow that choice."), "choice")
        effects = []
        if offered.racial_skill:
            racial = kinds.AdvanceGain(nth=nth, skill=offered.racial_skill)
            effects.append(effect(referee, kinds.RACIAL_SKILL, 0, racial, throws=dice.throws[2:]))
        chosen = {"skill" if choice in offered.skills else "stat": choice}
        gain = kinds.AdvanceGain(nth=nth, thresholds=referee.league.corps_rules.thresholds, **chosen)
        effects.append(effect(referee, kinds.ADVANCED, 0, gain, throws=dice.throws[:2]))
        post(actor.league.pk, effects, Cause.DECISION, actor.account.pk)
