"""Taking a rule forward one die or one choice at a time."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass

from django.utils.translation import gettext as _

from leagues.errors import Refused, within_limit
from leagues.utils.formatting import cannot_show
from ledger.dice import Dice, Die, NotRolled
from warbands.rules.asking import Asker, Undecided

MOST_ANSWERS = 200

Answers = dict[str, str]


def typed_dice(answers: Mapping[str, str]) -> dict[str, int]:
    return {question: int(value) for question, value in answers.items() if value.isdecimal()}


@dataclass(frozen=True)
class Progress:
    """This is how far a rule has got. With no `question`, it has run to its end."""

    ask: Asker
    question: str = ""
    die: Die | None = None
    options: Sequence[str] = ()

    @property
    def may_go_back(self) -> bool:
        return len(self.ask.answered) > self.ask.fixed


def attempt(rule: Callable[[Asker], object], dice: Dice, answers: Mapping[str, str]) -> Progress:
    ask = Asker(dice, answers)
    match ask.run(lambda: rule(ask)):
        case NotRolled(question=question, die=die):
            return Progress(ask, question, die)
        case Undecided(question=question, options=options):
            return Progress(ask, question, options=options)
    return Progress(ask)


@dataclass(frozen=True)
class Reply:
    """A reply to `question` gives a value, asks the server to roll, or takes back the last answer."""

    question: str = ""
    value: str = ""
    roll: bool = False
    back: bool = False


def answered(progress: Progress, answers: Mapping[str, str], reply: Reply) -> Answers | None:
    """Return the answers after this reply, or None if it is for another question, as when it is sent twice."""
    if reply.question != progress.question:
        return None
    standing = progress.ask.answered[: -1 if reply.back and progress.may_go_back else None]
    found = {question: answers[question] for question in standing}
    if reply.back or reply.roll or not progress.question:
        return found
    within_limit(len(found), MOST_ANSWERS, _("dice and choices in one decision"))
    if progress.die and reply.value not in map(str, progress.die.faces):
        raise Refused(cannot_show(progress.die, reply.value))
    if not progress.die and reply.value not in progress.options:
        raise Refused(_("Pick one of the choices that are offered."))
    return found | {progress.question: reply.value}
