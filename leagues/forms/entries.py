from collections.abc import Iterable
from datetime import date
from typing import Any

from django import forms
from django.core.exceptions import ValidationError
from django.db.models import QuerySet
from django.utils.translation import gettext_lazy as _

from leagues.fields import DayField
from leagues.models import League
from ledger.models import Cause, Entry
from ledger.registry import Wording


class EntryFilter(forms.Form):
    """Narrows a list of entries. With a field in error it matches nothing, rather than more than was asked for."""

    kind = forms.ChoiceField(label=_("Effect"), required=False)
    cause = forms.ChoiceField(label=_("Cause"), required=False, choices=[("", _("Any")), *Cause.choices])
    season = forms.ChoiceField(label=_("Season"), required=False)
    team = forms.ChoiceField(label=_("Matches of"), required=False)
    since = DayField(label=_("From"), required=False)
    until = DayField(label=_("To"), required=False)

    LOOKUPS = {
        "kind": "kind",
        "cause": "cause",
        "season": "revision__fixture__round__season",
        "team": "revision__fixture__sides__competitor",
        "since": "happened_at__date__gte",
        "until": "happened_at__date__lte",
    }

    def __init__(self, league: League, kinds: Iterable[Wording], data: Any) -> None:
        self.is_set = any(map(data.get, self.LOOKUPS))
        super().__init__(data if data.keys() & self.LOOKUPS.keys() else None)
        self._offer("kind", sorted(((kind.key, str(kind.label)) for kind in kinds), key=lambda choice: choice[1]))
        self._offer("season", ((season.pk, season.name) for season in list(league.seasons.all())))
        self._offer("team", league.competitors.values_list("pk", "name"))

    def _offer(self, name: str, choices: Iterable[tuple[Any, str]]) -> None:
        self.fields[name].choices = [("", _("Any")), *choices]  # type: ignore[attr-defined]

    @property
    def is_usable(self) -> bool:
        return not self.is_set or self.is_valid()

    def clean_until(self) -> date | None:
        since = self.cleaned_data.get("since")
        until: date | None = self.cleaned_data["until"]
        if since and until and until < since:
            raise ValidationError(_("The end is before the start."))
        return until

    def narrow(self, entries: QuerySet[Entry], *, ignoring: Iterable[str] = ()) -> QuerySet[Entry]:
        if not self.is_set:
            return entries
        if not self.is_valid():
            return entries.none()
        chosen = {name: value for name, value in self.cleaned_data.items() if value and name not in ignoring}
        return entries.filter(**{self.LOOKUPS[name]: value for name, value in chosen.items()})
