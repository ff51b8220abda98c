"""A season's conflicts in words, each with the service that reverses it."""

from collections.abc import Mapping
from typing import Any

from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from leagues.conflicts import seasons
from leagues.conflicts.kinds import ConflictKind, register_conflicts
from leagues.models import Conflict, Round
from leagues.seasons.terms import honour_words
from leagues.services.closing import award_again
from leagues.services.playoffs import take_down, unseat


def _through_words(found: Conflict) -> str:
    data = found.data
    where = gettext("For third place") if data["for_third"] else Round(to_final=data["to_final"])
    return f"{where} · {_claim(data)}"


def _claim(data: Mapping[str, Any]) -> str:
    if not data["seated"] and not data["due"]:
        return gettext("Nobody went through from its tie, which no longer has a result.")
    if not data["seated"]:
        return gettext("It has earned a place in the next round, which was left empty.")
    if data["due"]:
        return gettext("It holds a place in the bracket that now belongs to %(team)s.") % {"team": data["due"]}
    return gettext("It holds a place in the bracket, and the match that gave it no longer does.")


def _unqualified_words(found: Conflict) -> str:
    said = [gettext("It is in the play-offs, but its place in the table is now %(place)s.")]
    if "cut" in found.data:  # Earlier releases did not store it.
        said.append(gettext("The last place to qualify is %(cut)s."))
    return " ".join(words % found.data for words in said)


def _honours_words(found: Conflict) -> str:
    def listed(key: str) -> str:
        return ", ".join(f"{honour_words(*honour)} ({team})" for team, *honour in found.data[key]) or "–"

    words = gettext("The season’s honours no longer follow from its results. Unearned: %(lost)s. Due: %(due)s.")
    return words % {"lost": listed("lost"), "due": listed("due")}


_THROUGH = ConflictKind(
    seasons.THROUGH,
    _through_words,
    _("The bracket stays as it is."),
    undo=unseat,
    mending=_(
        "The place goes to whoever has earned it, with a new fixture. "
        "First reopen the season if it is closed, and void any later match of that line."
    ),
)


_UNQUALIFIED = ConflictKind(
    seasons.UNQUALIFIED,
    _unqualified_words,
    _("The play-offs stay as they are."),
    undo=take_down,
    mending=_(
        "The play-offs are taken down, for you to draw them again. "
        "First reopen the season if it is closed, and void any of their matches."
    ),
)


_HONOURS = ConflictKind(
    seasons.HONOURS,
    _honours_words,
    _("The honours stay as they were given."),
    undo=award_again,
    mending=_("The honours, and any prizes, go to those who have now earned them."),
)


def register() -> None:
    register_conflicts(_THROUGH, _UNQUALIFIED, _HONOURS)
