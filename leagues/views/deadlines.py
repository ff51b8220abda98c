"""Remarks on a deadline that is allowed, and is likely to be a slip."""

from datetime import date

from django.contrib import messages
from django.http import HttpRequest
from django.utils.translation import gettext as _

from leagues.models import League
from leagues.utils.dates import date_words


def remark_if_past(request: HttpRequest, league: League, deadline: date) -> None:
    """It is not refused, since a club that moves in mid-season has rounds behind it."""
    if deadline < league.today():
        words = _("%(date)s is in the past, so this round’s matches are overdue. If that is a slip, move its deadline.")
        messages.warning(request, words % {"date": date_words(deadline, "j F Y")})
