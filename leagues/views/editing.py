"""For views whose forms are guarded by `leagues.forms.stale`."""

from collections.abc import Iterator
from contextlib import contextmanager
from functools import wraps
from typing import Any

from django.contrib import messages
from django.db import DatabaseError, transaction
from django.db.models import QuerySet
from django.forms import BaseForm
from django.http import Http404, HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import render
from django.utils import timezone

from leagues.access import Actor
from leagues.queries import league_and_member
from leagues.services.writing import locked
from leagues.views.gates import View


def locked_on_post(view: View) -> View:
    """Read, compare and write under one hold of the league's lock. It goes under `league_view`."""

    @wraps(view)
    def locking(request: HttpRequest, actor: Actor, **kwargs: Any) -> HttpResponseBase:
        if request.method != "POST":
            return view(request, actor, **kwargs)
        with _unsaid_on_failure(request), locked(actor.league):
            league, member = league_and_member(actor.league.slug, actor.account.pk)  # They may have changed meanwhile.
            if league is None:
                raise Http404
            request.actor = actor = Actor(league, actor.user, member)  # type: ignore[attr-defined]
            with timezone.override(league.zone):
                return view(request, actor, **kwargs)

    return locking


@contextmanager
def rows_locked_on_post(request: HttpRequest, *rows: QuerySet[Any]) -> Iterator[None]:
    """The same, for what belongs to no league."""
    if request.method != "POST":
        yield
        return
    with _unsaid_on_failure(request), transaction.atomic():
        for queryset in rows:
            list(queryset.select_for_update(no_key=True).order_by("pk").values_list("pk"))
        yield


@contextmanager
def _unsaid_on_failure(request: HttpRequest) -> Iterator[None]:
    """The view says "Saved" before its transaction commits, which may yet fail."""
    try:
        yield
    except DatabaseError:
        list(messages.get_messages(request))  # Reading them discards them.
        raise


def form_alone(request: HttpRequest, form: BaseForm, subject: object) -> HttpResponse:
    """A refused form that was one of many in a list comes back on a page of its own."""
    return render(request, "forms/alone.html", {"form": form, "subject": subject})
