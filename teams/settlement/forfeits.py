"""Score a forfeit, and reward the team that came."""

from collections.abc import Iterator

from django.utils.translation import gettext as _

from leagues.models import Fixture, League
from leagues.reports.match import Match
from leagues.reports.sheets import Sheet
from ledger.dice import D6
from ledger.models import Entry
from ledger.posting import effect
from teams.entries import kinds
from teams.models import Team
from teams.queries import players_of, teams_in
from teams.report import sheet as part
from teams.rules import mvp
from teams.rules.editions import RULINGS, Deed
from teams.rules.events import MatchSheet
from teams.rules.gate import PRIZE
from teams.settlement.players import earn

PART = "walkover"
MVPS = 2


def reward(league: League) -> str:
    rules = league.house_rules
    if rules.tracks_players and rules.edition.forfeiting.rewarded and league.server_dice:
        return _("The team that came gets two MVPs and D6 × 10k, drawn by the server")
    return ""


def write(fixture: Fixture, sheet: Sheet) -> None:
    rules = fixture.league.house_rules
    forfeit = sheet.forfeit
    came = [side for side in (0, 1) if forfeit and side not in forfeit.absent]
    sheet.score = [rules.edition.forfeiting.score * (side in came) for side in (0, 1)]
    content = fixture.league.content_version
    part.write(sheet, MatchSheet(rules.edition_key, rules.ban_after, spp=rules.spp, content=content, rulings=RULINGS))
    if came and forfeit and forfeit.rewarded and not part.is_friendly(fixture):
        team = Team.objects.get(pk=fixture.competitors[came[0]].pk)
        fit = [player.pk for player in team.players.on_books() if player.is_available]
        sheet.parts[PART] = {"team": team.pk, "players": fit}


def draw_mvps(match: Match) -> Iterator[Entry]:
    if filed := match.sheet.parts.get(PART):
        team = teams_in(match)[filed["team"]]
        players = match.named(players_of, lambda: players_of(match.fixture, teams_in(match)))
        for nth in range(1, MVPS + 1):
            dice = match.dice(team, "walkover-mvp", nth, {})
            if drawn := mvp.draw(filed["players"], filed["players"], dice):
                yield earn(part.read(match.sheet), players[drawn], kinds.DEEDS[Deed.MVP], Deed.MVP, dice.throws)


def collect_winnings(match: Match) -> Iterator[Entry]:
    if filed := match.sheet.parts.get(PART):
        team = teams_in(match)[filed["team"]]
        dice = match.dice(team, "walkover-winnings", 1, {})
        gold = dice.roll(D6, "winnings") * PRIZE
        walkover = kinds.Winnings(fixture=match.fixture.pk, how="walkover")
        yield effect(team, kinds.WINNINGS, gold, walkover, throws=dice.throws)
