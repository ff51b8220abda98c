"""The pages of a referee's player: who he is, and his answers to the referee's matches."""

from functools import partial
from typing import Any

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from leagues.access import Actor, Need, require
from leagues.fields import ReasonField
from leagues.forms.actions import Actions
from leagues.forms.base import posted, refusals_on
from leagues.forms.stale import guard
from leagues.reports.sheets import Ways
from leagues.views.editing import locked_on_post
from leagues.views.gates import go_back, league_view, load_fixture
from referees.assignments.clashes import clashes
from referees.assignments.diary import Diary, Outing
from referees.display.diary import answer_words, holder_words, loss_words, when_words
from referees.display.player_todo import accept_url, note_url
from referees.forms.corps import PlayerForm
from referees.models import Referee
from referees.services import answers, players
from referees.services.advances import may_advance


def load_own_referee(request: HttpRequest, actor: Actor, pk: int) -> Referee:
    """Load a referee for his player or a commissioner. An auditor may look."""
    referee = get_object_or_404(actor.league.referees, pk=pk)
    require(actor.acts_for(referee.player_id) or (actor.audits and request.method != "POST"))
    return referee


@league_view(Need.COMMISSION)
@locked_on_post
def player(request: HttpRequest, actor: Actor, pk: int) -> HttpResponse:
    referee = get_object_or_404(actor.league.referees, pk=pk)
    form = guard(PlayerForm(referee, posted(request)))
    context = {"referee": referee, "form": form, "tab": "corps"}
    if form.is_valid():
        member = form.cleaned_data["player"]
        with refusals_on(form):
            try:
                players.link(actor, referee, member, warned=request.POST.get("warned", ""))
            except players.Unwarned as warning:
                return render(request, "referees/player.html", context | {"warning": warning})
            done = _("%(player)s plays %(name)s.") if member else _("Nobody plays %(name)s.")
            messages.success(request, done % {"player": member, "name": referee})
            return redirect(referee)
    return render(request, "referees/player.html", context)


def _line(outing: Outing, **more: Any) -> dict[str, Any]:
    return {"outing": outing, "fixture": outing.fixture, "when": when_words(outing.fixture), **more}


@league_view(Need.MEMBER)
@never_cache
def matches(request: HttpRequest, actor: Actor, pk: int) -> HttpResponse:
    referee, actions = load_own_referee(request, actor, pk), Actions(request, Ways.of(actor.league))
    corps = actor.league.referees.in_bulk()
    diary = Diary(actor.league, corps, [pk])
    outings, lost = diary.coming(referee), diary.lost(referee)
    clashing = {}
    for clash in clashes(actor.league, {outing.fixture.round for outing in outings}, corps):
        if clash.referee == pk:
            clashing[clash.fixture_id] = clash.words_for(diary.fixtures[clash.fixture_id])

    def coming(outing: Outing) -> dict[str, Any]:
        fixture = outing.fixture
        reason = ReasonField(label=_("Reason (optional)"), required=False)
        run = partial(answers.decline, actor, referee, fixture)
        decline = actions.add(f"decline-{fixture.pk}", "", run, reason=reason)
        decline.saying(_("The match is declined, and the commissioners are told."))
        answer = {"words": answer_words(outing), "accept_url": accept_url(outing), "decline": decline}
        return _line(outing, clash=clashing.get(fixture.pk), **answer)

    def declined(outing: Outing) -> dict[str, Any]:
        run = partial(answers.withdraw_refusal, actor, referee, outing.fixture)
        withdraw = actions.add(f"withdraw-{outing.fixture.pk}", "", run)
        withdraw.saying(_("The refusal is withdrawn. A commissioner can give him the match again."))
        return _line(outing, words=holder_words(outing.holder), withdraw=withdraw)

    context = {
        "referee": referee,
        "may_answer": actor.acts_for(referee.player_id),
        "may_advance": referee.advances_due and may_advance(actor, referee),
        "coming": list(map(coming, outings)),
        "declined": list(map(declined, diary.declined)),
        "lost": [_line(outing, words=loss_words(outing)) for outing in lost],
        "note_url": lost and actor.is_member(referee.player_id) and note_url(referee, lost),
        "tab": "corps",
    }
    return actions.answer() or render(request, "referees/diary.html", context)


@league_view(Need.PLAY)
@require_POST
def accept(request: HttpRequest, actor: Actor, pk: int, fixture: int) -> HttpResponse:
    referee, match = load_own_referee(request, actor, pk), load_fixture(actor, fixture)
    answers.accept(actor, referee, match, request.GET.get("date"))
    messages.success(request, _("%(match)s is accepted.") % {"match": match})
    return go_back(request, actor.league)


@league_view(Need.PLAY)
@require_POST
def note_losses(request: HttpRequest, actor: Actor, pk: int, latest: int) -> HttpResponse:
    answers.note_losses(actor, load_own_referee(request, actor, pk), latest)
    return go_back(request, actor.league)
