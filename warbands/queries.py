"""Queries that several parts of a campaign share."""

from django.db.models import Q

from ledger.models import Entry, EntryQuerySet
from warbands.entries.kinds import WARBAND, WARRIOR
from warbands.models import Warband


def entries_of(warband: Warband) -> EntryQuerySet:
    """Select the entries about a warband and its warriors."""
    warriors = Q(subject_type=WARRIOR, subject_id__in=warband.warriors.values("pk"))
    return Entry.objects.filter(Q(subject_type=WARBAND, subject_id=warband.pk) | warriors)
