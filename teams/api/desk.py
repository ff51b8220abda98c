from typing import Annotated

from django.http import HttpRequest
from ninja import Router
from pydantic import Field

from leagues.display.desk import Answer, Question, one_of
from ledger.dice import ListedDice
from teams.rules.casualties import MOST_NIGGLING, Result, Victim, casualty
from teams.rules.editions import EDITIONS, Stat

desk = Router(tags=["rules desk"])


class CasualtyQuestion(Question):
    edition: Annotated[str, one_of(EDITIONS)]
    niggling: Annotated[int, Field(ge=0, le=MOST_NIGGLING)] = 0


class CasualtyAnswer(Answer):
    result: Result
    loses: Stat | None


@desk.post("casualty", response=CasualtyAnswer, url_name="casualty", operation_id="teams_api_roll_casualty")
def roll_casualty(request: HttpRequest, question: CasualtyQuestion) -> CasualtyAnswer:
    dice = ListedDice(question.dice or ())
    harm = casualty(EDITIONS[question.edition], Victim(question.niggling), dice)
    return CasualtyAnswer(result=harm.result, loses=harm.loses, dice=dice.values)
