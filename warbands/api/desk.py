"""Mordheim's routes of the rules desk."""

from typing import Annotated

from django.http import HttpRequest
from ninja import Router
from pydantic import BaseModel, ConfigDict, Field

from leagues import limits
from leagues.display.desk import Answer, Question, one_of
from leagues.rules.errors import Impossible
from ledger.dice import ListedDice
from warbands.rules.asking import Asker
from warbands.rules.catalogue import packaged
from warbands.rules.injuries import Toll, hero_injury
from warbands.rules.succession import MOST_CLAIMANTS, MOST_LD, MOST_XP, Claimant, outcome

desk = Router(tags=["rules desk"])


class InjuryQuestion(Question):
    lost_eye: bool = False


class InjuryAnswer(Answer):
    results: list[str]
    fate: str
    changes: dict[str, int]
    misses: int
    xp: int
    pit_fights: int


@desk.post("hero-injury", response=InjuryAnswer, url_name="hero_injury", operation_id="warbands_api_injure_hero")
def injure_hero(request: HttpRequest, question: InjuryQuestion) -> InjuryAnswer:
    dice = ListedDice(question.dice or ())
    toll = Toll(hero_injury(Asker(dice), lost_eye=question.lost_eye))
    return InjuryAnswer(
        results=[wound.injury.value for wound in toll.wounds],
        fate=toll.fate,
        changes=toll.changes,
        misses=toll.misses,
        xp=toll.xp,
        pit_fights=toll.pit_fights,
        dice=dice.values,
    )


class Hero(BaseModel):
    model_config = ConfigDict(extra="forbid", strict=True)

    name: Annotated[str, Field(min_length=1, max_length=limits.NAME_LENGTH)]
    type: Annotated[str, Field(max_length=limits.NAME_LENGTH)]
    ld: Annotated[int, Field(ge=0, le=MOST_LD)]
    xp: Annotated[int, Field(ge=0, le=MOST_XP)]


class SuccessionQuestion(Question):
    warband: Annotated[str, one_of(packaged().factions)]
    heroes: Annotated[list[Hero], Field(max_length=MOST_CLAIMANTS)]


class SuccessionAnswer(Answer):
    leader: str | None
    collapses: bool
    may_learn_magic: bool


@desk.post("succession", response=SuccessionAnswer, url_name="succession", operation_id="warbands_api_succession")
def succession(request: HttpRequest, question: SuccessionQuestion) -> SuccessionAnswer:
    faction = packaged().factions[question.warband]
    dice = ListedDice(question.dice or ())
    for index, hero in enumerate(question.heroes):
        if hero.type not in faction.warriors:
            raise Impossible(f"heroes.{index}.type", f"unknown key; use one of {', '.join(faction.warriors)}")
    heroes = [Claimant(faction.warriors[hero.type], hero.ld, hero.xp) for hero in question.heroes]
    found = outcome(Asker(dice), faction, heroes)
    return SuccessionAnswer(
        leader=None if found.leader is None else question.heroes[found.leader].name,
        collapses=found.collapses,
        may_learn_magic=found.may_learn_magic,
        dice=dice.values,
    )
