from django.utils.translation import gettext_lazy as _

from ledger.admin import show_raw
from warbands.models import Warband, Warrior

show_raw("Mordheim", {Warband: _("Warbands"), Warrior: _("Warriors")})
