"""Say why a team's values differ."""

from django.utils.translation import gettext, ngettext

from leagues.utils.formatting import gold, list_words
from teams.rules.values import Valuation


def valuation_words(valuation: Valuation) -> str:
    """It is empty when every player counts in full, and no journeyman is needed."""
    omitted = []
    if valuation.waived:
        omitted.append(gettext("%(gold)s for Low Cost Linemen") % {"gold": gold(valuation.waived)})
    if out := valuation.out:
        words = ngettext("%(gold)s for %(count)s player who is out", "%(gold)s for %(count)s players who are out", out)
        omitted.append(words % {"gold": gold(valuation.out_value), "count": out})
    sentences = []
    if omitted:
        words = (
            gettext("The current value leaves out %(what)s.")
            if valuation.has_current
            else gettext("The team value leaves out %(what)s.")
        )
        sentences.append(words % {"what": list_words(omitted)})
    if count := valuation.journeymen:
        added = valuation.fielded - valuation.current
        words = ngettext("%(count)s journeyman adds %(gold)s.", "%(count)s journeymen add %(gold)s.", count)
        if valuation.journeymen_waived and not added:
            words = ngettext(
                "%(count)s journeyman adds nothing, because of Low Cost Linemen.",
                "%(count)s journeymen add nothing, because of Low Cost Linemen.",
                count,
            )
        sentences.append(words % {"gold": gold(added), "count": count})
    return " ".join(sentences)
