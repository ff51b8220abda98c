"""Correcting and voiding a report, and reading any of its revisions."""

from collections.abc import Callable

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from leagues.access import Actor, Need
from leagues.display.corrections import Preview, preview
from leagues.display.trail import by_step
from leagues.forms.base import posted, refusals_on
from leagues.forms.report import ApprovalForm
from leagues.models import Fixture, Status
from leagues.reports.drafts import open_draft, shown
from leagues.reports.revisions import as_filed, changes_made_by
from leagues.reports.summary import ruling
from leagues.services import corrections
from leagues.views.gates import league_view, load_fixture
from ledger.models import Cause


@league_view(Need.READ)
def revision(request: HttpRequest, actor: Actor, pk: int, number: int) -> HttpResponse:
    fixture = load_fixture(actor, pk)
    revision = get_object_or_404(fixture.revisions, number=number)
    sheet = as_filed(revision)
    context = {
        "fixture": fixture,
        "revision": revision,
        "revisions": fixture.revisions.all(),
        "sections": shown(fixture, sheet),
        "is_restated": sheet.parts != revision.parts,
        "ruling": ruling(fixture, sheet),
        "changes": changes_made_by(revision),
        "steps": by_step(actor.league, revision.entries.exclude(cause=Cause.VOID).marking_reversed()),
        "tab": "fixtures",
    }
    return render(request, "leagues/revision.html", context)


@league_view(Need.COMMISSION)
@require_POST
def begin(request: HttpRequest, actor: Actor, pk: int) -> HttpResponse:
    corrections.begin(actor, load_fixture(actor, pk))
    return redirect("draft", actor.league.slug, pk)


@league_view(Need.COMMISSION)
@require_POST
def abandon(request: HttpRequest, actor: Actor, pk: int) -> HttpResponse:
    corrections.abandon(actor, load_fixture(actor, pk))
    return redirect("match", actor.league.slug, pk)


def _approved(
    request: HttpRequest, actor: Actor, fixture: Fixture, form: ApprovalForm, apply: Callable[..., object], done: str
) -> HttpResponse | None:
    if form.is_valid():
        with refusals_on(form):
            known = set(actor.league.conflicts.open().values_list("pk", flat=True))
            apply(actor, fixture, **form.approval)
            messages.success(request, done)
            raised = actor.league.conflicts.open().exclude(pk__in=known).exists()
            return redirect("conflicts", actor.league.slug) if raised else redirect(fixture)
    return None


def _page(request: HttpRequest, template: str, fixture: Fixture, form: ApprovalForm, shown: Preview) -> HttpResponse:
    form.initial["seen"] = shown.fingerprint
    if form.is_bound:
        form.data = {**request.POST.dict(), "seen": shown.fingerprint}
    context = {"fixture": fixture, "form": form, "preview": shown, "warnings": shown.warnings, "tab": "fixtures"}
    return render(request, template, context)


@league_view(Need.AUDIT, to_post=Need.COMMISSION)
@never_cache
def correction(request: HttpRequest, actor: Actor, pk: int) -> HttpResponse:
    fixture, form = load_fixture(actor, pk), ApprovalForm(posted(request))
    if response := _approved(request, actor, fixture, form, corrections.correct, _("The report is corrected.")):
        return response
    if not (fixture.report.correcting and fixture.report.revision):
        messages.warning(request, _("No correction of this report is being drafted."))
        return redirect(fixture)
    draft = open_draft(fixture)
    if not draft.is_valid:
        messages.error(request, _("Mend what is marked in red first."))
        return redirect("draft", actor.league.slug, pk)
    shown = preview(fixture, fixture.report.revision, draft.sheet())
    return _page(request, "leagues/correction.html", fixture, form, shown)


@league_view(Need.COMMISSION)
@never_cache
def void(request: HttpRequest, actor: Actor, pk: int) -> HttpResponse:
    fixture, form = load_fixture(actor, pk), ApprovalForm(posted(request))
    done = _("The report is void, and the match is open again.")
    if response := _approved(request, actor, fixture, form, corrections.void, done):
        return response
    if fixture.report.status not in (Status.CONFIRMED, Status.SETTLED) or fixture.report.revision is None:
        return redirect(fixture)
    return _page(request, "leagues/void.html", fixture, form, preview(fixture, fixture.report.revision, None))
