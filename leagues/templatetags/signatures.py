"""Who vouches for a report."""

from django import template
from django.utils.translation import gettext as _

from leagues.models import Settlement
from leagues.utils.formatting import list_words

register = template.Library()


@register.filter
def confirmed_by(settlement: Settlement) -> str:
    """One sentence, with everyone in the order that they signed."""
    revision = settlement.revision
    earlier = [approval.user for approval in revision.approvals.all()] if len(revision.score) > 2 else []
    names = {"names": list_words(dict.fromkeys(filter(None, [*earlier, settlement.confirmer])))}
    if settlement.confirmer:
        return _("Confirmed by %(names)s.") % names
    return _("Confirmed by %(names)s, then by silence.") % names if earlier else _("Confirmed by silence.")
