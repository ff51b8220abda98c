from dataclasses import dataclass, field

from pydantic import TypeAdapter

from duels.rules.bout import Setup
from duels.rules.outcome import BoutOutcome
from duels.rules.script import BoutStep
from leagues.reports.sheets import Sheet

PART = "bout"


@dataclass(frozen=True)
class FiledBout:
    """Settlement reads the outcome alone, so a later change to the rules cannot alter it."""

    setup: Setup
    outcome: BoutOutcome
    taps: tuple[tuple[BoutStep, ...], ...] = ()  # None of a bout on paper.
    undone: tuple[tuple[BoutStep, ...], ...] = ()  # Moves taken back once the server had rolled for them.
    recovery: list[dict[str, int]] = field(default_factory=lambda: [{}, {}])  # Each side's typed dice, by question.
    paper_reason: str = ""  # A commissioner's, for a bout on paper that a coach could not have filed.

    @property
    def steps(self) -> list[BoutStep]:
        return [step for tap in self.taps for step in tap]


_json = TypeAdapter(FiledBout)


def read_bout(sheet: Sheet) -> FiledBout:
    """Read the bout from a filed report. A forfeit or an imported result has none."""
    return _json.validate_python(sheet.parts[PART])


def write_bout(sheet: Sheet, filed: FiledBout) -> None:
    sheet.parts[PART] = _json.dump_python(filed, mode="json")
