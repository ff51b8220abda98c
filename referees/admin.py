from django.utils.translation import gettext_lazy as _

from ledger.admin import show_raw
from referees.models import Referee

show_raw(_("Referees"), {Referee: _("Referees")}, list_display=["name", "league", "xp", "struck_off", "dead"])
