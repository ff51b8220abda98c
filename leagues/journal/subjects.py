"""What entries and journal rows are about, and which of those belong to a competitor."""

from django.db.models import Q

from leagues.games import is_foreign, registered
from leagues.models import Competitor, League
from ledger.registry import SubjectType, subject_types


def subject_types_of(league: League) -> list[SubjectType]:
    """Those of a part that is switched off too, since its history stays."""
    game = registered[league.game_key]
    return [kind for kind in subject_types.values() if not is_foreign(kind.model._meta.app_label, game)]


def owner_field(subject_type: SubjectType) -> str:
    """Name the field that leads to a subject's competitor. A referee has none, and neither has a competitor."""
    if issubclass(subject_type.model, Competitor):
        return ""
    links = (field for field in subject_type.model._meta.concrete_fields if field.many_to_one)
    return next((field.name for field in links if issubclass(field.related_model, Competitor)), "")  # type: ignore[arg-type]


def about(league: League, key: str, pk: int) -> Q:
    """Match the entries or journal rows about a subject. A competitor's include its roster's and its table lines'."""
    found = Q(subject_type=key, subject_id=pk)
    if key in subject_types and issubclass(subject_types[key].model, Competitor):
        for subject_type in subject_types_of(league):
            if field := owner_field(subject_type):
                owned = subject_type.model._default_manager.filter(**{field: pk}).values("pk")
                found |= Q(subject_type=subject_type.key, subject_id__in=owned)
    return found
