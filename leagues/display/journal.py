"""Journal rows put into words, in the reader's language. Each app registers its kinds and its fields."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from datetime import date, datetime
from functools import partial
from typing import Any

from django.db.models import Model
from django.forms import BaseForm, ChoiceField
from django.utils.translation import gettext as _
from django_stubs_ext import StrOrPromise

from accounts.models import User
from leagues.journal.values import ACCOUNT, FIXTURE, MEMBER, ROUND, Mention, is_mention, mentions_in
from leagues.models import JournalRow, League, Round, Season
from leagues.utils.addresses import address
from leagues.utils.dates import date_words
from ledger.registry import reference, subject_types


@dataclass(frozen=True)
class Field:
    """A name in a row's `old` and `new`. It means the same in every kind. `show` words a value that is not empty."""

    label: "StrOrPromise"
    show: Callable[[Any, League], object] | None = None
    is_member: bool = False  # The row is then part of that member's history too.
    spread: Callable[[Any, Any, League], list["Change"]] | None = None  # Words its old and new values itself.


kind_labels: dict[str, "StrOrPromise"] = {}
fields: dict[str, Field] = {}


def register_journal(kinds: Mapping[str, "StrOrPromise"], **new_fields: Field) -> None:
    if taken := [name for name, field in new_fields.items() if fields.get(name, field).label != field.label]:
        raise ValueError(f"The journal has these fields already: {taken}")
    kind_labels.update(kinds)
    fields.update(new_fields)


def register_form(form: type[BaseForm]) -> None:
    """Word the settings that a form edits as the form does."""
    for name, field in form.base_fields.items():  # type: ignore[attr-defined]
        fields.setdefault(name, Field(field.label, partial(_choice, field) if isinstance(field, ChoiceField) else None))


def _choice(field: Any, value: Any, league: League) -> object:
    return dict(field.choices).get(value, value)


def one_of(labels: Mapping[Any, "StrOrPromise"]) -> Callable[[Any, League], object]:
    return lambda value, league: labels.get(value, value)


def day(value: str, league: League) -> str:
    return date_words(date.fromisoformat(value), "j N Y")


def moment(value: str, league: League) -> str:
    return date_words(datetime.fromisoformat(value).astimezone(league.zone), "j N Y, H:i")


@dataclass(frozen=True)
class Change:
    """One field of a row. A side that the row does not give is empty."""

    label: str
    old: str
    new: str

    def __str__(self) -> str:
        values = " → ".join(filter(None, (self.old, self.new)))
        return _("%(label)s: %(value)s") % {"label": self.label, "value": values}


@dataclass(frozen=True)
class JournalLine:
    row: JournalRow
    label: str
    subject: str
    link: str  # Empty if the subject has no page, or is gone.
    changes: list[Change]
    match: str  # With its season and round.
    match_link: str

    @property
    def text(self) -> str:
        return " · ".join([self.label, *map(str, self.changes)])


def describe(
    league: League, rows: Iterable[JournalRow], *, links: bool = True, known: Iterable[Model] = ()
) -> list[JournalLine]:
    """Word the rows. People cost two queries if any is mentioned, and `links` one for each type not `known`."""
    rows = list(rows)
    words = _Words(league, _people(league, rows))
    pages = _pages(league, rows, known) if links else {}
    return [
        JournalLine(
            row,
            str(kind_labels[row.kind]),
            words.name(row.subject),
            pages.get((row.subject_type, row.subject_id), ""),
            words.changes(row),
            match_words(row.match) if row.match else "",
            pages.get((FIXTURE, row.fixture_id or 0), ""),
        )
        for row in rows
    ]


def _round_words(mention: Mention) -> str:
    return str(Round(number=mention["round"], to_final=mention["to_final"]))


def match_words(mention: Mention) -> str:
    return f"{mention['season']} · {_round_words(mention)} · {mention['name']}"


@dataclass(frozen=True)
class _Words:
    league: League
    people: Mapping[tuple[str, int], str]

    def name(self, mention: Mention) -> str:
        key = mention["type"], mention["id"]
        if key[0] in (MEMBER, ACCOUNT):
            return self.people.get(key) or self.people.get((ACCOUNT, mention.get(ACCOUNT, 0))) or _("A former member")
        return _round_words(mention) if key[0] == ROUND else str(mention["name"])

    def changes(self, row: JournalRow) -> list[Change]:
        """In the order in which the fields are registered: PostgreSQL does not keep the order of an object's keys."""
        same = {name for name in row.old.keys() & row.new.keys() if row.old[name] == row.new[name]}
        given = (row.old.keys() | row.new.keys()) - same
        return [change for name, field in fields.items() if name in given for change in self.told(row, name, field)]

    def told(self, row: JournalRow, name: str, field: Field) -> list[Change]:
        if field.spread:
            return field.spread(row.old.get(name), row.new.get(name), self.league)
        sides = (self.value(field, at[name]) if name in at else "" for at in (row.old, row.new))
        return [Change(str(field.label), *sides)]

    def value(self, field: Field, value: Any) -> str:
        if value in (None, "", [], {}):
            return "–"
        if field.show:
            return str(field.show(value, self.league))
        if isinstance(value, bool):
            return _("Yes") if value else _("No")
        if isinstance(value, list):
            separator = " | " if is_mention(value[0]) and value[0]["type"] == FIXTURE else ", "
            return separator.join(self.value(field, item) for item in value)
        if is_mention(value):
            return match_words(value) if value["type"] == FIXTURE else self.name(value)
        return str(value)


def _people(league: League, rows: list[JournalRow]) -> dict[tuple[str, int], str]:
    """Name members as the league does today. One who has left is named after his account."""
    mentions = [mention for row in rows for mention in mentions_in([row.subject, row.old, row.new])]
    if not any(mention["type"] in (MEMBER, ACCOUNT) for mention in mentions):
        return {}
    members = {mention["id"]: mention[ACCOUNT] for mention in mentions if mention["type"] == MEMBER}
    present = dict(league.members.filter(pk__in=members).values_list("pk", "name"))
    accounts = {mention["id"] for mention in mentions if mention["type"] == ACCOUNT}
    accounts |= {account for pk, account in members.items() if account and pk not in present}
    named = {(ACCOUNT, user.pk): str(user) for user in User.objects.filter(pk__in=accounts)}
    return named | {(MEMBER, pk): name for pk, name in present.items()}


def _pages(league: League, rows: list[JournalRow], known: Iterable[Model]) -> dict[tuple[str, int], str]:
    subjects: dict[tuple[str, int], Any] = {
        ("season", row.pk) if isinstance(row, Season) else reference(row): row for row in known
    }
    missing = defaultdict(set)
    for key, pk in {(row.subject_type, row.subject_id) for row in rows} - subjects.keys():
        missing[key].add(pk)
    subjects |= {("season", season.pk): season for season in league.seasons.filter(pk__in=missing["season"])}
    for key in missing.keys() & subject_types.keys():
        subjects |= {(key, row.pk): row for row in subject_types[key].rows(league.pk).filter(pk__in=missing[key])}
    fixtures = league.fixtures.filter(pk__in={row.fixture_id for row in rows if row.fixture_id}).order_by()
    pages = {(FIXTURE, pk): address("match", league.slug, pk) for pk in fixtures.values_list("pk", flat=True)}
    return pages | {
        (key, pk): row.get_absolute_url() if key == "season" else subject_types[key].link(row, league.slug)
        for (key, pk), row in subjects.items()
    }
