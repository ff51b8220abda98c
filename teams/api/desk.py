from typing import Annotated

from django.http import HttpRequest
from ninja import Router
from pydantic import BaseModel, Field

from leagues.display.desk import Answer, Question, one_of
from leagues.errors import Invalid
from ledger.dice import ListedDice
from teams.rules.casualties import MOST_NIGGLING, Result, Victim, casualty
from teams.rules.catalogue import packaged
from teams.rules.editions import EDITIONS, Stat
from teams.rules.hires import Does
from teams.rules.offers import offer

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


class InducementsQuestion(Question):
    edition: Annotated[str, one_of(EDITIONS)]
    race: str
    choice: str | None = None


class InducementOffered(BaseModel):
    key: str
    cost: int
    max: int


class StarOffered(BaseModel):
    """Of a pair, the first has the price of both."""

    key: str
    cost: int


class InducementsAnswer(Answer):
    inducements: list[InducementOffered]
    stars: list[StarOffered]


@desk.post("inducements", response=InducementsAnswer, url_name="inducements", operation_id="teams_api_list_inducements")
def list_inducements(request: HttpRequest, question: InducementsQuestion) -> InducementsAnswer:
    catalogue = packaged(question.edition)
    if (roster := catalogue.rosters.get(question.race)) is None:
        raise Invalid([("race", f"unknown key; use one of {', '.join(catalogue.rosters)}")])
    if question.choice is not None and not roster.group_of(question.choice):
        keys = ", ".join(roster.choosable)
        raise Invalid([("choice", f"unknown key; use one of {keys}" if keys else "this roster has no choice to make")])
    offered = offer(catalogue, roster, question.choice or "")
    return InducementsAnswer(
        inducements=[
            InducementOffered(key=key, cost=terms.cost, max=terms.most)
            for key, terms in offered.terms.items()
            if catalogue.inducements[key].does not in (Does.STAR, Does.MERCENARY)
        ],
        stars=[StarOffered(key=star.key, cost=star.cost) for star in offered.stars],
    )
