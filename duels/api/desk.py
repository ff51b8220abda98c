from typing import Annotated

from django.http import HttpRequest
from ninja import Router
from pydantic import Field

from duels.rules.martial.checks import D100, MOST_CHANCE, MOST_MODIFIER, plain_check
from duels.rules.oeil_noir.criticals import critical_hit
from leagues.display.desk import Answer, Question
from ledger.dice import ListedDice

desk = Router(tags=["rules desk"])


class CriticalQuestion(Question):
    pass


class CriticalAnswer(Answer):
    place: str | None
    bonus: int
    fever: int
    bleeding: int
    dead: bool


@desk.post("critical-hit", response=CriticalAnswer, url_name="critical_hit", operation_id="duels_api_roll_critical_hit")
def roll_critical_hit(request: HttpRequest, question: CriticalQuestion) -> CriticalAnswer:
    dice = ListedDice(question.dice or ())
    row = critical_hit(dice, detailed=True).row
    return CriticalAnswer(
        place=row.place, bonus=row.bonus, fever=row.fever, bleeding=row.bleeding, dead=row.dead, dice=dice.values
    )


class EaseQuestion(Question):
    chance: Annotated[int, Field(ge=1, le=MOST_CHANCE)]
    modifier: Annotated[int, Field(ge=-MOST_MODIFIER, le=MOST_MODIFIER)] = 0


class EaseAnswer(Answer):
    success_chance: int
    quality: int | None


@desk.post("ease-check", response=EaseAnswer, url_name="ease_check", operation_id="duels_api_ease_check")
def ease_check(request: HttpRequest, question: EaseQuestion) -> EaseAnswer:
    dice = ListedDice(question.dice or ())
    check = plain_check(question.chance, question.modifier)
    quality = check.quality(dice.roll(D100, "duel_check"))
    return EaseAnswer(success_chance=check.success_chance, quality=quality, dice=dice.values)
