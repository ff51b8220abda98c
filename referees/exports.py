"""Offers the corps as listings. The spreadsheet of referees can be imported again."""

from collections.abc import Iterator, Sequence
from typing import Annotated

from django.db.models import QuerySet
from django.utils.translation import gettext_lazy as _
from pydantic import BaseModel

from leagues.listings import Filters, Heading, Listing, Ref, Term, narrow, row_of
from leagues.models import League
from ledger.history import standing_among
from referees.display.career import deeds_of
from referees.display.fairness import fairness
from referees.models import Referee
from teams.terms import STATS


class RefereeRow(BaseModel):
    """`skills` also has each characteristic that he has improved, and `injuries` each that he has lost."""

    id: int
    name: Annotated[str, Heading(_("Referee"))]
    race: Annotated[Term, Heading(_("Race"))]
    standing: Annotated[Term, Heading(_("Status"))]
    xp: Annotated[int, Heading(_("XP"))]
    advances: Annotated[int, Heading(_("Advances"))]
    advances_due: int
    player: Ref | None
    characteristics: dict[str, str]
    skills: Annotated[list[Term], Heading(_("Skills"))]
    injuries: Annotated[list[Term], Heading(_("Injuries"))]
    niggling: Annotated[int, Heading(_("Niggling injuries"))]
    matches: Annotated[int, Heading(_("Matches"))]
    send_offs: Annotated[int, Heading(_("Sendings-off"))]
    commendations: Annotated[int, Heading(_("Commendations"))]
    casualties: Annotated[int, Heading(_("Casualties"))]
    turns: Annotated[int, Heading(_("Turns on duty"))]
    turns_near: Annotated[int, Heading(_("Turns near the ball"))]


def _corps(league: League, filters: Filters) -> QuerySet[Referee]:
    return narrow(league.referees.select_related("player"), filters, referee="pk")


def _rows(league: League, referees: Sequence[Referee]) -> Iterator[RefereeRow]:
    for referee in referees:
        states = {"dead": referee.dead, "struck-off": referee.struck_off, "moved": referee.moved}
        gains, losses = (
            [Term.of(f"{sign}{stat}", f"{sign}{STATS[stat]}") for stat, step in referee.changes if step == wanted]
            for sign, wanted in (("+", 1), ("-", -1))
        )
        worded = {
            "race": Term.of(referee.race_key, referee.race.name),
            "standing": Term.of(next((key for key, holds in states.items() if holds), "active"), referee.standing),
            "characteristics": {figure.stat.value: str(figure) for figure in referee.characteristics},
            "skills": [*(Term.of(skill.key, skill.name) for skill in referee.skills), *gains],
            "injuries": losses,
            "player": Ref.maybe(referee.player),
        }
        yield row_of(RefereeRow, referee, **worded)


class FairnessRow(BaseModel):
    referee: Annotated[Ref, Heading(_("Referee"))]
    team: Annotated[Ref, Heading(_("Team"))]
    matches: Annotated[int, Heading(_("Matches"))]
    send_offs: Annotated[int, Heading(_("Sendings-off"))]
    opponents_sent_off: Annotated[int, Heading(_("Opponents sent off"))]
    unattributed: Annotated[int, Heading(_("On either side"))]
    is_declared: Annotated[bool, Heading(_("Conflict of interest"))]


def _fairness(league: League, filters: Filters) -> list[FairnessRow]:
    return [
        row_of(FairnessRow, row, referee=Ref.to(referee), team=Ref.to(row.team))
        for referee in _corps(league, filters)
        for row in fairness(league, referee, standing_among(deeds_of(referee.pk))).teams
    ]


LISTINGS = [
    Listing("referees", _("Referees"), RefereeRow, _corps, _rows, ["referee"]),
    Listing("fairness", _("Referees, team by team"), FairnessRow, _fairness, filters=["referee"]),
]
