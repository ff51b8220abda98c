"""The arithmetic behind a roll, in words."""

from django.utils.translation import gettext, pgettext_lazy
from django.utils.translation import gettext_lazy as _

from duels.rules.martial.checks import Check
from duels.rules.oeil_noir.duellist import D20Test
from duels.rules.script import Terms, Working
from duels.terms.names import STATS
from leagues.utils.formatting import signed

NBSP = "\N{NO-BREAK SPACE}"
_REASONS = {
    "dice": pgettext_lazy("term", "rolled"),
    "weapon": pgettext_lazy("term", "weapon"),
    "PR": "PR",
    "wounds": pgettext_lazy("term", "wounds"),
    "charge": pgettext_lazy("term", "charge"),
    "counter": _("after a charge"),
    "cornered": _("cornered"),
    "foe_cornered": _("foe cornered"),
    "stumble": _("stumble"),
    "good_attack": _("good attack"),
    "critical": _("critical hit"),
    "aim": _("careful aim"),
    "dodge": pgettext_lazy("term", "dodge"),
    "speed": _("fast pass"),
    "move": pgettext_lazy("term", "move"),
    "modifiers": _("modifiers"),
    "art": pgettext_lazy("term", "art"),
    "foe_speed": _("foe’s Speed"),
    "own_speed": _("own Speed"),
    "closing": _("closing in"),
    "grab": pgettext_lazy("term", "grab"),
    "locked": _("in a lock"),
    "attack_penalty": _("attack’s penalty"),
    "hard_to_block": _("hard to block"),
    "thrown": pgettext_lazy("term", "throw"),
}


def _modifiers(terms: Terms) -> str:
    return "".join(f" {signed(value)}{NBSP}{_REASONS[key]}" for key, value in terms[1:])


def ease_words(check: Check) -> str:
    return f"{gettext('EF')}{NBSP}{'½' if check.ease < 1 else check.ease}"


def span_words(above: int, up_to: int) -> str:
    return f"{above + 1}–{up_to}" if up_to > above + 1 else str(up_to)


def bands_words(check: Check) -> str:
    """List the rolls that give each quality."""
    spans = zip((0, *check.bands), check.bands, strict=False)
    return ", ".join(f"QR{nth}{NBSP}{span_words(low, high)}" for nth, (low, high) in enumerate(spans, 1) if high > low)


def working_words(working: Working | None) -> str:
    if working is None:
        return ""
    key, base = working.terms[0]
    modifiers, added = _modifiers(working.terms), str(working.total).replace("-", "−")
    if isinstance(working, Check):
        product = f"{STATS[working.skill]} {working.chance} × {ease_words(working)} = {working.success_chance}"
        return f"{product} ({gettext('EF')} {base}{modifiers})" if modifiers else product
    first = f"{key}{NBSP}{base}" if isinstance(working, D20Test) else f"{base}{NBSP}{_REASONS[key]}"
    return f"{first}{modifiers} = {added}" if modifiers else first
