"""Works out what the companion still has to ask about a play, and the answers that it offers."""

from dataclasses import dataclass, replace
from enum import StrEnum
from typing import Any

from django.utils.translation import gettext as _

from leagues.utils.formatting import chance_words
from referees.companion.match import Resolving
from referees.companion.words import BLOWS, SIGHTS
from referees.rules.benches import Favour
from referees.rules.calls import Outcome, penalty_number
from referees.rules.plays import Blow, PlayKind, Sight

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
    PlayKind.TOUCHDOWN: (Fact.WHO,),
    PlayKind.CASUALTY: (Fact.WHO, Fact.BY),
    PlayKind.FOUL: (Fact.WHO, Fact.SIGHT),
    PlayKind.WEAPON: (Fact.WHO, Fact.PENALTY),
    PlayKind.BLOCKED: (Fact.WHO, Fact.BLOW),
    PlayKind.FOULED: (Fact.WHO, Fact.BLOW),
    PlayKind.FELL: (Fact.BLOW,),
    PlayKind.GET_THE_REF: (Fact.FANS,),
    PlayKind.PUNISH: (Fact.FANS,),
}


def missing_fact(resolving: Resolving) -> Fact | None:
    play, scene = resolving.play, resolving.scene
    is_seen_anyway = Favour.SCRUTINY in scene.favours(play) and "hates-gang-fouls" not in scene.pitch.official.skills
    idle = {
        Fact.SIGHT: is_seen_anyway or (play.who and scene.silence(play.who.side)),
        Fact.FANS: play.kind is PlayKind.PUNISH and (scene.pitch.lecturing_for or not scene.pitch.is_forgetting),
    }
    return next((fact for fact in NEEDS.get(play.kind, ()) if getattr(play, fact) is None and not idle.get(fact)), None)


@dataclass(frozen=True)
class PadButton:
    value: object
    label: object
    note: str = ""
    is_barred: bool = False


def _risk(resolving: Resolving, **facts: Any) -> str:
    chances = replace(resolving, play=replace(resolving.play, **facts)).odds.chances.items()
    chance = sum(chance for result, chance in chances if result.outcome in (Outcome.SENT_OFF, Outcome.BOTH_OFF))
    words = _("Fouler sent off: %(chance)s") if resolving.play.kind is PlayKind.FOUL else _("Sent off: %(chance)s")
    return words % {"chance": chance_words(chance)}


def answers(resolving: Resolving, fact: Fact) -> list[PadButton]:
    play, pitch = resolving.play, resolving.scene.pitch
    if fact is Fact.SIGHT:
        always_sees = pitch.watches or pitch.is_away
        sights = [Sight.DOUBLE, Sight.NO_DOUBLE, *([] if always_sees else [Sight.UNSEEN])]
        if play.who and resolving.scene.asks_armour(play.who.side):
            sights.insert(0, Sight.BROKE_ARMOUR)
        return [PadButton(sight, SIGHTS[sight], _risk(resolving, sight=sight)) for sight in sights]
    if fact is Fact.PENALTY:
        shift = penalty_number(pitch.judge(play.kind).skills, 0)
        labels = {number: f"{number}+ → {number + shift}+" if shift else f"{number}+" for number in USUAL_PENALTIES}
        return [PadButton(number, label, _risk(resolving, penalty=number)) for number, label in labels.items()]
    unlikely = {PlayKind.FOULED: Blow.DOWN, PlayKind.FELL: Blow.NONE}.get(play.kind)
    return [PadButton(blow, BLOWS[blow]) for blow in Blow if blow is not unlikely]
