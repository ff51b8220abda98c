"""What the bout sheet asks next: a move, or a die."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass

from django.utils.functional import cached_property
from django.utils.translation import gettext_lazy as _

from duels.rules.martial.checks import Check
from duels.rules.martial.tables import MOVES, STRIKES, Effect
from duels.rules.script import MoveChoice, MoveOffer
from duels.terms.moves import BARS, effect_words, move_name
from duels.terms.workings import ease_words, working_words
from leagues.utils.formatting import chance_words, percent_words

PROMPTS = {
    "action": _("%(name)s’s move"),
    "opening": _("%(name)s has an opening"),
    "flight": _("%(name)s may strike as the foe flees"),
    "missile": _("%(name)s may dodge"),
    "pace": _("%(name)s calls the pace"),
    "declare": _("%(name)s may strike like lightning"),
    "defence": _("%(name)s may defend"),
    "counter": _("%(name)s strikes back"),
    "fall": _("%(name)s is about to fall"),
}
_GROUPS = {
    **dict.fromkeys(STRIKES, _("Blows")),
    **dict.fromkeys((Effect.HOLD, Effect.DISARM, Effect.RELEASE), _("Holds")),
    Effect.SHOVE: _("Pushes and throws"),
}
_SITUATIONS = ("cornered", "room")
_NEVER = ("art", "no-missile", "needs-wall", "needs-edge")  # Not worth listing among the moves that he cannot make now.
FEW = 8  # With more moves than these, they are grouped, and their arithmetic is folded away.


@dataclass(frozen=True)
class Button:
    offer: MoveOffer
    fighter: str

    @property
    def value(self) -> str:
        return f"{self.offer.side}:{self.offer.move}"

    @property
    def name(self) -> str:
        return move_name(self.offer.move)

    @property
    def chance(self) -> str:
        """Word the chance as a percentage, with its fraction when that is not a whole number."""
        if (chance := self.offer.chance) is None:
            return ""
        return percent_words(chance) if (100 * chance).denominator == 1 else chance_words(chance)

    @property
    def working(self) -> str:
        return " · ".join(map(working_words, self.offer.workings))

    @property
    def ease(self) -> str:
        return "".join(ease_words(working) for working in self.offer.workings if isinstance(working, Check))

    @property
    def effect(self) -> str:
        return effect_words(self.offer.move)

    @property
    def reason(self) -> str:
        return str(BARS[self.offer.bar]) if self.offer.bar else ""


@dataclass(frozen=True)
class Menu:
    choice: MoveChoice
    names: Sequence[str]

    @property
    def prompt(self) -> str:
        return PROMPTS[self.choice.prompt] % {"name": self.names[self.choice.side]}

    @cached_property
    def buttons(self) -> list[Button]:
        return [Button(offer, self.names[offer.side]) for offer in self.choice.offers]

    @cached_property
    def moves(self) -> list[Button]:
        return [button for button in self.buttons if not button.offer.bar and button.offer.move not in _SITUATIONS]

    @property
    def is_long(self) -> bool:
        return len(self.moves) > FEW

    @property
    def groups(self) -> list[tuple[str, list[Button]]]:
        found = defaultdict[str, list[Button]](list)
        closes_in = any(button.offer.move == "jump" for button in self.moves)  # From a distance, footwork comes first.
        if closes_in and self.is_long:
            found[str(_("Footwork"))] = []
        for button in self.moves:
            move = MOVES[button.offer.move] if self.is_long else None
            title = (_("In mid-jump") if move.leap_of else _GROUPS.get(move.effect, _("Footwork"))) if move else ""
            found[str(title)].append(button)
        return list(found.items())

    @property
    def situations(self) -> list[Button]:
        return [button for button in self.buttons if button.offer.move in _SITUATIONS]

    @property
    def barred(self) -> list[Button]:
        return [button for button in self.buttons if button.offer.bar and button.offer.bar not in _NEVER]
