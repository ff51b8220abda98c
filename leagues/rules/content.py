"""Lay a league's own content over a game's packaged tables."""

from collections.abc import Mapping
from typing import Any

Row = Mapping[str, Any]
Tables = Mapping[str, Mapping[str, Row]]  # By table, then by key.
Place = tuple[str, ...]  # A table and a key; for a nested row, its own table and key after those.
Rows = Mapping[Place, Row]

RETIRED = "retired"  # Such a row still resolves, for whatever uses it, and is no longer offered.
NESTED = ("positions", "warriors")  # Fields that are tables themselves.


def laid_over(tables: Tables, overlay: Tables, later: Tables | None = None) -> dict[str, dict[str, Row]]:
    """A row of the overlay adds its key, or replaces the fields that it gives.

    `later` is a newer overlay. What only it has is added as retired, so that a correction can name it.
    What it has deleted is retired too, so that a correction cannot bring into use what is gone today.
    """
    if later is not None:
        kept = by_place(tables).keys() | by_place(later).keys()
        rows = by_place(overlay).items()
        overlay = by_table({place: row if place in kept else {**row, RETIRED: True} for place, row in rows})
    merged = {name: _changed(tables.get(name, {}), overlay.get(name, {})) for name in {**tables, **overlay}}
    for name, newer in (later or {}).items():
        merged[name] = _completed(merged.get(name, {}), newer)
    return merged


def by_place(tables: Tables) -> dict[Place, Row]:
    """List every row, with the nested ones taken out of their parents."""
    rows: dict[Place, Row] = {}
    for table, keyed in tables.items():
        for key, row in keyed.items():
            rows[table, key] = {field: value for field, value in row.items() if field not in NESTED}
            rows |= {(table, key, field, name): inner for field in NESTED for name, inner in row.get(field, {}).items()}
    return rows


def by_table(rows: Rows) -> dict[str, dict[str, Row]]:
    """Undo `by_place`."""
    tables: dict[str, Any] = {}
    for place, row in rows.items():
        holder = tables
        for step in place:
            holder = holder.setdefault(step, {})
        holder.update(row)
    return tables


def _changed(rows: Mapping[str, Row], changes: Mapping[str, Row]) -> dict[str, Row]:
    merged = dict(rows)
    for key, change in changes.items():
        row = rows.get(key, {})
        nested = {field: _changed(row.get(field, {}), change[field]) for field in NESTED if field in change}
        merged[key] = {**row, **change, **nested}
    return merged


def _completed(rows: Mapping[str, Row], later: Mapping[str, Row]) -> dict[str, Row]:
    merged = dict(rows)
    for key, row in later.items():
        if key in rows:
            nested = {field: _completed(rows[key].get(field, {}), row[field]) for field in NESTED if field in row}
            merged[key] = {**rows[key], **nested}
        else:
            merged[key] = {**row, RETIRED: True}
    return merged
