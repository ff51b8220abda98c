from django.utils.translation import gettext_lazy as _

from ledger.admin import show_raw
from referees.models import Referee

COLUMNS = {
    "league": _("League"),
    "name": _("Name"),
    "race_key": _("Race"),
    "came_from": _("Came from"),
    "former_leagues": _("Former leagues"),
    "player": _("Played by"),
    "xp": _("XP"),
    "advances": _("Advances"),
    "advances_brought": _("Advances brought in"),
    "skill_keys": _("Skills"),
    "changes": _("Changes of characteristics"),
    "niggling": _("Niggling injuries"),
    "matches": _("Matches"),
    "turns": _("Turns on duty"),
    "turns_near": _("Turns near the ball"),
    "commendations": _("Commendations"),
    "send_offs": _("Sendings-off"),
    "casualties": _("Casualties"),
    "struck_off": _("Struck off"),
    "dead": _("Dead"),
    "moved": _("Moved to another league"),
    "left_at": _("Left on"),
}
show_raw(
    _("Referees"),
    {Referee: (_("Referee"), _("Referees"))},
    COLUMNS,
    list_display=["name", "league", "xp", "struck_off", "dead"],
)
