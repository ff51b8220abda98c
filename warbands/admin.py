from django.utils.translation import gettext_lazy as _

from leagues.admin import COMPETITOR_COLUMNS
from ledger.admin import show_raw
from warbands.models import Warband, Warrior

COLUMNS = COMPETITOR_COLUMNS | {
    "faction_key": _("Faction"),
    "record": _("Figures"),
    "warband": _("Warband"),
    "profile_key": _("Type"),
    "number": _("Number"),
    "held_by": _("Captor"),
}
show_raw("Mordheim", {Warband: (_("Warband"), _("Warbands")), Warrior: (_("Warrior"), _("Warriors"))}, COLUMNS)
