"""Fields that read what people type. Forms use them, and so do the sections of a draft report."""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterable, Mapping
from datetime import UTC, date, datetime
from typing import Any

from django import forms
from django.core.exceptions import ValidationError
from django.db.models import Model
from django.utils import timezone
from django.utils.choices import flatten_choices
from django.utils.functional import lazy
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from leagues import limits
from leagues.models.league import new_token
from leagues.reports.sheets import Ways
from leagues.utils.formatting import cannot_show
from ledger.dice import Die, stem_of
from ledger.registry import question_words

_ID_DIGITS = 18


# Controls, and the marks that reverse the direction of the text that follows.
_FORBIDDEN_MARKS = frozenset(
    map(chr, [*range(0x20), *range(0x7F, 0xA0), *range(0x202A, 0x202F), *range(0x2066, 0x206A)])
)


class NameField(forms.CharField):
    """One line of visible text."""

    def __init__(self, **kwargs: Any) -> None:
        kwargs.setdefault("max_length", limits.NAME_LENGTH)
        super().__init__(**kwargs)

    def to_python(self, value: Any) -> str:
        name = unicodedata.normalize("NFC", " ".join((super().to_python(value) or "").split()))
        if _FORBIDDEN_MARKS.intersection(name) or (
            name and all(unicodedata.category(character) in ("Cf", "Zs") for character in name)
        ):
            raise ValidationError(_("This holds invisible characters. Type it again."))
        return name


class ReasonField(NameField):
    def __init__(self, **kwargs: Any) -> None:
        super().__init__(max_length=limits.REASON_LENGTH, widget=forms.Textarea({"rows": 3}), **kwargs)


class TokenField(forms.RegexField):
    """A random value given to a form as it is shown, by which a second sending of it is known."""

    def __init__(self) -> None:
        super().__init__(r"^[0-9a-f]{32}\Z", initial=new_token, widget=forms.HiddenInput)


def _ask_for_number(lowest: int, highest: int) -> str:
    return _("Give a whole number from %(lowest)s to %(highest)s.") % {"lowest": lowest, "highest": highest}


_ask_for_number_later = lazy(_ask_for_number, str)  # Each call of `lazy` makes a class.


class CountField(forms.IntegerField):
    """A whole number, with the numeric keypad on a phone. As text, so that a slip reaches the server to be named."""

    def __init__(self, lowest: int, highest: int, **kwargs: Any) -> None:
        attrs = {"class": "count", "autocomplete": "off", "maxlength": 12}
        if lowest >= 0:  # The keypad has no minus sign.
            attrs["inputmode"] = "numeric"
        ask = _ask_for_number_later(lowest, highest)
        messages = dict.fromkeys(("invalid", "required", "min_value", "max_value"), ask)
        super().__init__(
            min_value=lowest, max_value=highest, widget=forms.TextInput(attrs), error_messages=messages, **kwargs
        )

    def to_python(self, value: Any) -> int | None:
        return super().to_python(value.replace("−", "-") if isinstance(value, str) else value)


class PointsField(CountField):
    def __init__(self, **kwargs: Any) -> None:
        super().__init__(-limits.POINTS, limits.POINTS, **kwargs)


class RowField(forms.TypedChoiceField):
    """A choice among rows that are already loaded."""

    def __init__(self, rows: Iterable[Model], blank: str | None = None, **kwargs: Any) -> None:
        by_key = {str(row.pk): row for row in rows}
        choices = [("", blank)] if blank is not None else []
        choices += [(key, str(row)) for key, row in by_key.items()]
        super().__init__(choices=choices, coerce=by_key.__getitem__, empty_value=None, **kwargs)


class RowsField(forms.ModelMultipleChoiceField[Any]):
    """Some of a query's rows. Django's own field hands SQLite ids that are too large for it."""

    def clean(self, value: Any) -> Any:
        for pk in value or ():
            if len(str(pk)) > _ID_DIGITS:
                raise ValidationError(self.error_messages["invalid_choice"], "invalid_choice", {"value": pk})
        return super().clean(value)


