from django.utils.translation import gettext_lazy as _

from ledger.admin import show_raw
from teams.models import Player, Team

show_raw("Blood Bowl", {Team: _("Teams"), Player: _("Players")})
