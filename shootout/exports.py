from typing import Annotated

from django.utils.translation import gettext_lazy as _
from pydantic import BaseModel

from leagues.listings import Filters, Heading, Listing, Ref, Term
from leagues.models import League
from shootout.display.records import boards


class RecordRow(BaseModel):
    role: Annotated[Term, Heading(_("Role"))]
    player: Annotated[Ref, Heading(_("Player"))]
    team: Annotated[Ref, Heading(_("Team"))]
    attempts: Annotated[int, Heading(_("Attempts"))]
    won: Annotated[int, Heading(_("Wins"))]
    touchdowns: Annotated[int, Heading(_("Winning touchdowns"))]


def _records(league: League, filters: Filters) -> list[RecordRow]:
    season = league.seasons.filter(pk=filters["season"]).first() if filters else None
    if filters and not season:
        return []
    best = boards(league, season)
    roles = ((Term.of("attacker", _("Attacker")), best.attackers), (Term.of("sweeper", _("Sweeper")), best.sweepers))
    return [
        RecordRow(role=role, player=Ref.to(player, player.known_as), team=Ref.to(player.team), **vars(tally))
        for role, rows in roles
        for player, tally in rows
    ]


RECORDS = Listing("shootout-records", _("Shootouts"), RecordRow, _records, filters=["season"])
