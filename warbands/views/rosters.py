"""A warband's page, its founding, its names and its sheet; and a warrior's chronicle."""

from itertools import groupby

from django.db.models import Q
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils import timezone

from leagues.access import Actor, Need, require
from leagues.display.trail import traced, trail_of, words
from leagues.forms.base import posted, refusals_on
from leagues.forms.stale import guard
from leagues.page_cache import cached_page
from leagues.plugins import settlement_of
from leagues.queries import latest_fixtures
from leagues.views.editing import locked_on_post
from leagues.views.gates import league_view
from leagues.views.paper import print_page
from ledger.history import in_order
from ledger.wording import Line
from warbands.decisions.pending import matters
from warbands.decisions.situation import WarbandSituation
from warbands.display.cards import WarriorCard, cards
from warbands.display.todo import agenda_of
from warbands.entries import kinds
from warbands.forms import WarbandForm, WarbandNamesForm
from warbands.queries import entries_of
from warbands.rules.band import Band
from warbands.services import recruiting
from warbands.terms.names import BOONS, ENDINGS, item_words
from warbands.views.lookups import TAB, load_warband, load_warrior, warband_context


def holdings(now: WarbandSituation) -> dict[str, object]:
    band = now.band
    return {
        "cards": cards(band, band.roster),
        "stash": item_words(band.catalogue, band.stash),
        "boons": [BOONS[key] for key in band.coffers.boons if not band.coffers.ended],
        "ending": ENDINGS.get(band.coffers.ended),
    }


def former_cards(band: Band) -> list[WarriorCard]:
    former = (fighter for fighter in band.ever if not fighter.is_active and fighter.record.fate != "refunded")
    return cards(band, (fighter for fighter in former if fighter.record.fate or fighter.record.tallies))


@league_view(Need.PLAY)
def new_warband(request: HttpRequest, actor: Actor) -> HttpResponse:
    form = WarbandForm(actor, posted(request))
    if form.is_valid():
        data = form.cleaned_data
        coach = data.get("coach") or actor.member
        with refusals_on(form):
            require(coach is not None)
            warband = recruiting.found(actor, data["name"], data["faction"], coach, data["leader"])  # type: ignore[arg-type]
            return redirect("recruit", actor.league.slug, warband.pk)
    return render(request, "warbands/new_warband.html", {"form": form, **TAB})


@league_view(Need.READ)
@cached_page
def warband(request: HttpRequest, actor: Actor, pk: int) -> HttpResponse:
    now = load_warband(actor, pk)
    context = {
        "agenda": agenda_of(now),
        "former": former_cards(now.band),
        "fixtures": latest_fixtures(actor.league, pk, every_season="all" in request.GET),
        "trail": trail_of(request, actor.league, now.row),
    }
    return render(request, "warbands/warband.html", warband_context(actor, now) | holdings(now) | context)


@league_view(Need.READ)
@cached_page
def print_warband(request: HttpRequest, actor: Actor, pk: int) -> HttpResponse:
    now = load_warband(actor, pk)
    context = warband_context(actor, now) | holdings(now)
    return print_page(request, "warbands/paper.html", **context, back=now.row.get_absolute_url())


@league_view(Need.PLAY)
@locked_on_post
def names(request: HttpRequest, actor: Actor, pk: int) -> HttpResponse:
    now = load_warband(actor, pk, own=True)
    form = guard(WarbandNamesForm(now.row, now.band, posted(request)))
    if form.is_valid():
        with refusals_on(form):
            recruiting.rename(actor, now.row, form.cleaned_data["name"], form.warriors)
            return redirect(now.row)
    return render(request, "warbands/names.html", warband_context(actor, now) | {"form": form})


def _chapter(line: Line) -> object:
    entry = line.entry
    return entry.revision.fixture_id if entry.revision else timezone.localdate(entry.happened_at)


@league_view(Need.READ)
@cached_page
def warrior(request: HttpRequest, actor: Actor, pk: int) -> HttpResponse:
    row = load_warrior(actor, pk)
    now = load_warband(actor, row.warband_id)
    his = Q(subject_type=kinds.WARRIOR, subject_id=pk) | Q(kind=kinds.SEARCHED, data__mentions__1=pk)
    told = in_order(traced(entries_of(row.warband).standing().filter(his)))
    steps = {step.key: rank for rank, step in enumerate(settlement_of(actor.league).steps)}
    chapters = [
        sorted(lines, key=lambda line: (steps.get(line.entry.step, 0), line.entry.kind != kinds.FELL))
        for _fixture, lines in groupby(words(actor.league, told), _chapter)
    ]
    pending = matters(now) if actor.manages(now.row) else ()
    own = [matter for matter in pending if matter.subject == pk and matter.is_due]
    context = {"card": cards(now.band, [now.band.fighter(pk)])[0], "chapters": chapters, "matters": own}
    return render(request, "warbands/warrior.html", warband_context(actor, now) | context)
