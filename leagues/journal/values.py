"""Values as the journal stores them: plain JSON, in which a row of another table is a mention."""

from collections.abc import Iterator, Mapping
from datetime import UTC, date, datetime
from enum import Enum
from typing import Any

from django.db.models import Model

from accounts.models import User
from leagues.models import Competitor, Fixture, League, Member, Round
from ledger.registry import subject_types

MEMBER, ACCOUNT, FIXTURE, ROUND = "member", "account", "fixture", "round"

Mention = dict[str, Any]


def competitor_type(league: League) -> str:
    """What the ledger calls this league's competitors."""
    return next(
        key
        for key, subject_type in subject_types.items()
        if issubclass(subject_type.model, Competitor)
        and subject_type.model._meta.app_label in league.game.navigation.apps
    )


def mention(league: League, row: Model) -> Mention:
    """Give a row's type and id, with its name of today. People get none, so that erasing an account leaves none."""
    if isinstance(row, User):
        return {"type": ACCOUNT, "id": row.pk}
    if isinstance(row, Member):
        return {"type": MEMBER, "id": row.pk, ACCOUNT: row.user_id or row.former_user_id}
    if isinstance(row, Round):
        return {"type": ROUND, "id": row.pk, "round": row.number, "to_final": row.to_final}
    if isinstance(row, Fixture):
        where = mention(league, row.round) | {"season": row.round.season.name}
        return where | {"type": FIXTURE, "id": row.pk, "name": str(row)}
    if isinstance(row, Competitor):
        return {"type": competitor_type(league), "id": row.pk, "name": row.name}
    keys = (key for key, subject_type in subject_types.items() if isinstance(row, subject_type.model))
    return {"type": next(keys, row._meta.model_name), "id": row.pk, "name": str(row)}


def as_json(league: League, value: Any) -> Any:
    if isinstance(value, Model):
        return mention(league, value)
    if isinstance(value, Mapping):
        return {str(key): as_json(league, item) for key, item in value.items()}
    if isinstance(value, list | tuple):
        return [as_json(league, item) for item in value]
    if isinstance(value, datetime):
        return value.astimezone(UTC).isoformat()
    if isinstance(value, date):
        return value.isoformat()
    return value.value if isinstance(value, Enum) else value


def is_mention(value: Any) -> bool:
    return isinstance(value, dict) and {"type", "id"} <= value.keys()


def mentions_in(value: Any) -> Iterator[Mention]:
    if is_mention(value):
        yield value
    elif isinstance(value, dict | list):
        for item in value.values() if isinstance(value, dict) else value:
            yield from mentions_in(item)


def columns(row: Model) -> dict[str, Any]:
    """Read a table of rules, without its keys."""
    fields = (field for field in row._meta.concrete_fields if not (field.primary_key or field.is_relation))
    return {field.name: getattr(row, field.name) for field in fields}
