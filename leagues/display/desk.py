"""What every calculator of the rules desk shares, as a page and as an API route."""

from collections.abc import Callable, Collection
from typing import Annotated, Any, TypeVar

from django import forms
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from pydantic import AfterValidator, BaseModel, ConfigDict, Field
from pydantic_core import PydanticCustomError

from leagues.fields import MOST_DICE, DiceField
from leagues.games import Link
from leagues.utils.formatting import cannot_show
from ledger.dice import Dice, ImpossibleRoll, ListedDice, Throw

T = TypeVar("T")


class Question(BaseModel):
    """A calculator's JSON body: no unknown key, and no number written as text."""

    model_config = ConfigDict(extra="forbid", strict=True)

    dice: Annotated[list[int], Field(max_length=MOST_DICE)] | None = None


class Answer(BaseModel):
    dice: list[int] = []


def one_of(keys: Collection[str]) -> AfterValidator:
    def check(key: str) -> str:
        if key not in keys:
            raise PydanticCustomError("unknown_key", "unknown key; use one of {keys}", {"keys": ", ".join(keys)})
        return key

    return AfterValidator(check)


class DiceForm(forms.Form):
    """A calculator's form. Its hidden `asked` tells one sent with nothing ticked from one not sent."""

    asked = forms.CharField(initial="1", widget=forms.HiddenInput, required=False)
    dice = DiceField()

    def roll(self, rule: Callable[[Dice], T]) -> tuple[T, list[Throw]] | None:
        """Run a rule with the typed dice. If one is impossible, add an error to the form and return None."""
        dice = ListedDice(self.cleaned_data["dice"])
        try:
            return rule(dice), dice.throws
        except ImpossibleRoll as error:
            self.add_error("dice", cannot_show(error.die, error.value))
            return None


def desk_page(
    request: HttpRequest, link: Link, form_class: type[forms.Form], answer: Callable[[Any], Any], template: str
) -> HttpResponse:
    """The question travels in the address, so that it can be shared. `answer` may add errors to the form."""
    form = form_class(request.GET or None)
    result = answer(form) if form.is_valid() else None
    return render(request, template, {"link": link, "form": form, "answer": None if form.errors else result})
