"""Export or erase all that the site holds about one account."""

from collections.abc import Iterator
from typing import Any

from django.apps import apps
from django.conf import settings
from django.contrib.admin.models import LogEntry
from django.db.models import CASCADE, Model, Q, QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.models import User
from exchange.db.snapshots import columns_of, rows_of, snapshot, to_json
from exchange.exports.archive import way_to_league
from leagues.access import Actor
from leagues.errors import Refused
from leagues.journal import kinds
from leagues.journal.recording import record
from leagues.models import Competitor, League, Member, Revision, Role
from leagues.models.league import new_token
from leagues.services.invitations import revoke_known_to
from leagues.services.people import vacate
from leagues.services.writing import writing

FORMAT, VERSION = "whistlebook-account", 1
HIDDEN = {"password", "digest", "token", "undo_token", "calendar_secret", "mail_secret", "content", "request_key"}


def _links() -> Iterator[tuple[type[Model], list[Any]]]:
    """Yield each model that points to accounts, with the fields that do."""
    for model in apps.get_models():
        if fields := [field for field in columns_of(model) if field.related_model is User]:
            yield model, fields


def _rows(rows: QuerySet[Any]) -> list[dict[str, Any]]:
    names = [field.attname for field in columns_of(rows.model) if field.name not in HIDDEN]
    return [dict(zip(names, values, strict=True)) for values in rows_of(rows, names)]


def _pointing_to(user: User, model: type[Model], fields: list[Any]) -> QuerySet[Any]:
    """Select a model's rows that point to the user, except in a private league that he has left."""
    rows = model._base_manager.filter(Q(**{field.name: user for field in fields}, _connector=Q.OR))
    if user.is_superuser or (way := way_to_league(model)) is None:
        return rows
    readable = League.objects.filter(Q(is_public=True) | Q(pk__in=user.memberships.values("league")))
    return rows.filter(**{f"{way}__in": readable.values("pk")})


def export(user: User) -> bytes:
    with snapshot():
        found = {model._meta.label_lower: _rows(_pointing_to(user, model, fields)) for model, fields in _links()}
        found["leagues.competitor"] = _rows(Competitor.objects.filter(coach__user=user))
        header = {"format": FORMAT, "version": VERSION, "release": settings.RELEASE, "exported_at": timezone.now()}
        own = {
            "account": _rows(User.objects.filter(pk=user.pk))[0],
            "leagues": list(League.objects.filter(members__user=user).values("id", "slug", "name")),
        }
        return to_json(header | own | {"tables": {label: rows for label, rows in found.items() if rows}})


def obstacles(user: User) -> list[str]:
    """List why the account cannot be erased yet. A league that nobody else is in needs no commissioner."""
    found = []
    if user.is_superuser and not User.objects.filter(is_superuser=True, is_active=True).exclude(pk=user.pk).exists():
        found.append(_("You are the site’s only admin. Make another first."))
    for league in League.objects.filter(members__user=user, members__role=Role.COMMISSIONER):
        others = league.members.exclude(user=None).exclude(user=user)
        if others.exists() and not others.filter(role=Role.COMMISSIONER).exists():
            found.append(_("You are the only commissioner of %(league)s. Name another first.") % {"league": league})
    return found


def erase(user: User) -> None:
    """Blank the account's row, since entries and reports point to it. Its teams stay, under a coach without one."""
    has_filed_in = League.objects.filter(pk__in=Revision.objects.filter(filer=user).values("fixture__league"))
    by_name = Q(user=None, name=user.username, league__in=has_filed_in)
    places = Member.objects.filter(Q(user=user) | Q(former_user=user) | by_name)
    with writing(*League.objects.all()):  # Those that he has left, or acted in as an admin, show his name too.
        if found := obstacles(user):
            raise Refused(" ".join(found))
        revoke_known_to(user, author=None)
        for member in list(places):
            Member.objects.filter(pk=member.pk).update(former_user=user, name=f"Anon. {member.pk}")
            actor = Actor(member.league, user, member)
            record(actor, kinds.MEMBER_ERASED, member)
            vacate(actor, member)
        for model, fields in _links():
            for field in (field for field in fields if field.remote_field.on_delete is CASCADE):
                model._base_manager.filter(**{field.name: user}).delete()
        LogEntry.objects.filter(content_type__model="user", object_id=str(user.pk)).delete()
        blank = User(pk=user.pk, username=f"erased-{new_token()}", is_active=False, is_erased=True)
        blank.set_unusable_password()
        blank.save()
