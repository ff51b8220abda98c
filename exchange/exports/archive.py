"""A whole league as JSON. Its tables are found by their links to it, so that a new app's are never left out."""

from collections import deque
from collections.abc import Iterator
from typing import IO

from django.apps import apps
from django.conf import settings
from django.db.models import Model
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.models import User
from exchange.db.snapshots import columns_of, rows_of, snapshot, to_json
from leagues.models import League
from ledger.progress import counted

FORMAT, VERSION = "whistlebook-league", 2
# Links that let someone in, files not imported yet, and mail.
LEFT_OUT = {"leagues.invitation", "exchange.upload", "news.notice", "news.postmark"}
HIDDEN = {"version", "writers", "request_key"}  # Columns that mean something only to the running site.


def way_to_league(model: type[Model]) -> str | None:
    """Return the shortest lookup from a model to its league through foreign keys that are never null."""
    queue = deque([(model, "")])
    seen = {model}
    while queue:
        here, path = queue.popleft()
        if here is League:
            return f"{path}pk"
        for field in columns_of(here):
            if isinstance(field.related_model, type) and not field.null and field.related_model not in seen:
                seen.add(field.related_model)
                queue.append((field.related_model, f"{path}{field.name}__"))
    return None


def tables() -> dict[type[Model], str]:
    ways = {model: way_to_league(model) for model in apps.get_models() if model._meta.label_lower not in LEFT_OUT}
    return {model: way for model, way in ways.items() if way}


def _pieces(league: League) -> Iterator[bytes]:
    header = {"format": FORMAT, "version": VERSION, "release": settings.RELEASE, "exported_at": timezone.now()}
    yield to_json(header)[:-1] + b', "tables": {'
    named = set[int]()
    for index, (model, way) in enumerate(tables().items()):
        fields = [field for field in columns_of(model) if field.name not in HIDDEN]
        names = [field.attname for field in fields]
        people = [field.attname for field in fields if field.related_model is User]
        yield (b",\n" if index else b"\n") + to_json(model._meta.label_lower) + b": ["
        rows = model._base_manager.filter(**{way: league.pk})
        for nth, values in enumerate(counted(rows_of(rows, names), rows.count(), _("Writing the file"))):
            row = dict(zip(names, values, strict=True))
            named.update(row[name] for name in people if row[name])
            yield (b",\n" if nth else b"\n") + to_json(row)
        yield b"]"
    users = User.objects.filter(pk__in=named).order_by("pk")
    accounts = [{"id": user.pk, "username": None if user.is_erased else user.username} for user in users]
    yield b'},\n"accounts": ' + to_json(accounts) + b"}\n"


def write_league(league: League, to: IO[bytes]) -> None:
    with snapshot():
        to.writelines(_pieces(league))
