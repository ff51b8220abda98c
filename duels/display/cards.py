"""A fighter as the bout sheet shows him: his life or his wound, and whatever else counts now."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from django.utils.translation import gettext, ngettext
from django.utils.translation import gettext_lazy as _

from duels.rules.bout import Bout
from duels.rules.martial.bout import Fight
from duels.rules.martial.ring import Combatant
from duels.rules.martial.tables import Grip, Wound
from duels.rules.oeil_noir import missiles
from duels.rules.oeil_noir.bout import JOUST
from duels.rules.oeil_noir.duellist import Duellist
from duels.rules.oeil_noir.tables import TABLES
from duels.terms.ailments import harm_words, lost_words
from leagues.utils.formatting import say

_GRIPS = {
    Grip.GRAB: _("Grabbed"),
    Grip.WEAPON: _("Blade held"),
    Grip.LOCK: _("In a lock"),
    Grip.PAINFUL: _("In a painful hold"),
    Grip.DAMAGING: _("In a damaging hold"),
}


@dataclass(frozen=True)
class Card:
    """`left` out of `whole` is his EV, or the wound levels before he is incapacitated."""

    name: str
    left: int
    whole: int
    health: str
    figures: str
    actions: int | None
    marks: list[str]

    @property
    def is_low(self) -> bool:
        return 3 * self.left <= self.whole


def _duellist_marks(who: Duellist, gap: int) -> Iterator[str]:
    yield from map(harm_words, who.ailments)
    marks = {
        gettext("Bleeding"): who.toll.bleeding,
        gettext("Cornered"): who.cornered,
        gettext("Next parry −2"): who.stumble,
        gettext("Next attack lost"): who.loses_attack,
        gettext("Next parry lost"): who.loses_parry,
        gettext("Opportunity attack"): who.opportunity,
        gettext("Next attack +2"): who.was_charged,
    }
    yield from (words for words, holds in marks.items() if holds)
    if who.sheet.missile and gap:
        said = {"weapon": say(TABLES.missiles[who.sheet.missile].name), "seconds": max(1, missiles.seconds_left(who))}
        yield gettext("%(weapon)s: %(seconds)s s to a shot") % said


def _combatant_marks(fight: Fight, who: Combatant) -> Iterator[str]:
    grip = fight.grip_on(who)
    stunned = gettext("Stunned to the end of round %(number)s") % {"number": who.stunned_until}
    marks = {
        stunned if who.stunned_until else gettext("Stunned"): who.stun,
        gettext("In pain"): who.pain or (grip and fight.hold and fight.hold.pain),
        str(_GRIPS[grip or Grip.GRAB]): grip,
        gettext("On the floor"): who.floored,
        gettext("Disarmed"): who.sheet.blade and not who.armed,
        gettext("Lightning attack"): who.lightning,
        gettext("Holding back"): who.waiting and who.actions,
        gettext("Has surprise"): fight.surprise == who.side,
    }
    yield from (words for words, holds in marks.items() if holds)


def cards(bout: Bout, names: Sequence[str]) -> list[Card]:
    state = bout.state
    found = []
    for name, who in zip(names, state.fighters, strict=True):
        if isinstance(who, Duellist) and not isinstance(state, Fight):
            health = lost_words(who.sheet, who.lost)
            marks = list(_duellist_marks(who, state.gap))
            figures = f"AT {who.value('AT')} · PRD {who.value('PRD')} · PR {who.sheet.protection}"
            found.append(Card(name, who.life, who.sheet.life, health, figures, None, marks))
        elif isinstance(who, Combatant) and isinstance(state, Fight):
            actions = ngettext("%(count)s action left", "%(count)s actions left", who.actions) % {"count": who.actions}
            left = max(0, Wound.INCAPACITATED - who.lost)
            marks = list(_combatant_marks(state, who))
            health = lost_words(who.sheet, who.lost)
            figures = "" if bout.outcome else actions
            found.append(Card(name, left, int(Wound.INCAPACITATED), health, figures, who.actions, marks))
    return found


def distance_words(bout: Bout) -> str:
    state = bout.state
    if isinstance(state, Fight):
        return gettext("Apart") if state.apart else gettext("In melee")
    if state.start == JOUST:
        return gettext("On horseback")
    apart = ngettext("%(count)s step apart", "%(count)s steps apart", state.gap) % {"count": state.gap}
    return apart if state.gap else gettext("In melee")