class GoldField(CountField):
    """Gold pieces, typed in thousands."""

    def __init__(self, lowest: int, highest: int, **kwargs: Any) -> None:
        if kwargs.get("initial") is not None:
            kwargs["initial"] //= 1000
        super().__init__(lowest // 1000, highest // 1000, **kwargs)

    def to_python(self, value: Any) -> int | None:
        return super().to_python(value.strip().removesuffix("k") if isinstance(value, str) else value)

    def clean(self, value: Any) -> int | None:
        thousands: int | None = super().clean(value)
        return thousands and thousands * 1000


class DieField(CountField):
    def __init__(self, die: Die, **kwargs: Any) -> None:
        super().__init__(die.faces[0], die.faces[-1], required=False, **kwargs)
        self.die = die

    def validate(self, value: int | None) -> None:
        if value is not None and value not in self.die.faces:
            raise ValidationError(cannot_show(self.die, value))


def _plausible(day: date) -> None:
    if not limits.FIRST_YEAR <= day.year <= limits.LAST_YEAR:
        years = {"first": limits.FIRST_YEAR, "last": limits.LAST_YEAR}
        raise ValidationError(_("Give a year from %(first)s to %(last)s.") % years)


class DayField(forms.DateField):
    default_validators = [_plausible]

    def __init__(self, **kwargs: Any) -> None:
        super().__init__(widget=forms.DateInput({"type": "date"}, format="%Y-%m-%d"), **kwargs)


def choices_of(field: forms.Field) -> list[tuple[str, object]]:
    """List each value that a field offers, with its label, whether in a group or not."""
    pairs: Iterable[tuple[object, object]] = flatten_choices(getattr(field, "choices", ()))
    return [(str(key), label) for key, label in pairs]


class MomentField(forms.DateTimeField):
    FORMAT = "%Y-%m-%dT%H:%M"
    default_validators = [_plausible]

    def __init__(self, **kwargs: Any) -> None:
        super().__init__(widget=forms.DateTimeInput({"type": "datetime-local"}, format=self.FORMAT), **kwargs)

    @classmethod
    def text_of(cls, moment: datetime) -> str:
        """Write a moment as it would be typed, with the offset if that alone tells it from the hour before."""
        return moment.strftime(cls.FORMAT + "%z" * moment.fold)

    def to_python(self, value: Any) -> datetime | None:
        """When the clocks go back, an hour comes twice. It is then the first."""
        try:
            return super().to_python(value)
        except ValidationError as error:
            if error.code == "ambiguous_timezone":
                first: datetime = timezone.make_aware((error.params or {})["datetime"])
                if timezone.localtime(first.astimezone(UTC)).time() == first.time():
                    return first
            raise


def dice_fields(ways: Ways, questions: Mapping[str, Die]) -> dict[str, forms.Field]:
    """A field for each die, if the league lets its coaches type them in."""
    stems = Counter(map(stem_of, questions))

    def label(name: str, die: Die) -> str:
        stem, _dash, nth = name.partition("-")
        return f"{question_words(name)}{f' {nth}' * (stems[stem] > 1)} ({die.name})"

    return {name: DieField(die, label=label(name, die)) for name, die in questions.items() if ways.typed_dice}


MOST_DICE = 100


class DiceField(forms.CharField):
    def __init__(self, help_text: Any = None) -> None:
        usual = gettext_lazy("In the order that the rules use them, such as “4 6”. Any that are missing get rolled.")
        super().__init__(
            label=gettext_lazy("Dice"), help_text=help_text or usual, required=False, max_length=3 * MOST_DICE
        )

    def clean(self, value: Any) -> list[int]:
        values = re.findall(r"[^\s,;]+", super().clean(value))
        if not all(re.fullmatch(r"[0-9]{1,3}", face) for face in values):
            raise ValidationError(_("Give the dice as numbers, with spaces between them."))
        return list(map(int, values))
