"""The log, and a call's odds, as pages show them."""

from collections.abc import Callable, Hashable, Sequence
from dataclasses import dataclass
from itertools import groupby
from typing import TypeVar

from ledger.odds import Odds
from ledger.registry import question_words
from referees.companion.log import Logged
from referees.companion.words import HALVES, Teller
from referees.rules.plays import Kind
from referees.wording import chance_words

T = TypeVar("T", bound=Hashable)


@dataclass(frozen=True)
class Told:
    logged: Logged
    title: str
    facts: str
    result: str
    chance: str


def tell(teller: Teller, logged: Logged) -> Told:
    call = logged.call
    words = (teller.title(call.play), teller.facts(call.play, call.penalty), teller.result(call.play.kind, call.result))
    return Told(logged, *words, chance_words(call.chance) if call.throws else "")


@dataclass(frozen=True)
class Half:
    name: object
    turns: list[Told]
    calls: list[Told]


def halves(teller: Teller, log: Sequence[Logged]) -> list[Half]:
    """An undone call is shown only if the server rolled for it."""
    shown = sorted((each for each in log if not each.tap.undone or each.call.has_server_dice), key=_half)
    found = []
    for half, them in groupby(shown, _half):
        told = [tell(teller, each) for each in them]
        turns = [each for each in told if each.logged.call.play.kind is Kind.TURN]
        found.append(Half(HALVES[half], turns, [each for each in told if each.logged.call.play.kind is not Kind.TURN]))
    return found


def _half(logged: Logged) -> int:
    return logged.call.half


@dataclass(frozen=True)
class Outlook:
    steps: list[str]
    chances: list[tuple[str, str]]


def outlook(odds: Odds[T], words: Callable[[T], str]) -> Outlook:
    """The likeliest first. Results that read the same are one."""
    steps = dict.fromkeys(str(question_words(each)) for each in odds.questions)
    named = {
        words(result): sum(c for r, c in odds.chances.items() if words(r) == words(result)) for result in odds.chances
    }
    ranked = sorted(named.items(), key=lambda each: -each[1])
    return Outlook(list(steps), [(name, chance_words(chance)) for name, chance in ranked])
