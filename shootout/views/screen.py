"""Serves the shootout's sheet, at the table or after the match."""

import json
from math import ceil
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils import timezone

from leagues.access import Actor
from leagues.models import Fixture
from leagues.views.screens import render_screen, screen_view, take_tap
from shootout.display.benches import Figure, benches, figure
from shootout.forms import CLEAR, ROLES, MoveForm
from shootout.report.section import ShootoutSection
from shootout.rules.card import Card, Stage
from shootout.rules.clock import MINUTE
from shootout.rules.play import Outcome
from shootout.rules.record import MOST_REROLLS
from shootout.services import moves
from shootout.terms import CAUSES, FATES, OUTCOMES, tell, verdict_words
from teams.rules.events import Act, By, Phase

CLOCK_HISTORY = 20  # Moves. With no connection, the clock on screen follows Undo this far back.


@screen_view(corrects=True)
def shootout(request: HttpRequest, actor: Actor, fixture: Fixture) -> HttpResponse:
    shown = take_tap(request, actor, fixture, lambda: _perform(actor, fixture, MoveForm(request.POST)))
    if shown is None:
        return redirect(request.path)
    draft, refusal = shown
    context = _context(actor, ShootoutSection.of(draft), asks_exits="exits" in request.GET)
    begun, benches_ = context["card"].begun, context["benches"]
    counts = begun.rerolls if begun else [bench.rerolls for bench in benches_]
    context["starting"] = [(bench, request.POST.get(f"rerolls_{bench.side}", counts[bench.side])) for bench in benches_]
    if refusal["refusal"] in context["section"].contradictions:  # It is on show already.
        refusal = {"refusal": ""}
    return render_screen(request, actor, draft, "shootout/screen", here=request.path, **refusal, **context)


def _perform(actor: Actor, fixture: Fixture, form: MoveForm) -> None:
    form.require_valid()
    data = form.cleaned_data
    if data["undo"]:
        moves.undo(actor, fixture, data["undo"], form.seen, side=int(data["side"]) if data["side"] else None)
    elif data["do"] == CLEAR:
        moves.clear(actor, fixture, data["last"])
    else:
        moves.make(actor, fixture, data["token"], form.move, form.seen, attests=data["attests"])


def _context(actor: Actor, section: ShootoutSection, *, asks_exits: bool) -> dict[str, Any]:
    card, fixture, now = section.card, section.draft.fixture, timezone.now().timestamp()
    sides, undoable = benches(section), moves.undoable(section)
    undo = {side: (pk, section.words(move)) for side, (pk, move) in undoable.items()}
    own_first = sorted(sides, key=lambda bench: not actor.coaches(bench.team))
    tossed = fixture.rolls.filter(occasion=moves.toss_occasion(fixture)).first()
    context = {
        "section": section,
        "card": card,
        "stage": Stage.EXITS if asks_exits and card.exits_open else card.stage,
        "benches": sides,
        "preparing": [(bench, undo.get(bench.side)) for bench in own_first],
        "undo": undo.get(None),
        "last": section.taps[-1].pk if section.taps else 0,
        "about": moves.turn_of(section),
        "droppable": _droppable(section),
        "dropped": section.match.dropped,
        "seconds": max(ceil(card.clock.left_at(now)), 0),
        "clock_history": _clock_history(section) if card.is_timed else "",
        "tossed": tossed and fixture.competitors[tossed.value - 1],
        "must_toss": moves.must_toss(section),
        "outcomes": OUTCOMES.items(),
        "most_rerolls": MOST_REROLLS,
    }
    return context | _under_way(section)


def _clock_history(section: ShootoutSection) -> str:
    """Give static/js/clock.js the clock before each recent move, and the taps that it already takes into account."""
    card, earlier = Card(), []
    for _tap, move in section.moves:
        earlier.append({"left": card.clock.left, "since": card.clock.since})
        card.play(move)
    counted = [token for tap in section.taps[-CLOCK_HISTORY:] for token in (tap.token, tap.undo_token) if token]
    return json.dumps({"earlier": earlier[-CLOCK_HISTORY:], "counted": counted, "full": MINUTE})


def _droppable(section: ShootoutSection) -> list[tuple[int, Figure]]:
    """List those whom the report has ruled out since, or else the next Attacker, who may have been knocked out."""
    card = section.card
    duel = card.shootout.next if card.shootout and card.stage is Stage.ATTEMPT and not card.clock.is_used else None
    named = section.unable or ([(duel.side, duel.attacker)] if duel else [])
    return [(side, figure(section, pk)) for side, pk in named if pk in card.droppable(side)]


def _under_way(section: ShootoutSection) -> dict[str, Any]:
    shootout, teams = section.card.shootout, section.draft.fixture.competitors
    if shootout is None:
        return {}
    context: dict[str, Any] = {
        "attempts": tell(shootout, section.card.attempts, teams, section.name),
        "injuries": [
            logged
            for logged in section.match.log
            if logged.injury and (logged.told.event.phase, logged.told.event.act) == (Phase.SHOOTOUT, Act.CASUALTY)
        ],
    }
    if duel := shootout.next:
        context |= {"attacker": figure(section, duel.attacker), "sweeper": figure(section, duel.sweeper)}
    if verdict := shootout.verdict:
        scorer = section.name(verdict.scorer or 0)
        context |= {"winner": teams[verdict.winner], "verdict": verdict_words(shootout, teams, scorer)}
    for last, outcome in shootout.played[-1:]:
        is_removed, fell = outcome is Outcome.SWEEPER_REMOVED, outcome is Outcome.ATTACKER_DOWN
        context |= {
            "fates": FATES.items(),
            "causes": CAUSES.items(),
            "duellists": [
                (ROLES[0], figure(section, last.attacker), teams[last.side], False, By.ACCIDENT if fell else By.BLOCK),
                (ROLES[1], figure(section, last.sweeper), teams[1 - last.side], is_removed, By.BLOCK),
            ],
        }
    return context
