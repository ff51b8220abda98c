"""A league's own content, out and in as one file."""

from django.core import signing
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.http import content_disposition_header
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache

from leagues.access import Actor, Need
from leagues.content import files
from leagues.content.books import BadContent, Keeper
from leagues.display.content import preview_of
from leagues.errors import Refused
from leagues.forms.base import posted
from leagues.forms.content import FileForm, PreviewForm
from leagues.forms.stale import guard_action
from leagues.rules.content import Rows, by_place
from leagues.services import content
from leagues.views.content import load_keeper, save, show
from leagues.views.editing import locked_on_post
from leagues.views.gates import league_view


def file_response(keeper: Keeper) -> HttpResponse:
    disposition = content_disposition_header(True, f"{keeper.league.slug}-content.toml") or ""
    headers = {"Content-Disposition": disposition}
    return HttpResponse(files.write(keeper.content), content_type=files.MEDIA_TYPE, headers=headers)


@league_view(Need.READ)
def download(request: HttpRequest, actor: Actor) -> HttpResponse:
    return file_response(load_keeper(actor))


@league_view(Need.COMMISSION)
@never_cache
@locked_on_post
def upload(request: HttpRequest, actor: Actor) -> HttpResponse:
    """The first sending gives a preview, and the second applies it."""
    keeper = load_keeper(actor)
    is_second = "content" in request.POST
    form = FileForm(None if is_second else posted(request), None if is_second else request.FILES or None)
    faults = []
    try:
        if is_second:
            rows = _previewed(request, keeper)
            save(request, actor, lambda stored: rows)
            return redirect("content", actor.league.slug)
        if form.is_valid():
            rows = files.read(keeper.book, form.cleaned_data["file"].read(files.LARGEST_UPLOAD + 1))
            kept = keeper.content.own if form.cleaned_data["mode"] == form.ADD else {}
            proposal = content.propose(keeper, {**kept, **rows})
            signed = signing.dumps(proposal.after.overlay, salt=_salt(keeper), compress=True)
            second = guard_action(PreviewForm(initial={"content": signed}), keeper.content.overlay)
            return show(request, keeper, "preview", form=second, lines=preview_of(proposal), warnings=proposal.warnings)
    except BadContent as error:
        faults = error.faults
    return show(request, keeper, "upload", form=form, faults=faults)


def _salt(keeper: Keeper) -> str:
    return f"content:{keeper.league.pk}:{keeper.book.key}"


def _previewed(request: HttpRequest, keeper: Keeper) -> Rows:
    form = guard_action(PreviewForm(request.POST), keeper.content.overlay)
    again = Refused(_("Nothing was saved: the league’s content has changed since this preview. Send the file again."))
    if not form.is_valid():
        raise again
    try:
        return by_place(signing.loads(form.cleaned_data["content"], salt=_salt(keeper)))
    except signing.BadSignature as error:
        raise again from error
