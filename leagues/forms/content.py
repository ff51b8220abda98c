"""The forms for a league's own content. They read what is typed; `leagues.content.checking` judges it."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from django import forms
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from leagues.content.books import BadContent, Content, Fault, Keeper, Table
from leagues.content.copying import BRING, LEAVE, Copy, Stranger, origins
from leagues.content.specs import NOTHING, Spec, name_of, names_in
from leagues.fields import choices_of
from leagues.forms.base import refusals_on
from leagues.rules.content import Place, Row
from leagues.utils.formatting import list_words, say

FOLDED_FROM = 9  # A list of so many boxes opens on demand.


def _names_once(row: Row) -> Row:
    """A name that serves for both languages is shown once, so that changing it changes both."""
    return {**row, "fr": ""} if row.get("fr") == row.get("en") else row


class ContentForm(forms.Form):
    def __init__(self, data: Any) -> None:
        super().__init__(data, use_required_attribute=False)
        self.inputs: dict[str, list[str]] = {}  # The names of each field's inputs.

    def ask(self, spec: Spec, row: Row, content: Content) -> None:
        inputs = spec.inputs(row, content.tables)
        self.fields |= inputs
        self.inputs[spec.name] = list(inputs)

    @contextmanager
    def faults_shown(self, place: Place) -> Iterator[None]:
        """Put each fault that a save finds beside its field. One about the row's parent may name a field here."""
        try:
            with refusals_on(self):
                yield
        except BadContent as error:
            for fault in error.faults:
                self._show(fault, place)

    def _show(self, fault: Fault, place: Place) -> None:
        names = [fault.input] if fault.place in (place, place[:2]) else []
        names += self.inputs.get(fault.field, []) if fault.place == place else []
        if name := next(filter(self.fields.__contains__, names), None):
            self.add_error(name, fault.message)
        else:
            self.add_error(None, fault.told)


class RowForm(ContentForm):
    """Edits a row, or makes one. `printed` is the book's, which is empty for a row of the league's own."""

    def __init__(self, keeper: Keeper, table: Table, row: Row, printed: Row, data: Any) -> None:
        super().__init__(data)
        self.row = row
        self.specs = [spec for spec in table.specs if keeper.asks(table, spec) and spec.applies(printed)]
        for spec in self.specs:
            self.ask(spec, _names_once(row), keeper.content)

    @property
    def together(self) -> list[list[str]]:
        return [self.inputs[spec.name] for spec in self.specs if spec.is_indivisible]

    @property
    def values(self) -> dict[str, Any]:
        return {spec.name: spec.read(self.cleaned_data, self.row) for spec in self.specs}

    @property
    def sections(self) -> list[tuple[Spec, list[forms.BoundField]]]:
        return [(spec, [self[name] for name in names]) for spec in self.specs if (names := self.inputs[spec.name])]


def ticked_words(field: forms.BoundField) -> str:
    """Say what is ticked in a list of boxes that is long enough to be folded. Otherwise it is empty."""
    choices = choices_of(field.field)
    if len(choices) < FOLDED_FROM:
        return ""
    return ", ".join(str(label) for key, label in choices if key in (field.value() or ())) or NOTHING


class OriginForm(forms.Form):
    """Picks the row to copy."""

    def __init__(self, keeper: Keeper, table: Table, data: Any) -> None:
        super().__init__(data)
        self.found: dict[str, tuple[Content, Place]] = {}
        choices: list[Any] = [("", NOTHING)]
        for key, origin in origins(keeper).items():
            rows = {place: row for place, row in origin.rows.items() if place[-2] == table.name and table.may_copy(row)}
            places = {".".join((key, *place)): place for place in rows}
            titles = names_in({value: {"name": origin.title(place)} for value, place in places.items()})
            self.found |= {value: (origin, place) for value, place in places.items()}
            choices.append((say(origin.book.name), list(titles.items())))
        self.fields["of"] = forms.ChoiceField(label=_("Start from a copy of"), choices=choices)

    @property
    def chosen(self) -> tuple[Content, Place]:
        return self.found[self.cleaned_data["of"]]


class CopyForm(ContentForm):
    """Asks for the copy's name, and what to do about each thing that the league lacks."""

    def __init__(self, copy: Copy, shelf: Place, data: Any) -> None:
        super().__init__(data)
        self.copy, content = copy, copy.keeper.content
        row = copy.rows[copy.place]
        is_taken = name_of(row) in map(name_of, content.under(*shelf).values())
        for name in copy.table.naming:
            self.ask(copy.table.fields[name], {} if is_taken else _names_once(row), content)
        for stranger in copy.strangers.values():
            self.fields[stranger.question] = self._question(stranger)

    def _question(self, stranger: Stranger) -> forms.Field:
        choices: list[Any] = [("", NOTHING)]
        told = {"name": stranger.name, "label": stranger.spec.label}
        help_text = gettext("This league does not have it. Pick what takes its place.")
        if brought := self.copy.brought(stranger):
            label = gettext("Bring it in as the league’s own")
            if brought.losses:
                label = gettext("Bring it in, without its tie to %(names)s") % {"names": list_words(brought.losses)}
            choices.append((BRING, label))
        choices += [(LEAVE, gettext("Leave it out")), *stranger.source.choices(self.copy.keeper.content.tables)]
        return forms.ChoiceField(
            label="{name} ({label})".format(**told), choices=choices, initial=stranger.suggestion, help_text=help_text
        )

    @property
    def names(self) -> dict[str, str]:
        return {name: self.cleaned_data[name] for name in self.copy.table.naming}


class FileForm(forms.Form):
    ADD, REPLACE = "add", "replace"

    file = forms.FileField(label=_("File"), widget=forms.FileInput({"accept": ".toml,.txt"}))
    mode = forms.ChoiceField(
        label=_("What the league has already"),
        choices=[(ADD, _("Keep it, and add the file’s")), (REPLACE, _("Replace all of it with the file’s"))],
        initial=ADD,
        widget=forms.RadioSelect,
    )


class PreviewForm(forms.Form):
    """Carries the content that a preview showed, signed and compressed."""

    content = forms.CharField(widget=forms.HiddenInput)
