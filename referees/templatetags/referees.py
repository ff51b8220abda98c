from fractions import Fraction
from typing import Any

from django import template
from django.template.defaultfilters import floatformat
from django.utils.formats import number_format
from django.utils.translation import gettext as _

from leagues.utils.formatting import chance_words
from referees.models import Referee
from referees.rules.calls import chance_of_sending_off
from referees.rules.duty import LOWER_LINE, UPPER_LINE, Duty, verdict
from referees.terms import PROSPECTS, VERDICTS, duty_words

register = template.Library()


@register.filter
def two_places(figure: float | None) -> str:
    return "" if figure is None else floatformat(figure, 2)


register.filter(duty_words)


@register.filter
def percent(share: Fraction) -> str:
    """Write a share as a percentage, with a decimal only where rounding would put it on one of the two lines."""
    rounded = round(100 * share)
    misleading = rounded in (25, 75) and rounded != 100 * share
    return _("%(share)s%%") % {"share": number_format(round(float(100 * share), 1), 1) if misleading else rounded}


@register.inclusion_tag("referees/risks.html")
def risks(referee: Referee) -> dict[str, str]:
    """Show his exact chances of sending off a fouler."""
    skills = frozenset(referee.skill_keys)
    in_sight, watching = (chance_words(chance_of_sending_off(skills, watching=watches)) for watches in (False, True))
    return {"in_sight": in_sight, "watching": watching}


@register.inclusion_tag("referees/gauge.html")
def gauge(duty: Duty, *, judged: bool = True, final: bool = True) -> dict[str, Any]:
    """Show his share of turns near the ball, against the 25% and 75% lines."""
    judgement = verdict(duty)
    return {
        "duty": duty,
        "lines": (LOWER_LINE, UPPER_LINE),
        "width": round(100 * (duty.share_near or 0)),
        "verdict": judgement if judged else "",
        "label": (VERDICTS if final else PROSPECTS)[judgement] if judged else "",
    }
