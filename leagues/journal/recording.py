"""The one way to write in the journal. The caller holds the league's lock."""

from collections.abc import Mapping
from typing import Any

from django.db import connection
from django.db.models import Model

from leagues.access import Actor
from leagues.journal.values import as_json, mention
from leagues.models import Entrant, Fixture, JournalRow, League, Round, Season

Values = Mapping[str, Any]


def the_site(league: League) -> Actor:
    """The author of what nobody asked for, such as a confirmation by silence."""
    return Actor(league, None, None)


def journal_row(
    actor: Actor,
    kind: str,
    subject: Model,
    *,
    old: Values | None = None,
    new: Values | None = None,
    reason: str = "",
    fixture: Fixture | None = None,
    season: Season | None = None,
) -> JournalRow:
    """Make a row that is not stored yet, for `bulk_create`. Its match and season follow from its subject."""
    league, about = actor.league, mention(actor.league, subject)
    fixture = subject if isinstance(subject, Fixture) else fixture
    if isinstance(subject, Season):
        season = subject
    elif isinstance(subject, Round | Entrant):
        season = subject.season
    elif fixture:
        season = fixture.round.season
    return JournalRow(
        league=league,
        kind=kind,
        author=actor.user,
        subject_type=about["type"],
        subject_id=about["id"],
        subject=about,
        old=as_json(league, old or {}),
        new=as_json(league, new or {}),
        reason=reason,
        season_id=season.pk if season else None,
        season_name=season.name if season else "",
        fixture_id=fixture.pk if fixture else None,
        match=as_json(league, fixture),
    )


def record(actor: Actor, kind: str, subject: Model, **details: Any) -> JournalRow:
    """Store a row, in the transaction that does what it tells. `details` are those of `journal_row`."""
    if not connection.in_atomic_block:
        raise RuntimeError("The journal is written inside a league's write transaction.")
    row = journal_row(actor, kind, subject, **details)
    row.save()
    return row


def record_change(actor: Actor, kind: str, subject: Model, old: Values, new: Values, **details: Any) -> bool:
    """Record the values that differ. Returns whether any does, since otherwise there is no row."""
    before, after = as_json(actor.league, old), as_json(actor.league, new)
    if changed := [name for name in after if before.get(name) != after[name]]:
        old, new = ({name: values.get(name) for name in changed} for values in (before, after))
        record(actor, kind, subject, old=old, new=new, **details)
    return bool(changed)
