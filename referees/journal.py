"""The journal's rows about referees. Their keys, and the values of `Why`, are a stored format."""

from enum import StrEnum

ASSIGNED = "referee.assigned"
RELIEVED = "referee.relieved"
PINNED = "referee.pinned"
ACCEPTED = "referee.accepted"
DECLINED = "referee.declined"
REFUSAL_WITHDRAWN = "referee.refusal_withdrawn"
ABSENCE_ADDED = "referee.absence_added"
ABSENCE_REMOVED = "referee.absence_removed"
INTEREST_DECLARED = "referee.interest_declared"
INTEREST_WITHDRAWN = "referee.interest_withdrawn"
PLAYER_CHANGED = "referee.player"
DEPARTURE_NOTED = "referee.departure_noted"
LOSSES_NOTED = "referee.losses_noted"
KEY_MATCH = "fixture.key_match"
AIMS_CHANGED = "referees.aims"


class Why(StrEnum):
    """What gave a referee a match (a row's `how`), or took it from him (its `why`)."""

    HAND = "hand"
    PROPOSAL = "proposal"
    REPORT = "report"
    CORRECTION = "correction"
    VOIDING = "voiding"
    RETURN = "return"  # An earlier assignment holds again.
    DECLINED = "declined"
    OWN_TEAM = "own-team"
    STRUCK_OFF = "struck-off"
    DEAD = "dead"
    SWITCHED_OFF = "switched-off"  # The match began while the league had no referees.


# These only take a match away. Whoever has it afterwards had been assigned to it before.
LOSSES = (Why.DECLINED, Why.OWN_TEAM, Why.STRUCK_OFF, Why.DEAD)
