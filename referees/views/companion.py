from dataclasses import replace
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.template.loader import render_to_string
from django.utils.translation import gettext as _

from accounts.gates import is_htmx
from leagues.access import Actor
from leagues.errors import Refused
from leagues.models import Fixture
from leagues.reports.drafts import open_draft
from leagues.views.screens import render_screen, reread, screen_view
from leagues.views.taps import refusal_context, unfinished
from ledger.dice import NotRolled
from referees.companion.log import read_log
from referees.companion.match import Companion
from referees.companion.questions import missing_fact
from referees.companion.words import Teller
from referees.display import pad, story
from referees.display.diary import holder_words
from referees.forms.companion import CallForm
from referees.models import Commitment, catalogue_of
from referees.queries import has_had, referee_of
from referees.report.section import RefereeSection
from referees.rules.plays import PlayKind
from referees.services import calls
from teams.queries import players_of
from teams.report.match import MatchSection
from teams.rules.events import By


def _admits(actor: Actor, fixture: Fixture) -> bool:
    """Let in the player of the match's referee. Tell the player of one who used to have it why he is kept out."""
    if calls.officiates(actor, fixture):
        return True
    if actor.member and actor.plays and has_had(actor.member, fixture):
        raise Refused(_("You do not play the referee of this match.") + " " + holder_words(referee_of(fixture)))
    return False


@screen_view(corrects=False, admits=_admits)
def companion(request: HttpRequest, actor: Actor, fixture: Fixture) -> HttpResponse:
    context: dict[str, Any] = {"here": request.path}
    if request.method == "POST":
        try:
            context |= _perform(actor, fixture, CallForm(catalogue_of(actor.league), request.POST))
            if not (is_htmx(request) or "prompt_template" in context):
                return redirect(request.path)
        except Refused as error:
            context |= refusal_context(request, error) | {"draft": reread(actor, fixture)}
    draft = context.pop("draft", None) or open_draft(fixture)
    if RefereeSection.of(draft).official:
        context |= pad.context(Companion(draft))
    response = render_screen(request, actor, draft, "referees/companion", may_edit=_may_work(actor, fixture), **context)
    return unfinished(response) if "prompt_template" in context else response


def _may_work(actor: Actor, fixture: Fixture) -> bool:
    return actor.reports_on(fixture) or calls.officiates(actor, fixture)


def _perform(actor: Actor, fixture: Fixture, form: CallForm) -> dict[str, Any]:
    """Do a tap. While its play lacks a fact or a die, return the context of the next step."""
    form.require_valid()
    data = form.cleaned_data
    if data["undo"]:
        calls.undo(actor, fixture, data["undo"], form.seen)
        return {}
    order = form.order
    if order.play.kind is PlayKind.CASUALTY and not MatchSection.of(open_draft(fixture)).rules.tracks_players:
        order = replace(order, play=replace(order.play, by=By.REFEREE))  # The only ones that such a league counts.
    try:
        calls.make(actor, fixture, data["token"], order, form.seen)
    except (calls.Unanswered, NotRolled):
        asking = Companion(reread(actor, fixture))
        return _next_step(asking, order) | {"draft": asking.draft, "so_far": form.so_far}
    return {}


def _next_step(asking: Companion, order: calls.CallOrder) -> dict[str, Any]:
    resolving = calls.check(asking, order)
    if fact := missing_fact(resolving):
        return pad.ask_fact(asking, resolving, fact)
    return pad.ask_die(asking, resolving, calls.dice_for(asking, resolving, replace(order, roll=False)))


def match_note(request: HttpRequest, actor: Actor, fixture: Fixture) -> str:
    """Link to the companion and give the players' answers or, once the report is filed, show what was tapped there."""
    report = fixture.report
    if report.filed and (log := read_log(report)):
        halves = story.halves(Teller(catalogue_of(actor.league), fixture.competitors, players_of(fixture)), log)
        return render_to_string("referees/companion/filed.html", {"halves": halves})
    return _open_note(request, actor, fixture) if report.is_editable else ""


def _open_note(request: HttpRequest, actor: Actor, fixture: Fixture) -> str:
    referee = referee_of(fixture)
    commitments = list(fixture.commitments.select_related("referee")) if actor.belongs else []
    is_his = referee is not None and actor.is_member(referee.player_id)
    context = {
        "fixture": fixture,
        "referee": referee,
        "may_work": referee and (is_his or actor.reports_on(fixture)),
        "is_his": is_his and not fixture.report.started_at,
        "is_accepted": any(row.referee == referee and row.accepts(fixture.scheduled_at) for row in commitments),
        "refusals": [
            (row, actor.audits or actor.is_member(row.referee.player_id))
            for row in commitments
            if row.state == Commitment.State.DECLINED
        ],
    }
    return render_to_string("referees/match_note.html", context, request)
