"""The three editions. They differ by data, in `data/editions.toml`."""

import tomllib
from collections.abc import Mapping
from dataclasses import dataclass
from enum import StrEnum
from pathlib import Path
from typing import Any

from leagues.rules.names import Name
from ledger.dice import D16, D68, Die

DATA = Path(__file__).parent / "data"


class Deed(StrEnum):
    """What earns Star Player Points."""

    TOUCHDOWN = "touchdown"
    COMPLETION = "completion"
    INTERCEPTION = "interception"
    CASUALTY = "casualty"
    MVP = "mvp"


class Stat(StrEnum):
    MA = "MA"
    ST = "ST"
    AG = "AG"
    PA = "PA"
    AV = "AV"


@dataclass(frozen=True)
class Edition:
    key: str
    name: Name
    budget: int
    fans: int
    spp: Mapping[str, int]
    spp_by_special_rule: Mapping[str, Mapping[str, int]]
    tie_breaks: tuple[str, ...]
    casualty_die: Die
    casualty: Mapping[str, int]
    lasting: tuple[Stat, ...]
    per_niggling: int
    decay_bonus: int
    decay_rolls: int
    targets: frozenset[str]
    worst: Mapping[str, int]
    best: Mapping[str, int]
    most_lost: int | None

    @property
    def stats(self) -> list[Stat]:
        return [stat for stat in Stat if stat in self.worst]

    def spp_for(self, deed: Deed, special_rules: frozenset[str]) -> int:
        special = (table for rule, table in self.spp_by_special_rule.items() if rule in special_rules)
        return next((table[deed] for table in special if deed in table), self.spp[deed])


def _edition(key: str, row: dict[str, Any]) -> Edition:
    return Edition(
        key=key,
        name=Name.read(row),
        budget=row["budget"],
        fans=row["fans"],
        spp=row["spp"],
        spp_by_special_rule=row.get("spp_by_special_rule", {}),
        tie_breaks=tuple(row["tie_breaks"]),
        casualty_die={"D16": D16, "D68": D68}[row["casualty_die"]],
        casualty=row["casualty"],
        lasting=tuple(map(Stat, row.get("lasting", ()))),
        per_niggling=row["per_niggling"],
        decay_bonus=row["decay"]["bonus"],
        decay_rolls=row["decay"]["rolls"],
        targets=frozenset(row["targets"]),
        worst=row["worst"],
        best=row["best"],
        most_lost=row.get("most_lost"),
    )


EDITIONS = {key: _edition(key, row) for key, row in tomllib.loads((DATA / "editions.toml").read_text("utf-8")).items()}
