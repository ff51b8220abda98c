"""Resolves the calls that a referee makes with dice. Each roll is made only if it can matter."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace
from enum import StrEnum
from fractions import Fraction
from functools import lru_cache

from ledger.dice import D6, Dice
from ledger.odds import odds
from referees.rules.benches import Favour
from referees.rules.catalogue import Catalogue, Race

Skills = Collection[str]

SIGHT = 9  # Squares.
DOUBLE = Fraction(1, 6)  # On a foul's two dice.
MOST_ASSISTS = 8


class Outcome(StrEnum):
    NOTED = "noted"
    DOWN = "down"
    LECTURING = "lecturing"
    INTIMIDATED = "intimidated"
    UNSEEN = "unseen"
    LET_OFF = "let-off"
    SENT_OFF = "sent-off"
    ASSISTANT_OFF = "assistant-off"  # One who assisted the foul.
    BOTH_OFF = "both-off"
    OVERTURNED = "overturned"
    STANDS = "stands"
    COACH_SENT_OFF = "coach-sent-off"
    NOT_ALLOWED = "not-allowed"
    BRIBED = "bribed"
    BRIBED_AND_KEPT = "bribed-and-kept"
    BRIBE_WASTED = "bribe-wasted"
    DODGED = "dodged"
    REPELLED = "repelled"
    SHAKEN = "shaken"
    LEAVES = "leaves"
    STAYS = "stays"


def _passes(dice: Dice, question: str, target: int) -> bool:
    return dice.roll(D6, question) >= target


def near_the_ball(skills: Skills) -> int:
    """Return the greatest distance, in squares, at which he counts as near the ball."""
    return 11 if "eagle-eyed" in skills else 7 if "mole-eyed" in skills else SIGHT


def replacement(catalogue: Catalogue, dice: Dice) -> Race:
    return list(catalogue.races.values())[dice.pick(len(catalogue.races), "replacement")]


def _goes_through(skills: Skills, dice: Dice, question: str = "dreadful") -> bool:
    return "dreadful" not in skills or _passes(dice, question, 4)


def _sends_off(skills: Skills, dice: Dice, *, caught: bool) -> bool:
    return (caught or ("alert" in skills and _passes(dice, "alert", 5))) and _goes_through(skills, dice)


@dataclass(frozen=True)
class Foul:
    double: bool = False
    watching: bool = False
    in_sight: bool = True
    assists: int = 0
    under_scrutiny: bool = False  # That Prayer applies to this foul.
    biased_referee: bool = False  # The other team has one.


@dataclass(frozen=True)
class FoulCall:
    fouler: bool = False
    assistant: int | None = None  # Which of those who assisted is sent off.
    by_biased: bool = False  # It is the Biased Referee who sends off the fouler.


def sees(skills: Skills, foul: Foul) -> bool:
    return foul.under_scrutiny or foul.in_sight or foul.watching or "two-heads" in skills


def call_foul(skills: Skills, foul: Foul, dice: Dice) -> FoulCall:
    return second_look(_own_call(skills, foul, dice), foul, dice)


def second_look(call: FoulCall, foul: Foul, dice: Dice) -> FoulCall:
    """The other team's Biased Referee rolls for a fouler who has got away with it."""
    if foul.biased_referee and not call.fouler and _passes(dice, "biased_referee", 5):
        return replace(call, fouler=True, by_biased=True)
    return call


def _own_call(skills: Skills, foul: Foul, dice: Dice) -> FoulCall:
    is_blatant = foul.double or foul.under_scrutiny
    watching = foul.watching or "two-heads" in skills
    is_gang = foul.assists > 0 and "hates-gang-fouls" in skills
    if not (sees(skills, foul) and (is_blatant or watching or "alert" in skills or is_gang)):
        return FoulCall()
    if "short-sighted" in skills and not foul.under_scrutiny and _passes(dice, "sight", 5):
        return FoulCall()
    fouler = _sends_off(skills, dice, caught=is_blatant or (watching and _passes(dice, "watch", 4)))
    gang_is_caught = is_gang and (foul.assists >= 6 or dice.roll(D6, "gang") <= foul.assists)
    if gang_is_caught and _goes_through(skills, dice, "dreadful-2"):
        return FoulCall(fouler, dice.pick(foul.assists, "culprit"))
    return FoulCall(fouler)


