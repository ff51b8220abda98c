from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect

from duels.display.cards import cards, distance_words
from duels.display.pad import Menu
from duels.forms.bout import BoutForm
from duels.report.bout import BoutSection
from duels.report.taps import next_die
from duels.rules.bout import System
from duels.rules.martial.checks import Check
from duels.rules.script import MoveChoice, Wanted
from duels.services import bouts
from duels.terms import story
from duels.terms.names import STARTS
from duels.terms.workings import bands_words, working_words
from leagues.access import Actor
from leagues.models import Fixture
from leagues.views.screens import render_screen, screen_view, take_tap
from ledger.registry import question_words

ROUNDS_SHOWN = 30  # The latest. The filed report has them all.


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
    waits = bout.script.waits
    rounds = story.rounds(bout, names)
    context |= {
        "cards": cards(bout, names),
        "title": story.title(bout),
        "distance": distance_words(bout),
        "latest": story.latest(bout, names),
        "rounds": rounds[::-1][:ROUNDS_SHOWN],
        "own_dice": section.taps[-1][1].own_dice,
        "acting": waits and waits.side,
        "menu": isinstance(waits, MoveChoice) and Menu(waits, names),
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
