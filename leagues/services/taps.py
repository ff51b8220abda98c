"""The logs of the screens used during play. Callers are inside `drafting`."""

import hashlib
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from datetime import timedelta
from typing import Any

from django.utils.translation import gettext as _

from leagues import limits
from leagues.access import Actor
from leagues.loading import taps_of, taps_on
from leagues.models import Report, Tap
from leagues.services.writing import Refused, within_limit
from ledger import clock
from ledger.rows import unsaved

ECHO = timedelta(seconds=5)


@dataclass(frozen=True)
class Seen:
    """What a page showed: the latest tap that it knew of, and the one that its form is about. None: unsaid."""

    last: int | None = None
    about: int | None = None


UNSAID = Seen()


def key_of(token: str, said: object) -> str:
    """The same form, saying the same thing, is the same tap sent again."""
    return hashlib.sha256(f"{token}/{said!r}".encode()).hexdigest()


def was_sent(report: Report, screen: str, key: str) -> bool:
    return any(each.key == key for each in taps_on(report, screen))


def append(actor: Actor, report: Report, screen: str, key: str, data: Mapping[str, Any]) -> Tap:
    within_limit(len(taps_on(report, screen)), limits.TAPS, _("taps on one screen"))
    tap = unsaved(Tap, report_id=report.pk, screen=screen, key=key, data=data)
    tap.author = actor.account
    return taps_of.add(tap, report.pk)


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


def require_first(actor: Actor, seen: Seen, standing: Sequence[Tap], twins: Iterable[tuple[Tap, object]]) -> None:
    """Both coaches reach for their phones at once. `twins` are the taps that this one may repeat, with their words.

    One that the other coach made a moment ago counts as unseen: it reached the screen, but hardly the eye.
    """
    for tap, words in twins if seen.last is not None else ():
        is_echo = tap == standing[-1] and tap.author_id != actor.account.pk and clock.now() - tap.made_at < ECHO
        if is_echo or tap.pk > (seen.last or 0):
            message = _("The other phone has just recorded “%(what)s”, so your tap was not counted.")
            raise Refused(message % {"what": words})


def _moved_on() -> Refused:
    return Refused(_("The other phone has moved on, so your tap was not counted. Here is how things stand."))


def require_current(seen: Seen, current: int) -> None:
    if seen.about not in (None, current):
        raise _moved_on()


def require_unmoved(actor: Actor, seen: Seen, moves: Iterable[Tap]) -> None:
    """Nobody else has made one of these taps since the page was drawn."""
    if seen.last is not None and any(each.pk > seen.last and each.author_id != actor.account.pk for each in moves):
        raise _moved_on()
