"""The packaged `data/`, as the tables of plain rows that a league's changes are laid over."""

import tomllib
from collections.abc import Mapping
from functools import cache
from pathlib import Path
from typing import Any

from leagues.rules.content import Row, Tables

Table = Mapping[str, Row]


def _read(name: str) -> dict[str, Any]:
    return tomllib.loads((Path(__file__).parent / "data" / f"{name}.toml").read_text("utf-8"))


def _flattened(groups: Tables, field: str) -> Table:
    """Put the rows of several groups in one table, each with its group's key in `field`."""
    return {key: {**row, field: group} for group, rows in groups.items() for key, row in rows.items()}


def _without(table: Table, field: str) -> Table:
    return {key: {name: value for name, value in row.items() if name != field} for key, row in table.items()}


@cache
def packaged_tables() -> Tables:
    """A league's changes name these tables and keys. Types of warrior are in their warband's row."""
    equipment, skills, warbands = _read("equipment"), _read("skills"), _read("warbands")
    return {
        "warbands": warbands["warbands"],
        "hired_swords": warbands["hired"],
        "races": {race: {"maxima": stats} for race, stats in warbands["maxima"].items()},
        "items": _flattened(equipment["items"], "kind"),
        "materials": equipment["materials"],
        "found": equipment["found"],
        "equipment_lists": equipment["lists"],
        "mutations": _flattened(equipment["mutations"], "family"),
        "skill_lists": _without(skills["skills"], "skills"),
        "skills": _flattened({key: row["skills"] for key, row in skills["skills"].items()}, "family"),
        "spell_lists": _without(skills["spells"], "spells"),
        "spells": _flattened({key: row["spells"] for key, row in skills["spells"].items()}, "family"),
        "locations": _read("locations"),
    }
