"""The logs of the screens used during play. Callers are inside `drafting`."""

import hashlib
from collections.abc import Mapping, Sequence
from typing import Any

from django.utils.translation import gettext as _

from leagues import limits
from leagues.access import Actor
from leagues.models import Report, Tap
from leagues.services.writing import Refused, within_limit


def key_of(token: str, said: object) -> str:
    """The same form, saying the same thing, is the same tap sent again."""
    return hashlib.sha256(f"{token}/{said!r}".encode()).hexdigest()


def append(actor: Actor, report: Report, screen: str, key: str, data: Mapping[str, Any]) -> Tap:
    within_limit(report.taps.filter(screen=screen).count(), limits.TAPS, _("taps on one screen"))
    return report.taps.create(screen=screen, key=key, data=data, author=actor.account)


def undo(taps: Sequence[Tap], pk: int, undoable: Sequence[int]) -> bool:
    """Returns whether there was anything left to undo."""
    tap = next((each for each in taps if each.pk == pk and not each.undone), None)
    if tap is None:
        return False
    if pk not in undoable:
        raise Refused(_("Something else has been recorded since, so nothing was undone."))
    tap.undone = True
    tap.save(update_fields=["undone"])
    return True


def fill_in(report: Report, values: Mapping[str, str | None]) -> None:
    """Set the report's fields, as if from another page. None gives one its default back."""
    for name, text in values.items():
        if text is None:
            report.values.pop(name, None)
            report.writers.pop(name, None)
        else:
            report.values[name], report.writers[name] = text, ""


def require_first(twins: Sequence[Tap], last_seen: int | None) -> None:
    """Both coaches reach for their phones at the same moment. `twins` are the taps that say what this one does."""
    if last_seen is not None and any(each.pk > last_seen for each in twins):
        raise Refused(_("The other phone has just recorded this, so it was not counted twice."))
