from django.utils.translation import gettext_lazy as _

from duels.models import Fighter
from ledger.admin import show_raw

show_raw(_("Duels"), {Fighter: _("Fighters")})
