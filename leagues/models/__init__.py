from leagues.models.brackets import Bracket, Tie
from leagues.models.competitors import Competitor
from leagues.models.conflicts import Conflict
from leagues.models.content import ContentChange
from leagues.models.fixtures import Fixture, Side, Stage
from leagues.models.journal import JournalRow
from leagues.models.knock_ons import FiledParts, RosterNotice
from leagues.models.league import FounderInvitation, Invitation, League, Member, Role
from leagues.models.reports import Approval, Report, Revision, Settlement, Status
from leagues.models.seasons import Bye, Division, Entrant, Format, Round, Season
from leagues.models.taps import Tap

__all__ = [
    "Approval",
    "Bracket",
    "Bye",
    "Competitor",
    "Conflict",
    "ContentChange",
    "Division",
    "Entrant",
    "FiledParts",
    "Fixture",
    "Format",
    "FounderInvitation",
    "Invitation",
    "JournalRow",
    "League",
    "Member",
    "Report",
    "Revision",
    "Role",
    "RosterNotice",
    "Round",
    "Season",
    "Settlement",
    "Side",
    "Stage",
    "Status",
    "Tap",
    "Tie",
]
