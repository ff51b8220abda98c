"""Numbers, lists and game terms as text, in the reader's language."""

from collections.abc import Iterable
from fractions import Fraction

from django.utils.formats import number_format
from django.utils.text import get_text_list
from django.utils.translation import gettext
from django.utils.translation import gettext as _

from leagues.rules.names import Name
from leagues.utils.language import base_language
from ledger.dice import Die


def cannot_show(die: Die, value: object) -> str:
    return _("A %(die)s cannot show %(value)s.") % {"die": die.name, "value": value}


def list_words(items: Iterable[object]) -> str:
    """Join items as in "A, B and C"."""
    # Translators: before the last item of a list.
    return str(get_text_list([str(item) for item in items], gettext("and")))


def percent_words(chance: Fraction | int) -> str:
    hundredths = 100 * Fraction(chance)
    shown = number_format(round(float(hundredths), 1), 0 if hundredths.denominator == 1 else 1)
    return gettext("%(share)s%%") % {"share": shown}


def chance_words(chance: Fraction | int) -> str:
    """Write a chance as a rounded percentage, then as an exact fraction."""
    return percent_words(chance) + f" ({chance})" * (0 < chance < 1)


def say(name: Name) -> str:
    """A game term in the reader's language."""
    return name.say(base_language())


def _grouped(number: int) -> str:
    return str(number) if number < 1000 else number_format(number, force_grouping=True)


def signed(number: int) -> str:
    return f"{'+' * (number > 0)}{'−' * (number < 0)}{_grouped(abs(number))}"


def gold(pieces: int) -> str:
    return f"{'−' * (pieces < 0)}{_grouped(abs(pieces) // 1000)}k"
