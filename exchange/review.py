"""All that an import has to tell or ask the person who makes it."""

import hashlib
from collections import Counter
from collections.abc import Iterable, Mapping
from contextlib import AbstractContextManager, suppress
from dataclasses import dataclass, field

from django.utils.text import capfirst
from django.utils.translation import gettext as _

MOST_TOLD = 40  # Problems, and warnings.
MOST_PROBLEMS, MOST_QUESTIONS = 200, 900  # Past these, the rest of the file is not looked at.

Option = tuple[str, object]


class _Overwhelmed(Exception):
    pass


@dataclass(frozen=True)
class Alike:
    """One answer for all the open questions with this `key`. Each of them takes it after its own `prefix`."""

    key: str
    prompt: object
    options: list[Option]
    prefix: str = ""


@dataclass(frozen=True)
class ImportQuestion:
    """A question holds the import up until it has an `answer`. One about the `layout` is then shown on request."""

    key: str
    prompt: str
    options: list[Option]
    guess: str
    answer: str
    layout: bool
    alike: Alike | None = None


def at(place: object, message: object) -> str:
    return capfirst(_("%(place)s: %(message)s") % {"place": place, "message": message} if str(place) else str(message))


@dataclass
class Review:
    """Collects questions, problems and warnings. `digest` is the file's, for the answers that hold only for it."""

    answers: Mapping[str, str] = field(default_factory=dict)
    digest: str = ""
    questions: dict[str, ImportQuestion] = field(default_factory=dict)
    problems: dict[str, None] = field(default_factory=dict)
    warnings: dict[str, None] = field(default_factory=dict)
    for_the_rest: Mapping[str, str] = field(default_factory=dict)  # By the key of an `Alike`.
    lent: dict[str, str] = field(default_factory=dict)  # The answers that came from those.

    @staticmethod
    def key(*about: object) -> str:
        return "q" + hashlib.sha256(repr(about).encode()).hexdigest()[:16]

    def ask(
        self,
        about: tuple[object, ...],
        prompt: object,
        options: Iterable[Option],
        guess: str = "",
        layout: bool = False,
        alike: Alike | None = None,
    ) -> str:
        """Return the answer given, or else the guess. The same thing is asked once."""
        key = self.key(*about)
        if key not in self.questions:
            if len(self.questions) >= MOST_QUESTIONS:
                self.refuse("", _("The file raises more than %(most)s questions. Split it.") % {"most": MOST_QUESTIONS})
                raise _Overwhelmed
            options = list(options)
            given = self.answers.get(key, "")
            answer = given if any(given == value for value, _label in options) else guess
            if alike and not answer and (shared := self.for_the_rest.get(alike.key, "")) in dict(alike.options):
                answer = self.lent[key] = alike.prefix + shared
            self.questions[key] = ImportQuestion(key, str(prompt), options, guess, answer, layout, alike)
        return self.questions[key].answer

    def refuse(self, place: object, message: object) -> None:
        self.problems[at(place, message)] = None
        if len(self.problems) >= MOST_PROBLEMS:
            raise _Overwhelmed

    @staticmethod
    def within_reason() -> AbstractContextManager[None]:
        """End the block early once there is too much to tell."""
        return suppress(_Overwhelmed)

    def warn(self, place: object, message: object) -> None:
        self.warnings[at(place, message)] = None

    @property
    def unanswered(self) -> list[ImportQuestion]:
        return [question for question in self.questions.values() if not question.answer]

    @property
    def alike(self) -> list[Alike]:
        """List the shared answers that would each settle several open questions."""
        waiting = [question.alike for question in self.unanswered if question.alike]
        counts = Counter(alike.key for alike in waiting)
        return list({alike.key: alike for alike in waiting if counts[alike.key] > 1}.values())

    @property
    def is_clear(self) -> bool:
        return not (self.problems or self.unanswered)


def first_few(lines: Iterable[str]) -> list[str]:
    lines = list(lines)
    return [*lines[:MOST_TOLD], _("There are more.")] if len(lines) > MOST_TOLD else lines
