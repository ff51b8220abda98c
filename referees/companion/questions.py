"""Works out what the companion still has to ask about a play, and the answers that it offers."""

from dataclasses import dataclass, replace
from enum import StrEnum

from django.utils.translation import gettext as _

from leagues.utils.formatting import chance_words
from referees.companion.match import Resolving
from referees.companion.words import BLOWS, SIGHTS
from referees.rules.calls import Outcome, penalty_number
from referees.rules.plays import Blow, Kind, Sight

PENALTIES = range(2, 13)
USUAL_PENALTIES = range(7, 13)


class Fact(StrEnum):
    WHO = "who"
    BY = "by"
    SIGHT = "sight"
    BLOW = "blow"
    PENALTY = "penalty"
    FANS = "fans"


NEEDS = {
    Kind.TOUCHDOWN: (Fact.WHO,),
    Kind.CASUALTY: (Fact.WHO, Fact.BY),
    Kind.FOUL: (Fact.WHO, Fact.SIGHT),
    Kind.WEAPON: (Fact.WHO, Fact.PENALTY),
    Kind.BLOCKED: (Fact.WHO, Fact.BLOW),
    Kind.FOULED: (Fact.WHO, Fact.BLOW),
    Kind.FELL: (Fact.BLOW,),
    Kind.GET_THE_REF: (Fact.FANS,),
    Kind.PUNISH: (Fact.FANS,),
}


def missing_fact(resolving: Resolving) -> Fact | None:
    play, scene = resolving.play, resolving.scene
    idle = {
        Fact.SIGHT: play.who and scene.silence(play.who.side),
        Fact.FANS: play.kind is Kind.PUNISH and (scene.pitch.lecturing_for or not scene.pitch.is_forgetting),
    }
    return next((fact for fact in NEEDS.get(play.kind, ()) if getattr(play, fact) is None and not idle.get(fact)), None)


@dataclass(frozen=True)
class Answer:
    value: object
    label: object
    note: str = ""
    is_barred: bool = False


def _risk(resolving: Resolving) -> str:
    chances = resolving.odds.chances.items()
    chance = sum(chance for result, chance in chances if result.outcome in (Outcome.SENT_OFF, Outcome.BOTH_OFF))
    words = _("Fouler sent off: %(chance)s") if resolving.play.kind is Kind.FOUL else _("Sent off: %(chance)s")
    return words % {"chance": chance_words(chance)}


def answers(resolving: Resolving, fact: Fact) -> list[Answer]:
    play, pitch = resolving.play, resolving.scene.pitch
    if fact is Fact.SIGHT:
        always_sees = pitch.watches or pitch.is_away
        sights = [sight for sight in Sight if not (sight is Sight.UNSEEN and always_sees)]
        return [
            Answer(sight, SIGHTS[sight], _risk(replace(resolving, play=replace(play, sight=sight)))) for sight in sights
        ]
    if fact is Fact.PENALTY:
        skills = pitch.judge(play.kind).skills
        return [
            Answer(
                printed,
                f"{printed}+" + f" → {penalty_number(skills, printed)}+" * bool(penalty_number(skills, 0)),
                _risk(replace(resolving, play=replace(play, penalty=printed))),
            )
            for printed in USUAL_PENALTIES
        ]
    unlikely = {Kind.FOULED: Blow.DOWN, Kind.FELL: Blow.NONE}.get(play.kind)
    return [Answer(blow, BLOWS[blow]) for blow in Blow if blow is not unlikely]
