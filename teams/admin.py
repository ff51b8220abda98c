from django.utils.translation import gettext_lazy as _

from leagues.admin import COMPETITOR_COLUMNS
from ledger.admin import show_raw
from teams.models import Player, Team
from teams.terms import FIGURES, STAFF

COLUMNS = {
    **COMPETITOR_COLUMNS,
    **STAFF,
    **FIGURES,
    "edition_key": _("Edition"),
    "race": _("Race"),
    "affiliation": _("League or god"),
    "treasury": _("Treasury"),
    "to_heal": _("To heal"),
    "to_redraft": _("To redraft"),
    "team": _("Team"),
    "number": _("Number"),
    "position_key": _("Position"),
    "role": _("Role"),
    "profile_key": _("Profile"),
    "bought_skill": _("Skill"),
    "fixture": _("Match"),
    "slot": _("Journeyman’s place"),
    "hired": _("Hired"),
    "captain": _("Captain"),
    "left": _("Reason for leaving"),
    "retired": _("Retired for the season"),
    "improved": _("Improved characteristics"),
    "hatreds": _("Hatreds"),
    "rolled": _("Dice of the next advancement"),
    "changes": _("Changes of characteristics"),
    "learnt": _("Skills learnt"),
    "injured": _("Injured"),
    "banned": _("Banned"),
    "dead": _("Dead"),
    "out_since": _("Out since"),
}
show_raw("Blood Bowl", {Team: (_("Team"), _("Teams")), Player: (_("Player"), _("Players"))}, COLUMNS)
