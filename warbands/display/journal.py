"""The words for a campaign's journal rows."""

from django.utils.translation import gettext_lazy as _

from leagues.display.journal import Field, register_journal
from warbands.journal import TERMS_DECLINED, TERMS_OFFERED


def register() -> None:
    register_journal(
        {TERMS_OFFERED: _("Terms offered for a captive"), TERMS_DECLINED: _("Terms for a captive dropped")},
        ransom=Field(_("Ransom (gc)")),
        in_exchange=Field(_("In exchange for")),
    )
