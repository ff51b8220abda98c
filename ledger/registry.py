"""What the apps above tell the ledger: who entries are about, and what each kind of entry means."""

from collections.abc import Callable, Collection, Iterable, Sequence
from dataclasses import dataclass
from enum import StrEnum
from functools import cache
from typing import TYPE_CHECKING, Any, Protocol

from django.db.models import Count, Model, OuterRef, QuerySet, Subquery, Sum

from ledger.dice import stem_of
from ledger.models import Entry

if TYPE_CHECKING:
    from django_stubs_ext import StrOrPromise

TALLIED = ("subject_id", "kind", "amount", "data", "happened_at", "revision", "step", "place", "reverses")


@dataclass(frozen=True)
class SubjectType:
    """A model that entries are about.

    `tally` folds a row's standing entries, in order, into a dataclass whose fields are that model's cached columns.
    It reads only an entry's `TALLIED` columns. In any order, it reads only the amount of the `summed` kinds, which
    change no column but `total`; and only the amount and the number of the `counted` ones.
    """

    key: str
    model: type[Model]
    rows: Callable[[int], QuerySet[Any]]  # By league id.
    tally: Callable[[Sequence[Entry]], Any]
    link: Callable[[Any, str], str]  # From a row and its league's slug.
    total: str = ""  # The column that is the sum of all its amounts.
    summed: frozenset[str] = frozenset()
    counted: tuple[str, ...] = ()
    name: Callable[[Any, Model | None], str] = lambda row, page: str(row)  # When mentioned on this subject's page.

    def with_sums(self, league_id: int, ids: Collection[int]) -> QuerySet[Any]:
        """Rows with `sum_of_all`, and `count_0` and so on for the `counted` kinds. A reversal takes back its like."""
        own = Entry.objects.filter(subject_type=self.key, subject_id=OuterRef("pk")).order_by().values("subject_id")
        figures = {"sum_of_all": own.annotate(figure=Sum("amount"))} | {
            f"count_{nth}": own.filter(kind=kind).annotate(figure=Count("kind") - 2 * Count("reverses"))
            for nth, kind in enumerate(self.counted)
        }
        sums = {name: Subquery(rows.values("figure")) for name, rows in figures.items()}
        rows: QuerySet[Any] = self.rows(league_id).filter(pk__in=ids).annotate(**sums)
        return rows

    def unsummed(self, ids: Collection[int]) -> QuerySet[Entry]:
        """The subjects' other entries, whether they stand or not."""
        entries = Entry.objects.filter(subject_type=self.key, subject_id__in=ids)
        return entries.exclude(kind__in={*self.summed, *self.counted}).only(*TALLIED).order_by()


class Tone(StrEnum):
    PLAIN = "plain"
    BAD = "bad"
    PERIL = "peril"  # Puts a career at risk: shown with the grave ones, after them.
    GRAVE = "grave"  # Ends a career: shown first to whoever confirms the report.


class Term(Protocol):
    """A name, such as a skill's, with the line that explains it. All of it is plain text."""

    @property
    def name(self) -> str: ...
    @property
    def line(self) -> str: ...
    @property
    def note(self) -> str: ...


@dataclass(frozen=True)
class Wording:
    """How one kind of entry reads. `words` gets the entry and the name of the other subject it mentions, if any."""

    key: str
    label: "StrOrPromise"
    rule: "StrOrPromise | Callable[[Entry], str]" = ""
    unit: "StrOrPromise" = ""
    words: Callable[[Entry, str], str] | None = None
    tone: Tone | Callable[[Entry], Tone] = Tone.PLAIN
    unit_of_one: "StrOrPromise" = ""  # If it differs.
    in_thousands: bool = False  # On a page. A spreadsheet has the amount itself.
    hides_zero: bool = False  # For a kind whose entries are not all about an amount.
    words_about: Callable[[Entry, Any, str], str] | None = None  # In place of `words`, if it needs the subject too.
    explains: Callable[[Entry, Any], Iterable[Term]] | None = (
        None  # What its words or its rule name, given the subject.
    )

    def tone_of(self, entry: Entry) -> Tone:
        return self.tone if isinstance(self.tone, Tone) else self.tone(entry)


subject_types: dict[str, SubjectType] = {}
wordings: dict[str, Wording] = {}
questions: dict[str, "StrOrPromise"] = {}  # What each die was rolled for, in words.


def question_words(question: str) -> "StrOrPromise":
    return questions[stem_of(question)]


def register_subject(subject_type: SubjectType) -> None:
    subject_types[subject_type.key] = subject_type


def register_wordings(*new: Wording) -> None:
    wordings.update({kind.key: kind for kind in new})


def reference(row: Model) -> tuple[str, int]:
    """How entries point to a row."""
    return _key_of(type(row)), row.pk


@cache
def _key_of(model: type[Model]) -> str:
    return next(key for key, subject_type in subject_types.items() if issubclass(model, subject_type.model))
