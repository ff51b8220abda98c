"""The moves of both systems: their names, what they do, and why one cannot be made."""

from collections.abc import Sequence

from django.utils.translation import gettext, pgettext_lazy
from django.utils.translation import gettext_lazy as _

from duels.rules.martial.tables import MOVES, Effect, Grip, MartialMove
from duels.rules.script import YIELD, IllegalStep, MovePick
from leagues.utils.formatting import say, signed

# Those that are not in the table of 007, each with what it does.
_OTHERS = {
    "attack": (pgettext_lazy("move", "Attack"), ""),
    "charge": (pgettext_lazy("move", "Charge"), _("PI +D/2, but it gives the foe an opening")),
    "advance": (pgettext_lazy("move", "Advance"), _("One step nearer")),
    "ready": (_("Ready the missile"), _("2 seconds of taking, loading or aiming")),
    "shoot": (pgettext_lazy("move", "Shoot"), ""),
    "aimed-shot": (_("Aimed shot"), _("One more second of aiming")),
    "cornered": (_("Is cornered"), ""),
    "room": (_("Has room again"), ""),
    "opportunity": (_("Opportunity attack"), ""),
    "let-go": (_("Let it pass"), ""),
    "dodge": (pgettext_lazy("move", "Dodge"), _("It costs the next attack")),
    "take": (_("Take it"), ""),
    "steady-pass": (_("Steady pass"), "PI 1D+2"),
    "fast-pass": (_("Fast pass"), _("PI +1D−2, for both lances")),
    "draw": (_("Roll the draw"), ""),
    YIELD: (pgettext_lazy("move", "Yield"), ""),
}

_EFFECTS = {
    Effect.BLOW: _("Normal damage"),
    Effect.STUN: _("A stun, resisted by STR at EF = QR"),
    Effect.KNOCK_OUT: _("Out, unless WIL at EF 2 × QR"),
    Effect.DISARM: _("The foe’s blade is lost; +1 after a weapon grab"),
    Effect.RELEASE: _("Breaks the hold"),
    Effect.BLOCK: _("Stops the attack on its QR or better"),
    Effect.BREAKFALL: _("1 to 4 levels off the wound, and no fall"),
    Effect.BALANCE: _("Avoids a fall"),
    Effect.RISE: _("One action"),
    Effect.LIGHTNING: _("All actions first, and none for defence"),
    Effect.WAIT: _("Stays on the defensive"),
    Effect.FLEE: _("Loses the bout"),
}
_GRIPS = {
    Grip.GRAB: _("+1 EF on later blows"),
    Grip.WEAPON: _("Holds the blade; +1 EF on later blows"),
    Grip.LOCK: _("No Speed defence for either; the foe strikes at −1"),
    Grip.PAINFUL: _("Pain at EF 2 × QR, each round until it is passed"),
    Grip.DAMAGING: _("The same damage each round, until a release"),
}
BARS = {
    "over": _("The bout is over."),
    "no-die": _("No more dice are needed now."),
    "die-first": _("A die has to be rolled first."),
    "mid-blow": _("The blow has to be worked out first."),
    "attack-lost": _("This attack has been lost."),
    "not-now": _("It is not one of the choices at this point."),
    "not-his-turn": _("It is the other fighter’s turn to choose."),
    "too-far": _("The foe is too far away."),
    "too-close": _("The foe is too close."),
    "in-reach": _("The foe is already within reach."),
    "crawls": _("Crawling is all that is possible."),
    "is-cornered": _("Not while cornered."),
    "no-missile": _("It needs a missile weapon."),
    "is-ready": _("The missile is as ready as it can be."),
    "not-ready": _("The missile is not ready."),
    "art": _("None of this fighter’s arts teaches it."),
    "on-floor": _("Getting up comes first."),
    "once": _("It is allowed once a round."),
    "actions": _("Too few actions are left."),
    "committed": _("A lunge has to end in an attack."),
    "lightning": _("A lightning attack allows only attacks."),
    "no-use": _("It is of no use against this attack."),
    "needs-blade": _("It needs a blade."),
    "needs-loose-blade": _("The blade is held."),
    "needs-armed-foe": _("The foe has no weapon."),
    "needs-free": _("Not while held."),
    "needs-held": _("There is no hold that a release can break."),
    "needs-wall": _("This ground has no wall."),
    "needs-edge": _("This ground has no edge."),
    "needs-apart": _("They are already in melee."),
    "needs-close": _("They are already apart."),
    "needs-floored": _("Already standing."),
    "needs-first": _("It has to be the fighter’s first action of the round."),
    "needs-draw": _("It needs the draw."),
}


def move_name(key: str) -> str:
    return say(MOVES[key].name) if key in MOVES else str(_OTHERS[key][0])


def _main_effect(move: MartialMove) -> object:
    if move.hold:
        return _GRIPS[move.hold]
    if move.effect is Effect.SHOVE and "edge" in move.needs:
        return gettext("Out of the bout") if move.throws else gettext("Out of the bout, unless Climbing at EF = QR")
    if move.effect is Effect.SHOVE:
        return gettext("Out of melee, and floored") if move.throws else gettext("Out of melee; floored on QR1")
    if move.effect is Effect.TRAVEL:
        return gettext("Leaves the melee") if move.leaves else gettext("Closes in without the −2")
    return "" if move.classes or move.levels else _EFFECTS[move.effect]


def effect_words(key: str) -> str:
    if key not in MOVES:
        return str(_OTHERS[key][1])
    move = MOVES[key]
    told = {
        str(_main_effect(move)): True,
        gettext("DC %(shift)s") % {"shift": signed(move.classes)}: move.classes,
        gettext("WL %(shift)s") % {"shift": signed(move.levels)}: move.levels,
        gettext("pain %(shift)s") % {"shift": signed(move.pain)}: move.pain,
        gettext("blocked at %(shift)s") % {"shift": signed(move.blocked)}: move.blocked,
        gettext("QR better by 1, and leaves the melee"): move.improves,
        gettext("then an attack in the same action"): (move.then and not move.hold) or move.commits,
        gettext("then a kick at the same foe"): move.then and move.hold,
        gettext("costs no action"): move.effect is Effect.TRAVEL and not (move.cost or move.commits),
        gettext("costs 2 actions"): move.cost == 2,
        gettext("once a round"): move.once,
    }
    return " · ".join(words for words, holds in told.items() if words and holds)


def refusal_words(illegal: IllegalStep, names: Sequence[str]) -> str:
    step = illegal.step
    reason = str(BARS[illegal.bar])
    if not isinstance(step, MovePick):
        return reason
    if step.move not in MOVES and step.move not in _OTHERS:
        return gettext("There is no move “%(move)s”.") % {"move": step.move}
    said = {"name": names[step.side], "move": move_name(step.move), "reason": reason}
    return gettext("%(name)s cannot choose “%(move)s”. %(reason)s") % said
