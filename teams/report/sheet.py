from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import cast

from django.utils.translation import gettext as _
from pydantic import TypeAdapter

from leagues.models import Competitor, Fixture, Stage
from leagues.reports.sheets import Sheet
from teams.models import stand_in_words
from teams.report.treatments import BADGES
from teams.rules.casualties import Harm, in_order
from teams.rules.editions import Edition
from teams.rules.events import REGENERATED, Act, By, Given, Happening, HireRole, Lineup, MatchSheet, Shirt
from teams.rules.medics import asked_for
from teams.rules.mvp import MvpPick
from teams.terms import ACTS, CAUSES, PHASES, harm_words

PART, GATE_PART = "blood-bowl", "gate"


@dataclass(frozen=True)
class Takings:
    """Holds what a coach says of his team's gate: the dice that he rolled, or in some leagues the winnings."""

    dice: Mapping[str, int] = field(default_factory=dict)
    stalled: bool = False
    winnings: int | None = None
    loyalty: Mapping[int, int] = field(default_factory=dict)  # By player.


@dataclass(frozen=True)
class GateSheet:
    sides: tuple[Takings, ...]
    typed_winnings: bool
    losses: bool


_json, _gate_json = TypeAdapter(MatchSheet), TypeAdapter(GateSheet)


def read(sheet: Sheet) -> MatchSheet:
    """Parse the match's part of a sheet. An imported result has no such part."""
    stored = sheet.parts[PART]
    if (known := vars(sheet).get("_read")) is None or known[0] is not stored:  # Every step of a settlement asks.
        known = vars(sheet)["_read"] = stored, _json.validate_python(stored)
    return cast(MatchSheet, known[1])


def lineups_of(sheet: Sheet) -> tuple[Lineup, ...]:
    return () if sheet.imported else read(sheet).lineups


def write(sheet: Sheet, match_sheet: MatchSheet) -> None:
    sheet.parts[PART] = _json.dump_python(match_sheet, mode="json")
    vars(sheet)["_read"] = sheet.parts[PART], match_sheet


def read_gate(sheet: Sheet) -> GateSheet | None:
    """Return None if the match brings neither money nor fans."""
    return _gate_json.validate_python(sheet.parts[GATE_PART]) if GATE_PART in sheet.parts else None


def write_gate(sheet: Sheet, gate: GateSheet) -> None:
    sheet.parts[GATE_PART] = _gate_json.dump_python(gate, mode="json")


def sitting_out(fixtures: list[Fixture]) -> set[int]:
    """Find the players whom these fixtures' filed reports list as absent."""
    filed = [read(Sheet.of(other.report.revision)) for other in fixtures if other.report.revision]
    lineups = (lineup for sheet in filed if sheet.terms.leaves_mark for lineup in sheet.lineups)
    return {shirt.player for lineup in lineups for shirt in lineup.absent}


def promised(fixtures: list[Fixture], team: Competitor) -> int:
    """Add up what these fixtures' filed reports have a team pay for its inducements."""
    filed = ((other, lineups_of(Sheet.of(other.report.revision))) for other in fixtures if other.report.revision)
    sides = (side for other, lineups in filed for side in zip(other.competitors, lineups, strict=False))
    return sum(lineup.paid for competitor, lineup in sides if competitor.pk == team.pk)


def is_friendly(fixture: Fixture) -> bool:
    return fixture.stage == Stage.FRIENDLY


def fielded_ids(sheet: Sheet) -> set[int]:
    """Find who played without parsing the whole sheet, for callers that go through many."""
    return {shirt["player"] for lineup in sheet.parts[PART].get("lineups", ()) for shirt in lineup["playing"]}


def has_hires(sheet: Sheet) -> bool:
    """As `fielded_ids`, without parsing."""
    return any(lineup.get("hires") for lineup in sheet.parts[PART].get("lineups", ()))


def fielded(sheet: MatchSheet) -> dict[int, Shirt]:
    return {shirt.player: shirt for lineup in sheet.lineups for shirt in lineup.playing}


@dataclass(frozen=True)
class EventWords:
    event: Happening
    label: str
    who: str
    team: Competitor
    detail: str


def shirt_words(shirt: Shirt) -> str:
    """Word a line-up's shirt. Of those who are not on the books, only a journeyman has a position on his card."""
    if shirt.card is None or shirt.card.hired:
        return str(shirt)
    return stand_in_words(shirt, HireRole.JOURNEYMAN if shirt.card.position_key else HireRole.MERCENARY)


def tell(event: Happening, fixture: Fixture, shirts: dict[int, Shirt], pick: MvpPick = MvpPick.NAMED) -> EventWords:
    def name(player: int | None) -> str:
        return _("Another player") if player is None else shirt_words(shirts[player])

    detail = ""
    if event.by is By.REPLACEMENT:
        detail = _("By a replacement referee")
    elif event.by is By.BIASED:
        detail = _("By the Biased Referee")
    elif event.act is Act.CASUALTY and event.by:
        opponents = fixture.competitors[1 - event.side]
        if event.by is By.BLOCK or event.culprit:
            said = [_("Culprit: %(name)s") % {"name": f"{name(event.culprit)}, {opponents}"}]
            said += [] if event.by is By.BLOCK else [str(CAUSES[event.by])]
        else:
            said = [_("Cause: %(cause)s") % {"cause": CAUSES[event.by]}]
        detail = " · ".join(said + ([_("During the Prayer")] if event.in_prayer else []))
    detail = " · ".join(filter(None, [detail, str(PHASES.get(event.phase, ""))]))
    return EventWords(event, act_words(event.act, pick), name(event.player), fixture.competitors[event.side], detail)


def act_words(act: Act, pick: MvpPick) -> str:
    return _("MVP nominee") if act is Act.MVP and pick is not MvpPick.NAMED else str(ACTS[act])


def given_words(given: Given, edition: Edition | None = None, *, misses: bool = True) -> str:
    """A player's dice are in the order of his `edition`. A referee's have one order."""
    if given.result == REGENERATED:
        words = _("Regenerated")
    elif given.result:
        words = harm_words(Harm.from_key(given.result), misses=misses)
    elif given.dice:
        values = in_order(given.dice, regeneration_first=bool(edition and edition.medics.regenerates_first))
        words = _("Dice: %(values)s") % {"values": ", ".join(map(str, values))}
    else:
        words = _("To be rolled")
    return " · ".join([words, *(str(BADGES[treatment]) for treatment in asked_for(given))])
