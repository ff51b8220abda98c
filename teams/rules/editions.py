"""The three editions differ only by data, which is in `data/editions.toml`."""

import tomllib
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from enum import StrEnum
from functools import cache
from pathlib import Path
from typing import Any

from pydantic import TypeAdapter

from leagues.rules.names import Name
from ledger.dice import D16, D68, Die

DATA = Path(__file__).parent / "data"
RULINGS = 2  # Raised when a rule is put right in a way that would change a settled match.


class Deed(StrEnum):
    TOUCHDOWN = "touchdown"
    COMPLETION = "completion"
    INTERCEPTION = "interception"
    CASUALTY = "casualty"
    MVP = "mvp"
    DEFLECTION = "deflection"
    THROW = "throw"
    LANDING = "landing"
    CATCH = "catch"


class Stat(StrEnum):
    MA = "MA"
    ST = "ST"
    AG = "AG"
    PA = "PA"
    AV = "AV"


class Patient(StrEnum):
    REGULAR = "regular"
    JOURNEYMAN = "journeyman"
    MERCENARY = "mercenary"
    STAR = "star"


@dataclass(frozen=True)
class Medics:
    """Says whom the team's own apothecary treats, whom a hired one does, and whose Regeneration is rolled again."""

    own: frozenset[Patient]
    hired: frozenset[Patient]
    regeneration: frozenset[Patient]
    regenerates_first: bool = False  # Before the casualty roll.
    hired_stay: bool = True  # They can still be called after the match.


@dataclass(frozen=True)
class Following:
    price: int
    most_at_start: int
    fewest: int
    most: int
    value: int


@dataclass(frozen=True)
class Inducing:
    petty_cash: bool
    top_up: int
    level_teams_spend: bool
    gap_per_prayer: int
    shared_stars: bool
    kick_off_prayers: bool = False


@dataclass(frozen=True)
class Conceding:
    score: str
    winner_mvps: int
    keeps_spp: bool
    names_scorers: bool
    veteran_spp: int | None = None
    veteran_advances: int | None = None


@dataclass(frozen=True)
class Forfeiting:
    score: int
    rewarded: bool


@dataclass(frozen=True)
class Friendly:
    mvp: bool = True
    leaves_mark: bool = True
    raises_funds: bool = True


@dataclass(frozen=True)
class Raising:
    teams: Sequence[str]
    barred: Sequence[str]
    brings: Sequence[str] = ()


@dataclass(frozen=True)
class Plague:
    skill: str
    by: Sequence[str]
    once: bool
    free: bool
    strongest: int | None = None
    spares_big_guys: bool = False
    needs: Sequence[str] = ()
    brings: Sequence[str] = ()


@dataclass(frozen=True)
class Redraft:
    heals_first: bool
    healing_leaves_niggling: bool
    friendly_results: bool


@dataclass(frozen=True)
class Unusable:
    with_skill: Mapping[str, Sequence[str]] = field(default_factory=dict)
    with_no_pa: Sequence[str] = ()
    with_av_up_to: Mapping[str, int] = field(default_factory=dict)


@dataclass(frozen=True)
class Advancing:
    values: Mapping[str, int]
    table: Mapping[str, Sequence[str]]
    levels: Sequence[int] = ()
    costs: Mapping[str, Sequence[int]] = field(default_factory=dict)
    die: int = 0
    random_rolls: int = 0
    declined_for: Sequence[str] = ()
    gains_missing_pa: bool = False
    unusable: Unusable = field(default_factory=Unusable)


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
    most: Mapping[str, int]
    values_absent: bool
    gate: str
    stalling_bonus: int
    losses: str
    rounds_loss_down: bool
    fires_down_to: int
    mvp_must_live: bool
    retirement: bool
    journeyman_at_base_price: bool
    hatred: bool
    spp_by_skill: bool
    low_cost_journeymen: bool
    hires_are_typed: bool
    medics: Medics
    following: Following
    inducing: Inducing
    conceding: Conceding
    forfeiting: Forfeiting
    friendly: Friendly
    prizes: Sequence[int]
    raising: Raising
    plague: Plague
    redraft: Redraft | None
    advancing: Advancing

    @property
    def stats(self) -> list[Stat]:
        return [stat for stat in Stat if stat in self.worst]

    def spp_for(self, deed: Deed, special_rules: frozenset[str], house: Mapping[str, int] | None = None) -> int:
        """A special rule moves a league's own value by as much as it moves the edition's."""
        usual = self.spp.get(deed, 0)
        special = (table for rule, table in self.spp_by_special_rule.items() if rule in special_rules)
        shift = next((table[deed] - usual for table in special if deed in table), 0)
        return max((house or {}).get(deed, usual) + shift, 0)


_EDITION = TypeAdapter(Edition)


def _edition(key: str, row: dict[str, Any]) -> Edition:
    """Build an edition from its table, whose keys are the names of its fields except for those set here."""
    defaults: dict[str, Any] = {"spp_by_special_rule": {}, "lasting": (), "most_lost": None, "redraft": None}
    decay = {"decay_bonus": row["decay"]["bonus"], "decay_rolls": row["decay"]["rolls"]}
    named = {"key": key, "name": Name.read(row), "casualty_die": {"D16": D16, "D68": D68}[row["casualty_die"]]}
    return _EDITION.validate_python(defaults | row | decay | named)


def _amended(row: dict[str, Any], changes: dict[str, Any]) -> dict[str, Any]:
    nested = {name: _amended(row[name], value) for name, value in changes.items() if isinstance(value, dict)}
    return row | changes | nested


_ROWS = tomllib.loads((DATA / "editions.toml").read_text("utf-8"))
EDITIONS = {key: _edition(key, row) for key, row in _ROWS.items()}


@cache
def edition_under(key: str, rulings: int = RULINGS) -> Edition:
    """Give an edition as the site applied it to the reports that name these rulings."""
    row = _ROWS[key]
    for earlier in range(RULINGS - 1, rulings - 1, -1):
        row = _amended(row, row["rulings"].get(str(earlier), {}))
    return EDITIONS[key] if rulings == RULINGS else _edition(key, row)
