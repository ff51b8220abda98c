"""The pages that send files, then mend and confirm each."""

import re

from django.contrib import messages
from django.db.models.functions import Length
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.template.loader import render_to_string
from django.utils.safestring import SafeString
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy
from django.views.decorators.cache import never_cache

from exchange import limits
from exchange.exports import blanks
from exchange.forms import PasteForm
from exchange.importers.run import Run
from exchange.models import Upload
from exchange.review import first_few
from exchange.uploads import importing
from leagues.access import Actor, Need
from leagues.forms.base import posted, refusals_on
from leagues.utils.spreadsheets import csv_response
from leagues.views.gates import league_view
from leagues.views.progress import long_work

MOST_LISTED = 10  # Earlier imports.
ANSWER_LENGTH = 300
REST = "rest-"  # Begins the name of a field that answers for all that remain.
TEMPLATES = {
    "teams": gettext_lazy("Teams"),
    "players": gettext_lazy("Players"),
    "referees": gettext_lazy("Referees"),
    "warbands": gettext_lazy("Warbands"),
    "results": gettext_lazy("Results"),
    "fixtures": gettext_lazy("Fixtures to play"),
}


def _receive(request: HttpRequest, actor: Actor, text: str, replacing: Upload | None) -> Upload:
    sent = [(file.name or "", file.read(limits.FILE_SIZE + 1)) for file in request.FILES.getlist("files")]
    if text.strip():
        sent.append(("", text.encode()))
    return importing.receive_all(actor, sent, replacing)[0]


@league_view(Need.COMMISSION)
def send(request: HttpRequest, actor: Actor) -> HttpResponse:
    uploads = actor.league.uploads.defer("content", "answers")
    pastes = {str(upload.pk): upload for upload in uploads.filter(name="", done_at=None)}
    pasted = pastes.get(request.GET.get("again", ""))
    form = PasteForm(posted(request), initial={"text": pasted and bytes(pasted.content).decode(errors="replace")})
    if form.is_valid():
        with refusals_on(form):
            return redirect(_receive(request, actor, form.cleaned_data["text"], pasted))
    context = {
        "form": form,
        "most_bytes": limits.FILE_SIZE,
        "most": limits.FILE_SIZE // limits.MEGABYTE,
        "templates": [(key, TEMPLATES[key]) for key in blanks.examples(actor.league)],
        "takes_rosters": blanks.takes_rosters(actor.league),
        "takes_teams": "players" in blanks.examples(actor.league),
        "waiting": uploads.filter(done_at=None).annotate(size=Length("content")).order_by("pk"),
        "days_kept": limits.KEPT_FOR.days,
        "done": uploads.exclude(done_at=None).select_related("author").order_by("-done_at")[:MOST_LISTED],
        "tab": "settings",
    }
    return render(request, "exchange/import.html", context)


@league_view(Need.COMMISSION)
def template(request: HttpRequest, actor: Actor, key: str) -> HttpResponse:
    if (example := blanks.examples(actor.league).get(key)) is None:
        raise Http404
    return csv_response(f"{TEMPLATES[key]}.csv", blanks.template(example))


def _go_on(actor: Actor, after: int) -> HttpResponse:
    following = actor.league.uploads.filter(done_at=None, author=actor.account, pk__gt=after).order_by("pk").first()
    return redirect(following) if following else redirect("import", actor.league.slug)


def _what_came_in(run: Run) -> SafeString:
    context = {"run": run, "league": run.actor.league, "file": run.file_name or _("Pasted cells")}
    return render_to_string("exchange/imported.html", context)


def _changed_answers(request: HttpRequest) -> dict[str, str]:
    """Read the answers that have changed. The page gives no value to one that it shows already."""
    asked = {key: request.POST.get(key, "") for key in request.POST if re.fullmatch(r"q[0-9a-f]{16}", key)}
    return {key: value for key, value in asked.items() if 0 < len(value) <= ANSWER_LENGTH and value.isprintable()}


def _for_the_rest(request: HttpRequest) -> dict[str, str]:
    sent = {key: request.POST.get(key, "") for key in request.POST if key.startswith(REST)}
    return {key.removeprefix(REST): value for key, value in sent.items() if value}


@league_view(Need.COMMISSION)
@never_cache
@long_work
def preview(request: HttpRequest, actor: Actor, pk: int) -> HttpResponse:
    upload = get_object_or_404(actor.league.uploads, pk=pk)
    wish = request.POST.get("do")
    if upload.done_at:
        return _go_on(actor, pk)
    if wish in ("discard", "remove"):
        upload.delete()
        return _go_on(actor, pk) if wish == "discard" else redirect("import", actor.league.slug)
    answers, shared = _changed_answers(request), _for_the_rest(request)
    if answers or shared or wish == "update":
        importing.answer(actor, upload, answers)
        if shared:
            importing.answer_the_rest(actor, upload, shared)
        if wish == "confirm":
            messages.warning(request, _("Nothing is imported yet. Check what your answers give, then import."))
        return redirect(upload)
    run = (importing.confirm if wish == "confirm" else importing.preview)(actor, upload)
    review = run.review
    if wish == "confirm" and review.is_clear:
        messages.success(request, _what_came_in(run))
        return _go_on(actor, pk)
    questions = review.questions.values()
    context = {
        "upload": upload,
        "run": run,
        "problems": first_few(review.problems),
        "warnings": first_few(review.warnings),
        "questions": [question for question in questions if not (question.layout and question.answer)],
        "layout": [question for question in questions if question.layout and question.answer],
        "others": actor.league.uploads.filter(done_at=None, author=actor.account, pk__gt=pk).count(),
        "tab": "settings",
    }
    return render(request, "exchange/preview.html", context)
