"""The kinds of field in a row of content. Each checks a value, words it, and asks for it in a form."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import KW_ONLY, dataclass
from typing import Any, ClassVar

from django import forms
from django.utils.text import slugify
from django.utils.translation import gettext as _
from django_stubs_ext import StrOrPromise

from leagues import limits
from leagues.errors import Refused
from leagues.fields import CountField, GoldField, NameField
from leagues.rules.content import Row, Tables
from leagues.rules.names import Name
from leagues.utils.formatting import gold, say

Inputs = dict[str, forms.Field]
Typed = Mapping[str, Any]
Groups = Mapping[str, Mapping[str, str]]  # Labels by key, under headings. A heading may be empty.

LANGUAGES = ("en", "fr")
NOTHING = "–"


def name_of(row: Row) -> str:
    return str(row["name"]) if "name" in row else say(Name.read(row))


def names_in(rows: Mapping[str, Row]) -> dict[str, str]:
    """Name some rows in the reader's language, in alphabetical order."""
    return dict(sorted(((key, name_of(row)) for key, row in rows.items()), key=lambda pair: slugify(pair[1])))


def quoted(value: object) -> str:
    """Show a little of what a file gave, whatever it is."""
    return "".join(letter if letter.isprintable() else "?" for letter in str(value)[:50])


def one_line(value: Any, length: int) -> str:
    if not isinstance(value, str):
        raise Refused(_("Give some text, in quotes."))
    try:
        return str(NameField(max_length=length, required=False).clean(value))
    except forms.ValidationError as error:
        raise Refused(error.messages[0]) from error


def in_both(value: Any, length: int) -> str | dict[str, str]:
    """Check a text that is given once, or in each language. One language serves for both."""
    if not isinstance(value, dict):
        return one_line(value, length)
    require_fields(value, LANGUAGES)
    en, fr = (one_line(value.get(language, ""), length) for language in LANGUAGES)
    return {"en": en, "fr": fr} if en and fr and en != fr else en or fr


def said(value: str | Row) -> str:
    return value if isinstance(value, str) else name_of(value)


def listed(value: Any) -> Any:
    """A single key stands for a list of one."""
    return [value] * bool(value) if isinstance(value, str) else value


def require_fields(value: Any, known: Iterable[str]) -> None:
    if not isinstance(value, dict) or not value.keys() <= set(known):
        raise Refused(_("Give a table with only these fields: %(fields)s.") % {"fields": ", ".join(known)})


@dataclass(frozen=True, eq=False)
class Source:
    """What some fields choose from. `table` is the league's table that it lists, if it lists one."""

    groups: Callable[[Tables], Groups]
    table: str = ""
    is_portable: bool = False  # A copy from another book may bring along the rows that it names.

    def options(self, tables: Tables) -> dict[str, str]:
        return {key: label for group in self.groups(tables).values() for key, label in group.items()}

    def choices(self, tables: Tables) -> list[Any]:
        choices: list[Any] = []
        for heading, group in self.groups(tables).items():
            choices += [(heading, list(group.items()))] if heading and group else group.items()
        return choices


@dataclass(frozen=True)
class Spec:
    """One field of a row. `applies` is asked about the book's row, which is empty for one of the league's own."""

    name: str
    label: StrOrPromise
    _: KW_ONLY
    help: StrOrPromise = ""
    required: bool = False
    applies: Callable[[Row], bool] = lambda printed: True
    source: Source | None = None

    empty: ClassVar[Any] = ""  # What a row means by leaving it out.
    is_indivisible: ClassVar[bool] = False  # Two people's edits of its inputs cannot be merged.
    template: ClassVar[str] = "leagues/content/inputs.html"

    def of(self, row: Row) -> Any:
        return row.get(self.name, self.empty)

    def clean(self, value: Any) -> Any:
        """Check a value's type and size, or raise `Refused`. The refusal may name one of the inputs."""
        raise NotImplementedError

    def same(self, one: Any, other: Any) -> bool:
        return bool(one == other)

    def named(self, value: Any) -> list[str]:
        """List the keys of its `source` that a value holds."""
        return []

    def renamed(self, value: Any, keys: Mapping[str, str]) -> Any:
        """Replace some of those keys. An empty one is left out."""
        return value

    def words(self, value: Any, tables: Tables) -> str:
        if self.source is None:
            return str(value)
        options = self.source.options(tables)
        return ", ".join(options.get(key, key) for key in self.named(value))

    def abridged(self, old: str, new: str) -> tuple[str, str]:
        """Shorten the words of two values to what tells them apart."""
        return old, new

    def inputs(self, row: Row, tables: Tables) -> Inputs:
        return {self.name: self.input(tables, label=self.label, help_text=self.help, initial=row.get(self.name))}

    def input(self, tables: Tables, **options: Any) -> forms.Field:
        raise NotImplementedError

    def read(self, typed: Typed, row: Row) -> Any:
        """Make its value from what was typed in its inputs."""
        return self.empty if typed[self.name] is None else typed[self.name]


