"""Blood Bowl's parts of a filed report."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import cast

from django.db.models import QuerySet
from django.utils.translation import gettext as _
from pydantic import TypeAdapter

from leagues.drafts import Sheet
from leagues.models import Competitor, Fixture, Stage
from ledger.memory import lasting, recall, remembered
from ledger.prepared import prepared
from teams.models import Event, Player, Team, shirt_words
from teams.rules.casualties import Harm, in_order
from teams.rules.events import REGENERATED, Act, By, Given, Happening, Lineup, MatchSheet, Shirt
from teams.rules.mvp import Pick
from teams.wording import ACTS, CULPRITS, PHASES, harm_words

PART, GATE_PART = "blood-bowl", "gate"


@dataclass(frozen=True)
class Takings:
    """What a coach says of his team's gate: the dice that he rolled himself, or in some leagues the winnings."""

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
    """Not of an imported result, which has none."""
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
    """None: the match brings neither money nor fans."""
    return _gate_json.validate_python(sheet.parts[GATE_PART]) if GATE_PART in sheet.parts else None


def write_gate(sheet: Sheet, gate: GateSheet) -> None:
    sheet.parts[GATE_PART] = _gate_json.dump_python(gate, mode="json")


@lasting
def _teams(ids: list[int]) -> QuerySet[Team]:
    return Team.objects.filter(pk__in=ids)


@lasting
def _players(teams: list[int]) -> QuerySet[Player]:
    return Player.objects.filter(team__in=teams)


@remembered
def _some_players(ids: list[int]) -> QuerySet[Player]:
    return Player.objects.filter(pk__in=ids)


def _linked(players: list[Player], teams: Iterable[Team]) -> list[Player]:
    by_id = {team.pk: team for team in teams}
    for player in players:
        player._state.fields_cache["team"] = by_id[player.team_id]
    return players


def with_players(teams: Sequence[Team]) -> list[Player]:
    """All who have ever played for these teams, each linked to his."""
    return _linked(_players(sorted(team.pk for team in teams)), teams)


@prepared
def _on_books(teams: list[int]) -> QuerySet[Player]:
    return Player.objects.on_books().filter(team__in=teams)


def on_books_of(teams: Sequence[Team]) -> list[Player]:
    return _linked(_on_books([team.pk for team in teams]), teams)


def teams_of(fixture: Fixture) -> dict[int, Team]:
    """The home team first."""
    teams = {team.pk: team for team in _teams([competitor.pk for competitor in fixture.competitors])}
    return {competitor.pk: teams[competitor.pk] for competitor in fixture.competitors}


def players_of(fixture: Fixture) -> dict[int, Player]:
    return {player.pk: player for player in with_players(list(teams_of(fixture).values()))}


def players_among(fixture: Fixture, named: Iterable[int | None]) -> dict[int, Player]:
    """Those who have a row. An old team has had several times as many players as a match names."""
    known = recall(Player, ids := {pk for pk in named if pk and pk > 0})
    players = list(known.values()) if len(known) == len(ids) else _some_players(sorted(ids))
    return {player.pk: player for player in _linked(players, teams_of(fixture).values())}


def players_in(fixture: Fixture, sheet: Sheet) -> dict[int, Player]:
    """Those of its line-ups and events."""
    facts = read(sheet)
    listed = (shirt.player for lineup in facts.lineups for shirt in lineup.books)
    return players_among(fixture, [*listed, *(pk for event in facts.events for pk in (event.player, event.culprit))])


@remembered
def events_of(report: int) -> QuerySet[Event]:
    """The removed ones too."""
    return Event.objects.filter(report=report)


def sitting_out(fixtures: list[Fixture]) -> set[int]:
    """The players whom these fixtures' filed reports list as absent."""
    filed = [read(Sheet.of(other.report.revision)) for other in fixtures if other.report.revision]
    lineups = (lineup for sheet in filed if sheet.terms.leaves_mark for lineup in sheet.lineups)
    return {shirt.player for lineup in lineups for shirt in lineup.absent}


def is_friendly(fixture: Fixture) -> bool:
    return fixture.stage == Stage.FRIENDLY


def fielded_ids(sheet: Sheet) -> set[int]:
    """Without reading the whole sheet, for whoever goes through many."""
    return {shirt["player"] for lineup in sheet.parts[PART].get("lineups", ()) for shirt in lineup["playing"]}


def fielded(sheet: MatchSheet) -> dict[int, Shirt]:
    return {shirt.player: shirt for lineup in sheet.lineups for shirt in lineup.playing}


@dataclass(frozen=True)
class Told:
    """An event in words."""

    event: Happening
    label: str
    who: str
    team: Competitor
    detail: str


def tell(event: Happening, fixture: Fixture, shirts: dict[int, Shirt], pick: Pick = Pick.NAMED) -> Told:
    def name(player: int | None) -> str:
        if player is None:
            return _("Another player")
        card = shirts[player].card
        return shirt_words(shirts[player], is_journeyman=card is not None and not card.hired)

    detail = ""
    if event.by is By.REPLACEMENT:
        detail = _("By a replacement referee")
    elif event.act is Act.CASUALTY and event.by:
        opponents = fixture.competitors[1 - event.side]
        culprit = f"{name(event.culprit)}, {opponents}" if event.by is By.BLOCK else str(CULPRITS[event.by])
        detail = _("Culprit: %(name)s") % {"name": culprit}
    detail = " · ".join(filter(None, [detail, str(PHASES.get(event.phase, ""))]))
    return Told(event, act_words(event.act, pick), name(event.player), fixture.competitors[event.side], detail)


def act_words(act: Act, pick: Pick) -> str:
    return _("MVP nominee") if act is Act.MVP and pick is not Pick.NAMED else str(ACTS[act])


def given_words(given: Given, *, misses: bool = True) -> str:
    if given.result == REGENERATED:
        return _("Regenerated")
    if given.result:
        words = harm_words(Harm.from_key(given.result), misses=misses)
    elif given.dice:
        words = _("Dice: %(values)s") % {"values": ", ".join(map(str, in_order(given.dice)))}
    else:
        words = _("To be rolled")
    return f"{words} · {_('Apothecary')}" if given.apothecary else words
