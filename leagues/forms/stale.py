"""Keeps a form that was opened earlier from undoing a newer change.

The page carries the values that it showed, in one hidden input. When it is sent, a field that its user left alone
takes the value stored now, and one that somebody else changed too is refused. The page that says so carries the newer
values, so sending it again goes through. A request without the input, such as a script's, is taken as it comes.
"""

from collections.abc import Collection, Mapping
from datetime import date, datetime
from typing import Any, TypeVar, cast
from urllib.parse import parse_qs, urlencode

from django import forms
from django.http import QueryDict
from django.utils.safestring import SafeString
from django.utils.translation import gettext as _

from leagues.fields import choices_of
from leagues.utils.dates import date_words
from leagues.utils.fingerprints import fingerprint_of

Form = TypeVar("Form", bound=forms.BaseForm)

SHOWN = "shown"
STALE = "stale"  # The code of the error.


def guard(form: Form, *beside: forms.BaseForm, together: Collection[Collection[str]] = ()) -> Form:
    """Guard a finished form whose initial values are the stored ones. Its template renders `form.shown_input`.

    They must have been read under the lock of the write: see `locked_on_post`. The forms `beside` it are in the same
    `<form>`. Fields that only make sense `together` are kept or replaced as one.
    """
    parts: list[forms.BaseForm] = [form, *beside]
    stored = {field.html_name: _stored(field) for part in parts for field in _editable(part)}
    form.shown_input = shown_input(stored)  # type: ignore[attr-defined]
    if SHOWN in form.data:
        for part in parts:
            _merge(part, together)
    return form


def guard_action(form: Form, target: object) -> Form:
    """Guard a form that removes or replaces something outside its fields. `target` identifies that, as it is now."""
    form.shown_input = shown_input({"target": fingerprint_of(target)})  # type: ignore[attr-defined]
    if SHOWN in form.data and parse_qs(form.data[SHOWN]).get("target") != [fingerprint_of(target)]:
        words = _("Not done: this has changed since you opened the page. Check it, then try again.")
        form.add_error(None, forms.ValidationError(words, STALE))
    return form


def shown_input(values: Mapping[str, Any]) -> SafeString:
    """Render the hidden input that records which values a hand-written form shows."""
    return forms.HiddenInput().render(SHOWN, urlencode(values, doseq=True))


def touched(form: forms.BaseForm) -> set[str]:
    """The fields that its user changed. Ask before guarding it."""
    return {field.name for field, shown in _shown(form) if _sent(field) != shown}


def _merge(form: forms.BaseForm, groups: Collection[Collection[str]]) -> None:
    claimed = touched(form)
    claimed |= {name for group in groups if claimed.intersection(group) for name in group}
    overtaken = [field for field, shown in _shown(form) if _stored(field) not in (shown, _sent(field))]
    data = cast(QueryDict, form.data).copy()
    for field in overtaken:
        if field.name not in claimed:
            data.setlist(field.html_name, _stored(field))
    form.data = data  # Before any error is added, since that cleans the form.
    for field in overtaken:
        if field.name in claimed:
            form.add_error(field.name, forms.ValidationError(_refusal(field), STALE))


def _editable(form: forms.BaseForm) -> list[forms.BoundField]:
    return [field for field in form.visible_fields() if not field.field.disabled]


def _stored(field: forms.BoundField) -> list[str]:
    """What a page opened now would send."""
    value, widget = field.field.prepare_value(field.initial), field.field.widget
    texts = _texts(value if isinstance(value, bool) else widget.format_value(value))
    if not isinstance(field.field, forms.ChoiceField):
        return texts
    offered = [key for key, _label in choices_of(field.field)]
    chosen = [text for text in texts if text in offered]
    return _texts(offered[:1]) if field.widget_type == "select" and not chosen else chosen


def _sent(field: forms.BoundField) -> list[str]:
    return _texts(field.data)


def _shown(form: forms.BaseForm) -> list[tuple[forms.BoundField, list[str]]]:
    """Each field with the value that it had on the page. One that the page lacked counts as empty."""
    if SHOWN not in form.data:
        return [(field, _stored(field)) for field in _editable(form)]
    shown = parse_qs(form.data[SHOWN])
    return [(field, _texts(shown.get(field.html_name))) for field in _editable(form)]


def _texts(value: object) -> list[str]:
    """One shape for the value of any widget, in which all ways of being empty are equal."""
    if isinstance(value, bool):
        return ["on"] if value else []
    values = value if isinstance(value, list) else [value]
    return sorted(text for item in values if item is not None and (text := str(item).strip()))


def _refusal(field: forms.BoundField) -> str:
    if not (stored := _stored(field)):
        return _("Nothing was saved: this has been emptied since you opened the page. Save again to fill it in.")
    labels = [str(label) for key, label in choices_of(field.field) if key in stored]
    value = ", ".join(labels) or field.field.prepare_value(field.initial)
    if isinstance(value, date):
        value = date_words(value, "j F Y, H:i" if isinstance(value, datetime) else "j F Y")
    words = _("Nothing was saved: this has become “%(value)s” since you opened the page. Save again to replace it.")
    return words % {"value": value}
