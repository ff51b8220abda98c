from dataclasses import asdict
from itertools import groupby

from django.contrib import messages
from django.core.exceptions import BadRequest
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache

from accounts.gates import is_htmx
from leagues.access import Actor, Need
from leagues.errors import Refused
from leagues.forms.base import posted
from leagues.forms.stale import guard
from leagues.models import Round
from leagues.views.editing import locked_on_post
from leagues.views.gates import league_view
from leagues.views.seasons import load_round
from referees.assignments.situation import SeasonBoard
from referees.display.board import candidates, posts
from referees.display.picks import pick_lines
from referees.forms.corps import AimsForm, BoardForm, read_picks
from referees.rules.board import Weights
from referees.services import assignments, proposals
from referees.services.availability import set_aims


def _tap(actor: Actor, round_: Round, pk: int, do: str, seen: int | None) -> None:
    verb, *ids = do.split(":")
    wanted = {pk, *map(int, ids[1:])}
    fixtures = actor.league.fixtures.filter(round=round_).with_details().in_bulk(wanted)
    if not wanted <= fixtures.keys():
        raise Refused(_("That fixture is no longer in this round."))
    referee = actor.league.referees.filter(pk=ids[0]).first() if ids else None
    if ids and referee is None:
        raise Refused(_("That referee is not in this league."))
    if verb == "swap" and referee:
        assignments.swap(actor, fixtures[pk], fixtures[int(ids[1])], referee, seen=seen)
    elif verb in ("pin", "unpin"):
        assignments.pin(actor, fixtures[pk], pinned=verb == "pin")
    elif verb in ("mark", "unmark"):
        assignments.mark(actor, fixtures[pk], is_key=verb == "mark")
    else:
        assignments.assign(actor, fixtures[pk], referee, seen=seen)


@league_view(Need.AUDIT, to_post=Need.COMMISSION)
@never_cache
def board(request: HttpRequest, actor: Actor, pk: int) -> HttpResponse:
    round_ = load_round(actor, pk)
    wanted = request.GET.get("fixture", "")
    error = ""
    if request.method == "POST":
        form = BoardForm(request.POST)
        if not form.is_valid():
            raise BadRequest
        wanted = str(form.cleaned_data["fixture"])
        try:
            _tap(actor, round_, *(form.cleaned_data[name] for name in ("fixture", "do", "seen")))
        except Refused as refusal:
            error = str(refusal)
        if not (error or is_htmx(request)):
            here = reverse("board", args=[actor.league.slug, pk], query={"fixture": wanted}, fragment=f"post-{wanted}")
            return redirect(here)
    read = SeasonBoard(actor.league, round_.season)
    listed = list(posts(read, round_))
    to_fill = [post for post in listed if not post.engagement.fixed]
    needy = [post for post in to_fill if post.clash or not post.referee]
    asked_for = [post for post in to_fill if str(post.fixture.pk) == wanted]
    chosen = next(iter(asked_for or needy or to_fill), None)
    context = {
        "season": round_.season,
        "round": round_,
        "rounds": round_.season.rounds.all(),
        "posts": listed,
        "chosen": chosen,
        "was_chosen": bool(asked_for),
        "candidates": candidates(read, chosen.engagement) if chosen else [],
        "gone": [referee for referee in read.referees.values() if not referee.is_active],
        "error": error,
        "tab": "corps",
    }
    return render(request, "referees/board/desk.html" if is_htmx(request) else "referees/board/page.html", context)


@league_view(Need.COMMISSION)
@never_cache
def proposal(request: HttpRequest, actor: Actor, pk: int) -> HttpResponse:
    round_ = load_round(actor, pk)
    onwards = "onwards" in request.GET
    own: proposals.Picks = {}
    refusal = None
    if request.method == "POST":
        chosen, own = read_picks(request.POST)
        try:
            proposals.accept(actor, round_, request.POST.get("seen", ""), chosen, onwards=onwards)
        except proposals.Outdated as outdated:
            messages.error(request, str(outdated))
            if not own:
                return redirect(f"{request.path}?onwards" if onwards else request.path)
        except Refused as error:
            refusal = error
        else:
            messages.success(request, _("The proposal is accepted."))
            return redirect("board", actor.league.slug, pk)
    shown = proposals.Proposal(actor.league, round_, onwards)
    lines = pick_lines(shown, own)
    context = {
        "season": round_.season,
        "round": round_,
        "proposal": shown,
        "rounds": [(heading, list(group)) for heading, group in groupby(lines, lambda line: line.fixture.round)],
        "refusal": refusal,
        "empty": sum(pick.referee is None for pick in shown.picks),
        "tab": "corps",
    }
    return render(request, "referees/board/proposal.html", context)


@league_view(Need.AUDIT, to_post=Need.COMMISSION)
@locked_on_post
def aims(request: HttpRequest, actor: Actor, pk: int) -> HttpResponse:
    """Edit the league's soft aims. The round is only where the page leads back to."""
    round_ = load_round(actor, pk)
    rules = actor.league.corps_rules
    form = guard(AimsForm(posted(request), initial=asdict(rules.weights) | {"per_round": rules.per_round}))
    if form.is_valid():
        values = dict(form.cleaned_data)
        per_round = values.pop("per_round")
        set_aims(actor, Weights(**values), per_round)
        messages.success(request, _("Settings saved."))
        return redirect("board", actor.league.slug, pk)
    return render(request, "referees/board/aims.html", {"form": form, "round": round_, "tab": "corps"})