@dataclass(frozen=True)
class Text(Spec):
    def clean(self, value: Any) -> str:
        return one_line(value, limits.NAME_LENGTH)

    def same(self, one: Any, other: Any) -> bool:
        """The book's French has no-break spaces, which a form gives back as plain ones."""
        return bool(one.split() == other.split())

    def input(self, tables: Tables, **options: Any) -> forms.Field:
        return NameField(required=self.required, **options)


@dataclass(frozen=True)
class Reminder(Spec):
    """A few sentences, in one language or in both."""

    length: int

    def clean(self, value: Any) -> Any:
        return in_both(value, self.length)

    def same(self, one: Any, other: Any) -> bool:
        return bool(self.clean(one) == self.clean(other))

    def words(self, value: Any, tables: Tables) -> str:
        return said(value)

    def inputs(self, row: Row, tables: Tables) -> Inputs:
        value = self.of(row)
        texts = value if isinstance(value, dict) else {"en": value}
        labels = {"en": _("%(label)s, in English"), "fr": _("%(label)s, in French")}
        return {
            f"{self.name}_{language}": NameField(
                label=label % {"label": self.label},
                initial=texts.get(language),
                max_length=self.length,
                required=False,
                widget=forms.Textarea({"rows": 3, "lang": language}),
            )
            for language, label in labels.items()
        }

    def read(self, typed: Typed, row: Row) -> Any:
        return {language: typed[f"{self.name}_{language}"] for language in LANGUAGES}


@dataclass(frozen=True)
class Flag(Spec):
    empty = False

    def clean(self, value: Any) -> bool:
        if not isinstance(value, bool):
            raise Refused(_("Give true or false."))
        return value

    def words(self, value: Any, tables: Tables) -> str:
        return _("Yes") if value else _("No")

    def input(self, tables: Tables, **options: Any) -> forms.Field:
        return forms.BooleanField(required=False, **options)


@dataclass(frozen=True)
class Count(Spec):
    lowest: int
    highest: int

    empty = 0

    def clean(self, value: Any) -> int:
        if type(value) is not int or not self.lowest <= value <= self.highest:
            words = _("Give a whole number from %(lowest)s to %(highest)s.")
            raise Refused(words % {"lowest": self.lowest, "highest": self.highest})
        return value

    def input(self, tables: Tables, **options: Any) -> forms.Field:
        return CountField(self.lowest, self.highest, required=self.required, **options)


@dataclass(frozen=True)
class Price(Spec):
    """Gold pieces, in whole thousands."""

    highest: int

    empty = 0

    def clean(self, value: Any) -> int:
        if type(value) is not int or not 0 <= value <= self.highest or value % 1000:
            words = _("Give gold pieces in whole thousands, such as 50000, from 0 to %(highest)s.")
            raise Refused(words % {"highest": self.highest})
        return value

    def words(self, value: Any, tables: Tables) -> str:
        return gold(value)

    def input(self, tables: Tables, **options: Any) -> forms.Field:
        return GoldField(0, self.highest, required=self.required, **options | {"label": f"{self.label} (k)"})


@dataclass(frozen=True)
class Key(Spec):
    """One key of its source."""

    def clean(self, value: Any) -> str:
        if not isinstance(value, str):
            raise Refused(_("Give a key, in quotes."))
        return value

    def named(self, value: Any) -> list[str]:
        return [value] if value else []

    def renamed(self, value: Any, keys: Mapping[str, str]) -> Any:
        return keys.get(value, value)

    def input(self, tables: Tables, **options: Any) -> forms.Field:
        assert self.source
        choices = [("", NOTHING), *self.source.choices(tables)]
        return forms.ChoiceField(choices=choices, required=self.required, **options)


@dataclass(frozen=True)
class Keys(Spec):
    """Some keys of its source, in any order."""

    most: int

    empty = ()

    def clean(self, value: Any) -> list[str]:
        value = listed(value)
        if not isinstance(value, list) or not all(isinstance(key, str) for key in value):
            raise Refused(_("Give a list of keys, in square brackets."))
        if len(value) > self.most:
            raise Refused(_("Give %(most)s at most.") % {"most": self.most})
        if len(set(value)) < len(value):
            raise Refused(_("The same one is given twice."))
        return value

    def same(self, one: Any, other: Any) -> bool:
        return set(one) == set(other)

    def named(self, value: Any) -> list[str]:
        return list(value)

    def renamed(self, value: Any, keys: Mapping[str, str]) -> Any:
        return list(dict.fromkeys(filter(None, (keys.get(key, key) for key in value))))

    def input(self, tables: Tables, **options: Any) -> forms.Field:
        assert self.source
        choices, widget = self.source.choices(tables), forms.CheckboxSelectMultiple
        return forms.MultipleChoiceField(choices=choices, widget=widget, required=False, **options)

    def read(self, typed: Typed, row: Row) -> Any:
        return list(self.of(row)) if self.same(typed[self.name], self.of(row)) else typed[self.name]
