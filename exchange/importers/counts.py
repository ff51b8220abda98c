from collections import Counter
from enum import Enum, auto

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from leagues.utils.formatting import list_words


class Counted(Enum):
    TEAM = auto()
    ROSTER = auto()  # Players or figures, for a team that the league had.
    REFEREE = auto()
    RESULT = auto()
    FIXTURE = auto()


def _words(counted: Counted, count: int) -> str:
    words = {
        Counted.TEAM: ngettext("%(count)s team", "%(count)s teams", count),
        Counted.ROSTER: ngettext("the details of %(count)s team", "the details of %(count)s teams", count),
        Counted.REFEREE: ngettext("%(count)s referee", "%(count)s referees", count),
        Counted.RESULT: ngettext("%(count)s result", "%(count)s results", count),
        Counted.FIXTURE: ngettext("%(count)s fixture to play", "%(count)s fixtures to play", count),
    }
    return words[counted] % {"count": count}


def _listed(counts: Counter[Counted]) -> dict[str, str]:
    return {"things": list_words(_words(kind, counts[kind]) for kind in Counted if counts[kind])}


def counts_words(new: Counter[Counted], known: Counter[Counted]) -> str:
    told = [_("New: %(things)s.") % _listed(new) if new.total() else _("Nothing is new.")]
    if known.total():
        told.append(_("Already here: %(things)s.") % _listed(known))
    return " ".join(told)
