import re
from collections.abc import Iterable, Iterator
from functools import reduce
from operator import or_
from typing import Any

from django import forms
from django.db.models import Model, Q, QuerySet, Value
from django.utils.translation import gettext_lazy as _

from leagues.display.journal import fields, kind_labels
from leagues.display.people import people_of
from leagues.forms.entries import ANY, EntryFilter, by_label
from leagues.journal.subjects import about, owner_field, subject_types_of
from leagues.journal.values import FIXTURE, MEMBER, competitor_type
from leagues.models import Competitor, Entrant, JournalRow, League, Revision
from ledger.models import Cause, Entry
from ledger.registry import reference, wordings

LEDGER, JOURNAL = "ledger", "journal"
THE_SITE = "site"
SUBJECT = re.compile(r"([a-z]+):([0-9]{1,18})")

Choices = list[tuple[str, str]]


def _choices(subjects: Iterable[Model]) -> Choices:
    return [(f"{reference(row)[0]}:{row.pk}", str(row)) for row in subjects]


def _naming_member(pk: int) -> Q:
    paths = (f"{side}__{name}__id" for name, field in fields.items() if field.is_member for side in ("old", "new"))
    return reduce(or_, (Q(**{path: pk}) for path in paths))


class HistoryFilter(EntryFilter):
    """Narrows a league's whole history. A subject is written "referee:3"."""

    person = forms.ChoiceField(label=_("Done by"), required=False)
    subject = forms.ChoiceField(label=_("Subject"), required=False)
    source = forms.ChoiceField(
        label=_("Record"), required=False, choices=[ANY, (LEDGER, _("Ledger")), (JOURNAL, _("Journal"))]
    )

    field_order = ["person", "subject", "kind", "season", "team", "cause", "since", "until", "time", "source"]

    def __init__(self, league: League, data: Any) -> None:
        super().__init__(league, (), data)
        posted = league.entries.order_by().annotate(source=Value(LEDGER)).values_list("source", "kind", "author")
        noted = league.journal.order_by().annotate(source=Value(JOURNAL)).values_list("source", "kind", "author")
        used = list(posted.distinct().union(noted.distinct(), all=True))
        self.members = list(league.members.select_related("user", "former_user"))
        self.people = people_of(self.members, (author for _source, _kind, author in used))
        self.officials = [
            row
            for subject_type in subject_types_of(league)
            if not (owner_field(subject_type) or issubclass(subject_type.model, Competitor))
            for row in subject_type.rows(league.pk)
        ]
        kinds = [
            (
                _("Journal"),
                by_label({(kind, kind_labels[kind]) for source, kind, _author in used if source == JOURNAL}),
            ),
            (
                _("Ledger"),
                by_label({(kind, wordings[kind].label) for source, kind, _author in used if source == LEDGER}),
            ),
        ]
        self.fields["kind"].label = _("Kind")
        self.offer("kind", (group for group in kinds if group[1]))
        self.offer(
            "person", [*by_label((str(pk), person) for pk, person in self.people.items()), (THE_SITE, _("The site"))]
        )
        self.offer("subject", (group for group in self._subjects(data.get("subject", "")) if group[1]))

    @property
    def entries(self) -> QuerySet[Entry]:
        return self.narrow(self.league.entries.all())

    @property
    def rows(self) -> QuerySet[JournalRow]:
        return self.narrow_journal(self.league.journal.all())

    @property
    def with_careers(self) -> list[tuple[object, Choices]]:
        return [(_("Referees"), _choices(self.officials)), (_("Teams"), _choices(self.competitors.values()))]

    @property
    def loaded(self) -> list[Model]:
        """List the subjects that it has read, so that a page need not read them again."""
        return [*self.officials, *self.competitors.values()]

    def _subjects(self, chosen: str) -> Iterator[tuple[object, Choices]]:
        league = self.league
        if found := SUBJECT.fullmatch(chosen):
            yield from self._within(found[1], int(found[2]))
        yield _("League"), [(f"league:{league.pk}", league.name)]
        yield from self.with_careers
        named = ((member, self.people.get(member.user_id or 0, member)) for member in self.members)
        yield _("People"), [(f"{MEMBER}:{member.pk}", str(name)) for member, name in named]

    def _within(self, key: str, pk: int) -> Iterator[tuple[object, Choices]]:
        """Matches and players are too many to list. Offer the chosen match, or the chosen competitor's roster."""
        league = self.league
        if key == FIXTURE:
            fixtures = league.fixtures.with_details().filter(pk=pk)
            yield _("Match"), [(f"{key}:{pk}", f"{fixture.title} · {fixture}") for fixture in fixtures]
        for subject_type in subject_types_of(league):
            field, rows = owner_field(subject_type), subject_type.rows(league.pk)
            if field and subject_type.model is not Entrant and key in (subject_type.key, competitor_type(league)):
                owner = rows.filter(pk=pk).values(field) if key == subject_type.key else [pk]
                roster = rows.filter(**{f"{field}__in": owner})
                yield _("Roster"), _choices(roster)

    def entries_with(self, name: str, value: Any) -> Q:
        if name == "person":
            if value == THE_SITE:
                return Q(author=None) & ~Q(cause=Cause.REPORT)
            signed = Q(filer=value) | Q(settlement__confirmer=value) | Q(approvals__user=value)
            reports = Revision.objects.filter(signed, fixture__league=self.league).values("pk")
            return Q(author=value) | Q(cause=Cause.REPORT, revision__in=reports)
        if name == "subject":
            key, pk = value.split(":")
            return Q(revision__fixture=pk) if key == FIXTURE else about(self.league, key, pk)
        return Q(pk=None) if (name, value) == ("source", JOURNAL) else super().entries_with(name, value)

    def rows_with(self, name: str, value: Any) -> Q:
        if name == "person":
            return Q(author=None if value == THE_SITE else value)
        if name == "subject":
            key, pk = value.split(":")
            if key == MEMBER:
                return about(self.league, key, pk) | _naming_member(int(pk))
            return Q(fixture_id=pk) if key == FIXTURE else about(self.league, key, pk)
        return Q(pk=None) if (name, value) == ("source", LEDGER) else super().rows_with(name, value)
