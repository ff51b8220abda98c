"""Pages made of many small forms, each of which calls one service."""

from collections.abc import Callable, Mapping
from typing import Any

from django import forms
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext as _

from leagues.fields import DieField, TokenField, dice_fields
from leagues.forms.base import refusals_on
from leagues.reports.sheets import Ways
from ledger.dice import Die


class Action(forms.Form):
    """A small form whose fields become the arguments of `run`: dice together as `typed`, the token as `batch`."""

    def __init__(self, key: str, anchor: str, run: Callable[..., object], data: Any) -> None:
        super().__init__(data, auto_id=f"{key}-%s", use_required_attribute=False)
        self.key, self.anchor, self.run = key, anchor, run
        self.rolls = False
        self.done, self.then = "", ""

    def saying(self, done: str, then: str = "") -> "Action":
        """What to tell once it is done, and where to go if not back to its page."""
        self.done, self.then = done, then
        return self

    @property
    def dice(self) -> list[forms.BoundField]:
        return [field for field in self if isinstance(field.field, DieField)]

    @property
    def asked(self) -> list[forms.BoundField]:
        return [field for field in self.visible_fields() if not isinstance(field.field, DieField)]

    def perform(self) -> None:
        values = dict(self.cleaned_data)
        typed = {field.name: value for field in self.dice if (value := values.pop(field.name)) is not None}
        self.run(**values, **({"typed": typed} if self.rolls else {}))


class Actions:
    def __init__(self, request: HttpRequest, ways: Ways) -> None:
        self.request, self.ways = request, ways
        self.chosen: Action | None = None

    def add(
        self,
        key: str,
        anchor: str,
        run: Callable[..., object],
        /,
        *,
        once: bool = False,
        dice: Mapping[str, Die] | None = None,
        **fields: forms.Field,
    ) -> Action:
        """Add a form. `anchor` is where the page reopens. With `once`, a second sending is told from a new one."""
        is_chosen = self.request.POST.get("do") == key
        action = Action(key, anchor, run, self.request.POST if is_chosen else None)
        if hidden := [name for name in fields if hasattr(action, name)]:
            raise TypeError(f"In a template, these fields would hide attributes of the form: {hidden}")
        action.fields |= fields | ({"batch": TokenField()} if once else {}) | dice_fields(self.ways, dice or {})
        action.rolls = dice is not None
        if is_chosen:
            self.chosen = action
        return action

    def answer(self) -> HttpResponse | None:
        """Do what was asked. None: the page is to be shown, with the errors if there are any."""
        request, action = self.request, self.chosen
        if request.method != "POST":
            return None
        if action is None:
            messages.warning(request, _("That is already done, or no longer possible. Here is how things stand."))
            return redirect(request.path)
        if action.is_valid():
            with refusals_on(action):
                action.perform()
                if action.done:
                    messages.success(request, action.done)
                    return redirect(action.then or request.path)
                return redirect(f"{request.path}#{action.anchor}")
        return None
