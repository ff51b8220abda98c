from django.utils.translation import gettext_lazy as _

from duels.models import Fighter
from leagues.admin import COMPETITOR_COLUMNS
from ledger.admin import show_raw

COLUMNS = COMPETITOR_COLUMNS | {"record": _("Figures")}
show_raw(_("Duels"), {Fighter: (_("Fighter"), _("Fighters"))}, COLUMNS)
