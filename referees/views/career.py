from typing import Any

from django.contrib import messages
from django.db.models import QuerySet
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.cache import add_never_cache_headers
from django.utils.text import slugify
from django.utils.translation import gettext as _

from leagues.access import Actor, Need
from leagues.display.trail import trail_through
from leagues.exports.history import ledger_sheet
from leagues.forms.base import refusals_on
from leagues.forms.entries import EntryFilter
from leagues.forms.stale import guard
from leagues.models import JournalRow
from leagues.page_cache import cached_page
from leagues.utils.spreadsheets import csv_response
from leagues.views.editing import locked_on_post
from leagues.views.gates import league_view
from ledger.history import standing_among
from ledger.models import Entry
from ledger.registry import wordings
from referees.display.career import LATEST_MATCHES, Deed, deeds_of, diary, xp_chart
from referees.display.duties import availability, given_matches, rows_about
from referees.display.fairness import fairness
from referees.display.rule_changes import rule_changes
from referees.forms.corps import RaceForm, RenameForm, TransferForm, XpAdjustmentForm
from referees.models import SWITCH_KEY, Referee
from referees.queries import officiating
from referees.rules.advances import THRESHOLDS
from referees.services import corps


@league_view(Need.READ, when_off=Need.READ)
def career(request: HttpRequest, actor: Actor, pk: int) -> HttpResponse:
    """With referees switched off, it stays open to auditors, and to all while a match that kept him links to it."""
    is_hidden = SWITCH_KEY in actor.league.switched_off and not actor.audits
    if is_hidden and pk not in {referee.pk for referee in officiating(actor.league)}:
        raise Http404
    return _career(request, actor, pk=pk)


@cached_page
def _career(request: HttpRequest, actor: Actor, pk: int) -> HttpResponse:
    joined = ("league__corps_rules", "league__house_rules", "player", "came_from__league", "successor__league")
    referee = get_object_or_404(actor.league.referees.select_related(*joined), pk=pk)
    league = referee.league
    went_to = getattr(referee, "successor", None)
    # First, since asking about the reader starts a shared page again.
    moves = {"came_from": _if_readable(actor, referee.came_from), "went_to": _if_readable(actor, went_to)}
    form = EntryFilter(league, [kind for key, kind in wordings.items() if key.startswith("referee.")], request.GET)
    if request.GET.get("format") == "csv" and form.is_usable:
        turns = {"turns_near": _("Turns near the ball"), "turns": _("Turns on duty")}
        sheet = ledger_sheet(league, form.narrow(_entries(referee)), turns)
        return csv_response(f"{slugify(referee.name) or pk}.csv", sheet)
    deeds = deeds_of(pk)
    in_force = standing_among(deeds)
    chosen = _narrowed(referee, in_force, form, "kind")
    most = None if "all" in request.GET else LATEST_MATCHES
    outings, coming = diary(league, referee, chosen, most)
    rows = list(rows_about(league, referee))
    given, given_count = given_matches(league, referee, rows, most, _narrowed_matches(referee, form))
    changes_of_availability, older_absences = availability(league, referee, rows)
    context = {
        "referee": referee,
        **moves,
        "coming": coming,
        "chart": xp_chart(in_force, THRESHOLDS[league.corps_rules.thresholds]),
        "filter": form,
        "outings": outings,
        "given": given,
        "given_count": given_count,
        "availability": changes_of_availability,
        "older_absences": older_absences,
        "rule_changes": rule_changes(league, rows, deeds),
        "fairness": fairness(league, referee, chosen, form.competitors),
        "trail": trail_through(request, league, [deed.id for deed in _narrowed(referee, deeds, form)], referee),
        "tab": "corps",
    }
    response = render(request, "referees/career.html", context)
    if referee.came_from or went_to:  # It depends on another league too.
        add_never_cache_headers(response)
    return response


def _entries(referee: Referee) -> QuerySet[Entry]:
    return Entry.objects.filter(subject_type="referee", subject_id=referee.pk)


def _narrowed(referee: Referee, deeds: list[Deed], form: EntryFilter, *ignoring: str) -> list[Deed]:
    if not form.is_set:
        return deeds
    ids = set(form.narrow(_entries(referee), ignoring=ignoring).values_list("pk", flat=True))
    return [deed for deed in deeds if deed.id in ids]


def _narrowed_matches(referee: Referee, form: EntryFilter) -> set[int] | None:
    """An assignment has neither an effect nor a cause, so it follows the other filters."""
    if not form.is_set:
        return None
    rows = JournalRow.objects.filter(subject_type="referee", subject_id=referee.pk)
    return set(filter(None, form.narrow_journal(rows, ignoring=("kind", "cause")).values_list("fixture_id", flat=True)))


def _if_readable(actor: Actor, other: Referee | None) -> Referee | None:
    """A private league is not named to those who cannot read it."""
    return other if other and (other.league.is_public or Actor.of(actor.user, other.league).reads) else None


@league_view(Need.COMMISSION)
@locked_on_post
def manage(request: HttpRequest, actor: Actor, pk: int) -> HttpResponse:
    referee = get_object_or_404(actor.league.referees, pk=pk)
    destinations = corps.destinations(actor, referee)

    def data(action: str) -> Any:
        return request.POST if action in request.POST else None

    rename = guard(RenameForm(data("rename"), initial={"name": referee.name}))
    race = guard(RaceForm(referee.league, data("correct"), initial={"race": referee.race_key}))
    adjustment = XpAdjustmentForm(data("adjust"))
    move = TransferForm(destinations, data("move"), initial={"name": referee.name})
    if rename.is_valid():
        with refusals_on(rename):
            corps.rename(actor, referee, **rename.cleaned_data)
            return redirect(referee)
    if race.is_valid():
        with refusals_on(race):
            corps.correct_race(actor, referee, **race.cleaned_data)
            return redirect(referee)
    if adjustment.is_valid():
        with refusals_on(adjustment):
            corps.adjust_xp(actor, referee, **adjustment.cleaned_data)
            messages.success(request, _("Adjustment recorded."))
            return redirect(referee)
    if move.is_valid():
        with refusals_on(move):
            arrived = corps.move(actor, referee, move.cleaned_data["league"], move.cleaned_data["name"])
            messages.success(request, _("%(name)s has joined the corps.") % {"name": arrived})
            return redirect(arrived)
    forms = {"rename": rename, "race": race, "adjustment": adjustment, "move": move}
    context = {"referee": referee, "has_destination": destinations.exists(), "untried": corps.is_untried(referee)}
    return render(request, "referees/manage.html", {**context, **forms, "tab": "corps"})
