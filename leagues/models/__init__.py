from leagues.models.conflicts import Conflict
from leagues.models.league import Invitation, League, Member, Role
from leagues.models.reports import Report, Revision, Settlement, Status
from leagues.models.seasons import Competitor, Entrant, Fixture, Round, Season, Side

__all__ = [
    "Competitor",
    "Conflict",
    "Entrant",
    "Fixture",
    "Invitation",
    "League",
    "Member",
    "Report",
    "Revision",
    "Role",
    "Round",
    "Season",
    "Settlement",
    "Side",
    "Status",
]
