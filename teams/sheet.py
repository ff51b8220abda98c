"""Blood Bowl's part of a filed report."""

from dataclasses import dataclass

from django.utils.translation import gettext as _
from pydantic import TypeAdapter

from leagues.drafts import Draft, Sheet
from leagues.models import Competitor, Fixture
from teams.models import Player
from teams.rules.events import Act, By, Happening, Lineup, MatchSheet, Shirt
from teams.wording import ACTS, CULPRITS

PART = "blood-bowl"
_json = TypeAdapter(MatchSheet)


def read(sheet: Sheet) -> MatchSheet:
    return _json.validate_python(sheet.parts[PART])


def write(sheet: Sheet, match_sheet: MatchSheet) -> None:
    sheet.parts[PART] = _json.dump_python(match_sheet, mode="json")


def players_of(fixture: Fixture) -> dict[int, Player]:
    teams = [competitor.pk for competitor in fixture.competitors]
    return {player.pk: player for player in Player.objects.filter(team__in=teams).select_related("team")}


def sitting_out(fixtures: list[Fixture]) -> set[int]:
    """The players whom these fixtures' filed reports list as absent."""
    filed = [read(Sheet.of(other.report.revision)) for other in fixtures if other.report.revision]
    return {shirt.player for sheet in filed for lineup in sheet.lineups for shirt in lineup.absent}


def lineups(draft: Draft, players: dict[int, Player]) -> list[Lineup]:
    """Who can play on the draft's date. Sitting out an earlier match counts even before that match settles."""
    served = sitting_out(draft.unsettled)
    out = [each for each in players.values() if each.is_out(draft.played_at) and (each.dead or each.pk not in served)]
    return [
        Lineup(
            playing=tuple(each.shirt for each in players.values() if each.team_id == team.pk and each not in out),
            absent=tuple(each.shirt for each in out if each.team_id == team.pk and not each.dead),
        )
        for team in draft.fixture.competitors
    ]


@dataclass(frozen=True)
class Told:
    """An event in words."""

    event: Happening
    label: str
    who: str
    team: Competitor
    detail: str


def tell(event: Happening, fixture: Fixture, shirts: dict[int, Shirt]) -> Told:
    def name(player: int | None) -> str:
        return str(shirts[player]) if player else _("Another player")

    detail = ""
    if event.by is By.REPLACEMENT:
        detail = _("By a replacement referee")
    elif event.act is Act.CASUALTY and event.by:
        culprit = name(event.culprit) if event.by is By.BLOCK else str(CULPRITS[event.by])
        detail = _("Culprit: %(name)s") % {"name": culprit}
    return Told(event, str(ACTS[event.act]), name(event.player), fixture.competitors[event.side], detail)
