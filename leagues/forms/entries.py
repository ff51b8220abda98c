from collections.abc import Iterable
from datetime import date, timedelta
from typing import Any

from django import forms
from django.core.exceptions import ValidationError
from django.db.models import Q, QuerySet
from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy

from leagues.fields import DayField
from leagues.journal.past import start_of
from leagues.journal.values import competitor_type
from leagues.models import Entrant, Fixture, JournalRow, League, Side
from ledger.models import Cause, Entry
from ledger.registry import Wording, subject_types

ANY = ("", _("Any"))
HAPPENED, POSTED = "happened", "posted"


def by_label(choices: Iterable[tuple[str, object]]) -> list[tuple[str, str]]:
    return sorted(((key, str(label)) for key, label in choices), key=lambda choice: choice[1].casefold())


class EntryFilter(forms.Form):
    """Narrows entries and journal rows. With a field in error it matches nothing, rather than more than was asked."""

    kind = forms.ChoiceField(label=_("Effect"), required=False)
    cause = forms.ChoiceField(label=_("Cause"), required=False, choices=[ANY, *Cause.choices])
    season = forms.ChoiceField(label=_("Season"), required=False)
    team = forms.ChoiceField(label=_("Matches of"), required=False)
    since = DayField(label=_("From"), required=False)
    until = DayField(label=_("To"), required=False)
    time = forms.ChoiceField(
        label=_("Which date"),
        required=False,
        choices=[
            ("", pgettext_lazy("date", "Either")),
            (HAPPENED, _("When it happened")),
            (POSTED, _("When it was posted")),
        ],
    )

    def __init__(self, league: League, kinds: Iterable[Wording], data: Any) -> None:
        self.league = league
        self.is_set = any(map(data.get, self.base_fields))
        super().__init__(data if data.keys() & self.base_fields.keys() else None)
        self.competitors = subject_types[competitor_type(league)].rows(league.pk).in_bulk()
        self.seasons = list(league.seasons.all())
        self.offer("kind", by_label((kind.key, kind.label) for kind in kinds))
        self.offer("season", ((season.pk, season.name) for season in self.seasons))
        self.offer("team", ((pk, competitor.name) for pk, competitor in self.competitors.items()))

    def offer(self, name: str, choices: Iterable[tuple[Any, Any]]) -> None:
        self.fields[name].choices = [ANY, *choices]  # type: ignore[attr-defined]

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
        if not self.is_usable:
            return entries.none()
        chosen = self._chosen(ignoring)
        times = [chosen["time"]] if "time" in chosen else [HAPPENED, POSTED]
        dated = Q()
        for time in times:
            dated |= self._between(f"{time}_at", chosen)
        return entries.filter(dated, *(self.entries_with(name, value) for name, value in chosen.items()))

    def narrow_journal(self, rows: QuerySet[JournalRow], *, ignoring: Iterable[str] = ()) -> QuerySet[JournalRow]:
        if not self.is_usable:
            return rows.none()
        chosen = self._chosen(ignoring)
        return rows.filter(self._between("at", chosen), *(self.rows_with(*choice) for choice in chosen.items()))

    def _chosen(self, ignoring: Iterable[str]) -> dict[str, Any]:
        given = self.cleaned_data if self.is_set else {}
        return {name: value for name, value in given.items() if value and name not in ignoring}

    def _between(self, column: str, chosen: dict[str, Any]) -> Q:
        within = Q()
        if "since" in chosen:
            within &= Q(**{f"{column}__gte": start_of(self.league, chosen["since"])})
        if "until" in chosen:
            within &= Q(**{f"{column}__lt": start_of(self.league, chosen["until"] + timedelta(days=1))})
        return within

    def entries_with(self, name: str, value: Any) -> Q:
        """Say which entries one choice keeps. A season has its matches, its table's other entries and its prizes."""
        if name == "season":
            played = Fixture.objects.filter(round__season=value).values("revisions")
            entrants = Entrant.objects.filter(season=value).values("pk")
            table = Q(subject_type="entrant", subject_id__in=entrants)
            return Q(revision__in=played) | table | Q(batch=f"honours-{value}")
        if name == "team":
            return Q(revision__in=Side.objects.filter(competitor=value).values("fixture__revisions"))
        return Q(**{name: value}) if name in ("kind", "cause") else Q()

    def rows_with(self, name: str, value: Any) -> Q:
        """Say which journal rows one choice keeps. None has a cause."""
        if name == "team":
            return Q(fixture_id__in=Side.objects.filter(competitor=value).values("fixture"))
        return {"kind": Q(kind=value), "season": Q(season_id=value), "cause": Q(pk=None)}.get(name, Q())
