from typing import Annotated

from django.http import HttpRequest
from ninja import Router
from pydantic import Field

from leagues.display.desk import Answer, Question, one_of
from ledger.dice import ListedDice
from referees.rules import calls
from referees.rules.advances import MOST_XP, THRESHOLDS, assess, skill_choices
from referees.rules.benches import IN_AN_ARGUMENT
from referees.rules.catalogue import packaged
from referees.rules.duty import MOST_CALLS, MOST_TURNS, Duty

desk = Router(tags=["rules desk"])

Turns = Annotated[int, Field(ge=0, le=MOST_TURNS)]
Calls = Annotated[int, Field(ge=0, le=MOST_CALLS)]
Skills = Annotated[list[Annotated[str, one_of(packaged().skills)]], Field(max_length=len(packaged().skills))]


class MatchQuestion(Question):
    xp: Annotated[int, Field(ge=0, le=MOST_XP)]
    turns: Turns
    turns_near: Turns | None
    shaken: bool = False
    send_offs: Calls = 0
    casualties: Calls = 0
    thresholds: Annotated[str, one_of(THRESHOLDS)] = "crp"


class MatchAnswer(Answer):
    xp_gained: int
    struck_off: bool
    advances: int
    racial_skills: int


@desk.post("referee-match", response=MatchAnswer, url_name="referee_match", operation_id="referees_api_referee_match")
def referee_match(request: HttpRequest, question: MatchQuestion) -> MatchAnswer:
    duty = Duty(question.turns, question.turns_near, question.shaken, question.send_offs, question.casualties)
    result = assess(duty, question.xp, question.thresholds)
    return MatchAnswer(
        xp_gained=result.earnings.total,
        struck_off=result.struck_off,
        advances=len(result.advances),
        racial_skills=result.racial_skills,
    )


class SkillsQuestion(Question):
    race: Annotated[str, one_of(packaged().races)]
    skills: Skills = []
    double: bool = False


class SkillsAnswer(Answer):
    choices: list[str]


@desk.post(
    "referee-skills", response=SkillsAnswer, url_name="referee_skills", operation_id="referees_api_referee_skills"
)
def referee_skills(request: HttpRequest, question: SkillsQuestion) -> SkillsAnswer:
    race = packaged().races[question.race]
    return SkillsAnswer(choices=skill_choices(packaged(), race, question.skills, double=question.double))


class ReplacementAnswer(Answer):
    race: str
    skills: list[str]


@desk.post("replacement", response=ReplacementAnswer, url_name="replacement", operation_id="referees_api_replacement")
def replacement(request: HttpRequest, question: Question) -> ReplacementAnswer:
    dice = ListedDice(question.dice or ())
    race = calls.replacement(packaged(), dice)
    return ReplacementAnswer(race=race.key, skills=list(race.replacement), dice=dice.values)


class FoulQuestion(Question):
    skills: Skills = []
    double: bool = False
    watching: bool = False
    in_sight: bool = True
    under_scrutiny: bool = False
    biased_referee: bool = False


class FoulAnswer(Answer):
    sent_off: bool


@desk.post("foul", response=FoulAnswer, url_name="foul", operation_id="referees_api_foul")
def foul(request: HttpRequest, question: FoulQuestion) -> FoulAnswer:
    dice = ListedDice(question.dice or ())
    committed = calls.Foul(**question.model_dump(exclude={"skills", "dice"}))
    call = calls.call_foul(question.skills, committed, dice)
    return FoulAnswer(sent_off=call.fouler, dice=dice.values)


class ArgueQuestion(Question):
    skills: Skills = []
    behind: bool = False
    biased_referee: bool = False
    friends_with_the_ref: bool = False


class ArgueAnswer(Answer):
    outcome: str


@desk.post("argue", response=ArgueAnswer, url_name="argue", operation_id="referees_api_argue")
def argue(request: HttpRequest, question: ArgueQuestion) -> ArgueAnswer:
    dice = ListedDice(question.dice or ())
    favours = [favour for favour in IN_AN_ARGUMENT if getattr(question, favour)]
    outcome = calls.argue(question.skills, dice, behind=question.behind, favours=favours)
    return ArgueAnswer(outcome=outcome.value, dice=dice.values)
