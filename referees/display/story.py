"""Prepares the log of calls, and a call's odds, for pages."""

from collections.abc import Callable, Hashable, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import groupby
from typing import TypeVar

from django.utils.translation import gettext as _

from leagues.utils.formatting import chance_words
from ledger.dice import Throw, stem_of
from ledger.odds import Odds
from ledger.registry import question_words
from referees.companion.log import Logged
from referees.companion.words import HALVES, Teller
from referees.rules.plays import Kind, Play

T = TypeVar("T", bound=Hashable)


CROWDS = ("home_crowd", "away_crowd")


@dataclass(frozen=True)
class Step:
    label: object
    throws: list[Throw]


def steps(teller: Teller, play: Play, throws: Sequence[Throw], asking: str = "") -> list[Step]:
    """Group throws into rolls. A crowd's total comes with its last die, so not while the page is `asking` for another."""
    found = []
    for stem, same_stem in groupby(throws, lambda throw: stem_of(throw.question)):
        rolled, side = list(same_stem), CROWDS.index(stem) if stem in CROWDS else None
        label = question_words(stem) if side is None else teller.teams[side]
        found += [Step(label, list(part)) for _source, part in groupby(rolled, lambda throw: throw.source)]
        if side is not None and play.fans and not (rolled[-1] is throws[-1] and stem == stem_of(asking)):
            total = sum(throw.value for throw in rolled)
            figures = {"team": label, "dice": total, "sum": total + play.fans[side]}
            found[-1] = replace(found[-1], label=_("%(team)s: %(dice)s, and %(sum)s with its fans") % figures)
    return found


@dataclass(frozen=True)
class Told:
    logged: Logged
    title: str
    facts: str
    result: str
    steps: list[Step]
    chance: str


def tell(teller: Teller, logged: Logged) -> Told:
    call = logged.call
    words = (teller.title(call.play), teller.facts(call.play, call.penalty), teller.result(call.play.kind, call.result))
    return Told(logged, *words, steps(teller, call.play, call.throws), chance_words(call.chance) if call.throws else "")


@dataclass(frozen=True)
class Half:
    name: object
    turns: list[Told]
    calls: list[Told]


def halves(teller: Teller, log: Sequence[Logged]) -> list[Half]:
    """Tell the log by half. An undone call shows only if the server rolled for it, and its dice until they are reused."""
    shown = sorted((logged for logged in log if not logged.tap.undone or logged.call.rolls), key=_half)
    latest = {roll: logged.tap.pk for logged in log for roll in logged.call.rolls}
    found = []
    for half, in_half in groupby(shown, _half):
        told = [tell(teller, logged) for logged in in_half]
        told = [replace(call, steps=[], chance="") if _came_back(call.logged, latest) else call for call in told]
        turns = [call for call in told if call.logged.call.play.kind is Kind.TURN]
        found.append(Half(HALVES[half], turns, [call for call in told if call.logged.call.play.kind is not Kind.TURN]))
    return found


def _came_back(logged: Logged, latest: Mapping[int, int]) -> bool:
    return logged.tap.undone and all(latest[roll] > logged.tap.pk for roll in logged.call.rolls)


def _half(logged: Logged) -> int:
    return logged.call.half


@dataclass(frozen=True)
class Outlook:
    steps: list[str]
    chances: list[tuple[str, str]]


def outlook(odds: Odds[T], words: Callable[[T], str]) -> Outlook:
    """List the results, likeliest first. Those that read the same are added together."""
    steps = dict.fromkeys(str(question_words(question)) for question in odds.questions)
    named = {
        words(result): sum(c for r, c in odds.chances.items() if words(r) == words(result)) for result in odds.chances
    }
    ranked = sorted(named.items(), key=lambda pair: -pair[1])
    return Outlook(list(steps), [(name, chance_words(chance)) for name, chance in ranked])