@lru_cache(maxsize=1024)
def chance_of_sending_off(skills: frozenset[str], *, watching: bool) -> Fraction:
    """Return the chance that he sends off a fouler in his sight, before the foul's dice are rolled."""

    def given(*, double: bool) -> Fraction:
        return odds(lambda dice: call_foul(skills, Foul(double, watching), dice).fouler).of(True)

    return DOUBLE * given(double=True) + (1 - DOUBLE) * given(double=False)


def may_argue(skills: Skills, *, behind: bool) -> bool:
    return not ("strict" in skills or (behind and "biased" in skills))


def _counts_as(roll: int, skills: Skills, favours: Collection[Favour]) -> int:
    """Read a die of an argument, with the team's favours. Nothing mends a 1."""
    if roll == 1:
        return 1
    roll += Favour.BIASED_REFEREE in favours
    is_friendly = Favour.FRIENDS in favours and "unpredictable" not in skills  # He gives way on 5+ anyway.
    return 6 if roll >= (5 if is_friendly else 6) else roll


def argue(skills: Skills, dice: Dice, *, behind: bool = False, favours: Collection[Favour] = ()) -> Outcome:
    def rolled(question: str) -> int:
        return _counts_as(dice.roll(D6, question), skills, favours)

    if not may_argue(skills, behind=behind):
        return Outcome.NOT_ALLOWED
    backfires, overturns = (2, 5) if "unpredictable" in skills else (1, 6)
    roll = rolled("unpredictable" if "unpredictable" in skills else "argue")
    if "stubborn" in skills and roll == 6:
        roll = rolled("stubborn")
    elif "understanding" in skills and roll < overturns:
        roll = rolled("understanding")
    if roll >= overturns:
        return Outcome.OVERTURNED
    return Outcome.COACH_SENT_OFF if roll <= backfires else Outcome.STANDS


def bribe(skills: Skills, dice: Dice) -> Outcome:
    if "corrupt" in skills:
        return Outcome.BRIBED_AND_KEPT if _passes(dice, "bribe_kept", 4) else Outcome.BRIBED
    works = _passes(dice, "bribe_pure", 4) if "pure" in skills else _passes(dice, "bribe", 2)
    return Outcome.BRIBED if works else Outcome.BRIBE_WASTED


def penalty_number(skills: Skills, printed: int) -> int:
    return printed + ("loves-dirty-tricks" in skills) - ("hates-dirty-tricks" in skills)


def weapon(skills: Skills, printed: int, dice: Dice) -> bool:
    """Roll whether a player's secret weapon gets him sent off."""
    return dice.total(2, D6, "penalty") >= penalty_number(skills, printed) and _goes_through(skills, dice)


def own_weapon(skills: Skills, printed: int, dice: Dice) -> bool:
    """Roll whether the referee's own weapon makes him leave until the next kick-off."""
    return dice.total(2, D6, "own_penalty") >= penalty_number(skills, printed)


def own_foul(dice: Dice) -> bool:
    """Roll whether the referee's own foul takes him off the pitch."""
    return dice.roll(D6, "own_foul-1") == dice.roll(D6, "own_foul-2")


def _contest(dice: Dice, count: int, fans: Sequence[int]) -> tuple[int, bool]:
    """Roll off between the crowds. Return the winning side, and whether its dice alone made 7."""

    def attempt(dice: Dice, nth: int) -> tuple[int, bool] | None:
        rolls = [dice.total(count, D6, f"{side}-{nth}") for side in ("home_crowd", "away_crowd")]
        home, away = (roll + crowd for roll, crowd in zip(rolls, fans, strict=True))
        return None if home == away else (int(away > home), rolls[away > home] >= 7)

    return dice.until_decided(attempt)


def get_the_ref(skills: Skills, fans: Sequence[int], dice: Dice) -> tuple[Outcome, int | None]:
    """Roll Get the Ref! Return its outcome, and the side whose fans won."""
    if "agile" in skills and _passes(dice, "agile", 4):
        return Outcome.DODGED, None
    winner, made_seven = _contest(dice, 2, fans)
    return Outcome.REPELLED if "drilled" in skills and not made_seven else Outcome.SHAKEN, winner


def punish(skills: Skills, dice: Dice) -> bool:
    """Roll whether the player who struck him is sent off, once he is up."""
    return _sends_off(skills, dice, caught=_passes(dice, "anger", 4))


def blame(skills: Skills, fans: Sequence[int], dice: Dice) -> int | None:
    """Roll for the side that loses a player when he has forgotten who knocked him down."""
    winner, _made_seven = _contest(dice, 1, fans)
    return 1 - winner if _goes_through(skills, dice) else None
