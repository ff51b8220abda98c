from typing import Annotated, Literal

from django.http import HttpRequest
from ninja import Router
from pydantic import BaseModel, ConfigDict, Field

from leagues import limits
from leagues.display.desk import Answer, Question, one_of
from leagues.rules.errors import Impossible
from shootout.forms import MOST_PLAYERS
from shootout.rules.play import MOST_ATTEMPTS, Fault, Formation, Illegal, Outcome, Reason, Shootout

desk = Router(tags=["rules desk"])

SIDES = ("home", "away")
Name = Annotated[str, Field(min_length=1, max_length=limits.NAME_LENGTH)]


class _Part(BaseModel):
    model_config = ConfigDict(extra="forbid", strict=True)


class LineUp(_Part):
    sweeper: Name
    queue: Annotated[list[Name], Field(max_length=MOST_PLAYERS)]


class Tried(_Part):
    outcome: Annotated[str, one_of([outcome.value for outcome in Outcome])]
    attacker_out: bool = False
    sweeper_out: bool = False
    new_sweeper: Name | None = None


class ShootoutQuestion(Question):
    first: Literal["home", "away"]
    home: LineUp
    away: LineUp
    attempts: Annotated[list[Tried], Field(max_length=MOST_ATTEMPTS)] = []


class Pair(BaseModel):
    attacker: str
    sweeper: str


class ShootoutAnswer(Answer):
    winner: str | None
    reason: Reason | None
    touchdown: str | None
    next: Pair | None


def _team(field: str, line_up: LineUp) -> Formation[str]:
    team = Formation(line_up.sweeper, tuple(line_up.queue))
    if len(set(team.players)) < len(team.players):
        raise Impossible(f"{field}.queue", Fault.NAMED_TWICE)
    return team


@desk.post("shootout", response=ShootoutAnswer, url_name="shootout")
def play_shootout(request: HttpRequest, question: ShootoutQuestion) -> ShootoutAnswer:
    shootout = Shootout(SIDES.index(question.first), (_team("home", question.home), _team("away", question.away)))
    for index, attempt in enumerate(question.attempts):
        try:
            shootout = shootout.after(
                Outcome(attempt.outcome), attempt.attacker_out, attempt.sweeper_out, attempt.new_sweeper
            )
        except Illegal as illegal:
            field = f"attempts.{index}" if illegal.fault is Fault.OVER else f"attempts.{index}.new_sweeper"
            raise Impossible(field, str(illegal)) from illegal
    verdict, duel = shootout.verdict, shootout.next
    return ShootoutAnswer(
        winner=SIDES[verdict.winner] if verdict else None,
        reason=verdict.reason if verdict else None,
        touchdown=verdict.scorer if verdict else None,
        next=Pair(attacker=duel.attacker, sweeper=duel.sweeper) if duel else None,
    )
