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
from shootout.display.benches import BenchPlayer, bench_of, figure
from shootout.forms import CLEAR, ROLES, MoveForm
from shootout.report.section import ShootoutSection
from shootout.rules.card import CardStage
from shootout.rules.clock import MINUTE
from shootout.rules.play import Outcome
from shootout.rules.record import MOST_REROLLS
from shootout.services import moves
from shootout.terms import CAUSES, FATES, OUTCOMES, tell, verdict_words
from teams.queries import teams_of
from teams.rules.events import BY_SKILL, Act, By, Phase

CLOCK_HISTORY = 20  # Moves. With no connection, the clock on screen follows Undo this far back.


@screen_view(corrects=True)
def shootout(request: HttpRequest, actor: Actor, fixture: Fixture) -> HttpResponse:
    shown = take_tap(request, actor, fixture, lambda: _perform(actor, fixture, MoveForm(request.POST)))
    if shown is None:
        return redirect(request.path)
    draft, refusal = shown
    context = _context(request, actor, ShootoutSection.of(draft))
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


def _context(request: HttpRequest, actor: Actor, section: ShootoutSection) -> dict[str, Any]:
    card = section.card
    fixture = section.draft.fixture
    rerolls = card.rerolls if card.begun else [team.rerolls for team in teams_of(fixture).values()]
    sides = [bench_of(section, side, count) for side, count in enumerate(rerolls)]
    starting = card.begun.rerolls if card.begun else rerolls
    undo = {side: (pk, section.words(move)) for side, (pk, move) in moves.undoable(section).items()}
    own_first = sorted(sides, key=lambda bench: not actor.coaches(bench.team))
    tossed = fixture.rolls.filter(occasion=moves.toss_occasion(fixture)).first()
    return _under_way(section) | {
        "section": section,
        "card": card,
        "stage": CardStage.EXITS if "exits" in request.GET and card.exits_open else card.stage,
        "benches": sides,
        "starting": [(bench, request.POST.get(f"rerolls_{bench.side}", starting[bench.side])) for bench in sides],
        "preparing": [(bench, undo.get(bench.side)) for bench in own_first],
        "undo": undo.get(None),
        "last": section.taps[-1].pk if section.taps else 0,
        "about": moves.turn_of(section),
        "droppable": _droppable(section),
        "dropped": section.match.dropped,
        "seconds": max(ceil(card.clock.left_at(timezone.now().timestamp())), 0),
        "clock_history": _clock_history(section) if card.is_timed else "",
        "tossed": tossed and fixture.competitors[tossed.value - 1],
        "must_toss": moves.must_toss(section),
        "outcomes": OUTCOMES.items(),
        "most_rerolls": MOST_REROLLS,
    }


def _clock_history(section: ShootoutSection) -> str:
    """Give static/js/clock.js the clock before each recent move, and the taps that it already takes into account."""
    earlier = [{"left": clock.left, "since": clock.since} for clock in section.card.earlier_clocks[-CLOCK_HISTORY:]]
    counted = [token for tap in section.taps[-CLOCK_HISTORY:] for token in (tap.token, tap.undo_token) if token]
    return json.dumps({"earlier": earlier, "counted": counted, "full": MINUTE})


def _droppable(section: ShootoutSection) -> list[tuple[int, BenchPlayer]]:
    """List those whom the report has ruled out since, or else the next Attacker, who may have been knocked out."""
    card = section.card
    duel = card.shootout.next if card.shootout and card.stage is CardStage.ATTEMPT and not card.clock.is_used else None
    named = section.unable or ([(duel.side, duel.attacker)] if duel else [])
    return [(side, figure(section, pk)) for side, pk in named if pk in card.droppable(side)]


def _causes(section: ShootoutSection, side: int, culprit: int) -> list[tuple[By, object]]:
    """List how this player may have injured his opponent. A skill is offered only if he has it."""
    return [
        (by, label)
        for by, label in CAUSES.items()
        if by not in BY_SKILL or moves.is_suspect(section.match.squads, side, culprit, by)
    ]


def _under_way(section: ShootoutSection) -> dict[str, Any]:
    shootout = section.card.shootout
    teams = section.draft.fixture.competitors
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
        is_removed = outcome is Outcome.SWEEPER_REMOVED
        cause = By.ACCIDENT if outcome is Outcome.ATTACKER_DOWN else By.BLOCK
        by_sweeper = _causes(section, 1 - last.side, last.sweeper)
        by_attacker = _causes(section, last.side, last.attacker)
        context |= {
            "fates": FATES.items(),
            "has_biased_referee": section.match.has_biased_referee,
            "duellists": [
                (ROLES[0], figure(section, last.attacker), teams[last.side], False, by_sweeper, cause),
                (ROLES[1], figure(section, last.sweeper), teams[1 - last.side], is_removed, by_attacker, By.BLOCK),
            ],
        }
    return context
