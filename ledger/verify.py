"""Checks that what the pages show is what the ledger says."""

from collections.abc import Iterator

from django.utils.translation import gettext as _

from ledger import seal
from ledger.dice import Source
from ledger.models import Entry, Roll
from ledger.posting import stale_rows
from ledger.progress import counted
from ledger.registry import subject_types


def seal_differences() -> list[str]:
    return [_("The trigger %(name)s is missing.") % {"name": name} for name in seal.missing()]


def ledger_differences(league_id: int) -> list[str]:
    return [*_caches(league_id), *_orphans(league_id), *_dice(league_id)]


def _caches(league_id: int) -> Iterator[str]:
    for subject_type in subject_types.values():
        for row, figures in stale_rows(subject_type, league_id):
            for column, value in figures.items():
                yield _("%(subject)s: %(column)s is %(stored)s, but the ledger gives %(right)s.") % {
                    "subject": row,
                    "column": column,
                    "stored": getattr(row, column),
                    "right": value,
                }


def _orphans(league_id: int) -> Iterator[str]:
    for subject_type in subject_types.values():
        entries = Entry.objects.filter(league_id=league_id, subject_type=subject_type.key)
        for pk in entries.exclude(subject_id__in=subject_type.rows(league_id).values("pk")).values_list(
            "pk", flat=True
        ):
            yield _("Entry %(number)s is about someone who is not in the league.") % {"number": pk}


def _dice(league_id: int) -> Iterator[str]:
    rolls = {roll.pk: (roll.die, roll.value) for roll in Roll.objects.filter(league_id=league_id)}
    entries = Entry.objects.filter(league_id=league_id).only("dice")
    for entry in counted(entries.iterator(), entries.count(), _("Checking the dice")):
        rolled = [throw for throw in entry.throws if throw.source is Source.SERVER]
        if any(rolls.get(throw.roll or 0) != (throw.die, throw.value) for throw in rolled):
            yield _("Entry %(number)s shows dice that the server did not roll.") % {"number": entry.pk}
