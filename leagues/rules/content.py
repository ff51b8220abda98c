"""Lay a league's own content over a game's packaged tables."""

from collections.abc import Mapping
from typing import Any

Row = Mapping[str, Any]
Tables = Mapping[str, Mapping[str, Row]]  # By table, then by key.

RETIRED = "retired"  # Such a row still resolves, for whatever uses it, and is no longer offered.
NESTED = ("positions", "warriors")  # Fields that are tables themselves.


def laid_over(tables: Tables, overlay: Tables, later: Tables | None = None) -> dict[str, dict[str, Row]]:
    """A row of the overlay adds its key, or replaces the fields that it gives.

    `later` is a newer overlay. What only it has is added as retired, so that a correction can name it.
    """
    merged = {name: _changed(tables.get(name, {}), overlay.get(name, {})) for name in {**tables, **overlay}}
    for name, rows in (later or {}).items():
        merged[name] = _completed(merged.get(name, {}), rows)
    return merged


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
