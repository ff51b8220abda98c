"""The bout sheet."""

from typing import Any

from django import forms
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext_lazy as _

from duels.display.cards import cards, distance_words
from duels.display.pad import Menu
from duels.report.bout import BoutSection
from duels.report.taps import next_die
from duels.rules.bout import Ground, System
from duels.rules.martial.checks import D100, Check
from duels.rules.script import Choice, Pick, Wanted
from duels.services import bouts
from duels.terms import story
from duels.terms.names import STARTS
from duels.terms.workings import bands_words, working_words
from leagues.access import Actor
from leagues.fields import DieField
from leagues.forms.taps import ScreenForm, choice_field
from leagues.models import Fixture
from leagues.views.screens import render_screen, screen_view, take_tap
from ledger.registry import question_words

ROUNDS_SHOWN = 30  # The latest. The filed report has them all.


class PercentileField(DieField):
    def to_python(self, value: Any) -> int | None:
        """Percentile dice show 100 as two noughts."""
        return super().to_python("100" if value in ("00", "000") else value)


class BoutForm(ScreenForm):
    do = choice_field(["begin", "roll", "wipe"])
    move = forms.RegexField(r"^[01]:[a-z-]{1,40}\Z", required=False)
    die = PercentileField(D100, label=_("Die"))
    own_dice = forms.BooleanField(required=False)
    start = choice_field(STARTS)
    wall = forms.BooleanField(required=False)
    edge = forms.BooleanField(required=False)
    surprise = choice_field([0, 1])

    @property
    def order(self) -> bouts.Order:
        data = self.cleaned_data
        side, _colon, move = data["move"].partition(":")
        ground = Ground(data["start"], data["wall"], data["edge"], int(data["surprise"]) if data["surprise"] else None)
        dice = (data["die"],) if data["die"] and not (data["do"] or move) else ()
        roll = data["do"] == "roll" or (not data["own_dice"] and bool(move or dice or data["do"]))
        pick = Pick(int(side), move) if move else None
        return bouts.Order(ground if data["do"] == "begin" else None, pick, dice, roll, data["own_dice"])


def _perform(actor: Actor, fixture: Fixture, form: BoutForm) -> None:
    form.require_valid()
    data = form.cleaned_data
    if data["undo"]:
        bouts.undo(actor, fixture, data["undo"], form.seen)
    elif data["do"] == "wipe":
        bouts.wipe(actor, fixture, form.seen)
    else:
        bouts.play(actor, fixture, data["token"], form.order, form.seen)


def _die(section: BoutSection, wanted: Wanted) -> dict[str, Any]:
    return {
        "wanted": wanted,
        "roller": section.names[wanted.side],
        "asked": question_words(wanted.question),
        "working": working_words(wanted.working),
        "bands": bands_words(wanted.working) if isinstance(wanted.working, Check) else "",
        "stands": next_die(section.draft.fixture, wanted, section.steps, typed=[], may_roll=False) is not None,
    }


def _context(section: BoutSection) -> dict[str, Any]:
    bout, names, system = section.bout, section.names, section.setup.system
    context: dict[str, Any] = {"section": section, "bout": bout, "last": section.last_tap, "about": section.last_tap}
    context["is_007"] = system is System.MARTIAL
    if bout is None:
        return context | {"starts": [(key, STARTS[key]) for key in system.starts]}
    waits, rounds = bout.script.waits, story.rounds(bout, names)
    context |= {
        "cards": cards(bout, names),
        "title": story.title(bout),
        "distance": distance_words(bout),
        "latest": story.latest(bout, names),
        "rounds": rounds[::-1][:ROUNDS_SHOWN],
        "own_dice": section.taps[-1][1].own_dice,
        "acting": waits and waits.side,
        "menu": isinstance(waits, Choice) and Menu(waits, names),
    }
    return context | (_die(section, waits) if isinstance(waits, Wanted) else {})


@screen_view(corrects=True)
def bout_sheet(request: HttpRequest, actor: Actor, fixture: Fixture) -> HttpResponse:
    shown = take_tap(request, actor, fixture, lambda: _perform(actor, fixture, BoutForm(request.POST)))
    if shown is None:
        return redirect(request.path)
    draft, refusal = shown
    context = _context(BoutSection.of(draft))
    return render_screen(request, actor, draft, "duels/bout", here=request.path, **refusal, **context)
