"""Work out who takes the field in a draft: the roster on the day of the match, its journeymen, and its hires."""

from collections.abc import Collection
from functools import cache, partial

from django.db.models import Min

from leagues.models import Fixture, Settlement
from leagues.reports.order_of_play import NEVER, unsettled_before
from leagues.reports.state import Draft
from ledger.history import rewind, rewind_to
from ledger.models import Entry
from teams.models import HouseRules, Player, Team, TeamSheet
from teams.report import sheet as part
from teams.report.squads import HIRES, PRAYERS, Squad, as_fielded, facing, free_number, stand_in_id
from teams.rules.events import HireRole
from teams.rules.shop import contested


def drafted_squads(
    draft: Draft, teams: list[Team], players: dict[int, Player], rules: HouseRules, tapped: Collection[int | None]
) -> list[Squad]:
    """The rows of `players` are taken back, in memory, to the day of the match."""
    today = {player.pk for player in players.values() if player.on_books}
    treasuries = [team.treasury for team in teams]
    sheets = {sheet.side: sheet for sheet in draft.report.team_sheets.all()}
    books, out = _as_settled(draft, teams, players) if draft.corrects else _on_the_day(draft, teams, players)
    hired = [HIRES.validate_python(sheets[side].hires) if side in sheets else () for side in (0, 1)]
    unsettled = cache(lambda: [] if draft.corrects else unsettled_before(draft.fixture, NEVER))
    squads = []
    here = draft.fixture.pk
    listed = today | books
    concerned = [player for pk, player in players.items() if pk in listed or player.fixture_id == here]
    for side, team in enumerate(teams):
        sheet = sheets.get(side) or TeamSheet()
        own = [player for player in concerned if player.team_id == team.pk]
        guest_here = [player for player in own if player.fixture_id == here]
        spare = [player for player in own if player.pk in today and player.pk not in books and player not in guest_here]
        for player in spare:
            player.hired = True
        regulars = [
            player for player in own if player.pk in books or (player.pk in sheet.brought_in and player in spare)
        ]
        retired = [] if draft.corrects else [player for player in regulars if player.retired]
        regulars = [player for player in regulars if player not in retired]
        away = {*out, *sheet.left_out}
        absent = [player for player in regulars if player.pk in away]
        playing = [player for player in regulars if player.pk not in away]
        hires = hired[side]
        lost = contested(team.catalogue, hires, hired[1 - side])
        guests = [players[hire.player] for hire in hires if hire.player and hire.key not in lost]
        squad = Squad(side, team, playing, absent, hires, sheet.petty_cash, retired, out, spare, sheet.edits)
        squad.answered, squad.most_players = PRAYERS.validate_python(sheet.prayers), rules.most_players
        squad.unsettled = unsettled
        squad.spent_since = 0 if draft.corrects else max(team.treasury - treasuries[side], 0)
        called = [player for player in guest_here if player.is_journeyman]
        matter = [player for player in called if player.pk in tapped] + [
            player for player in called if player.pk in today
        ]
        chosen = {int(slot): key for slot, key in sheet.journeymen.items()}
        needed = max(rules.fielded - len(playing), 0) + sum(hire.rookies for hire in hires)
        wanted = _slots(needed, matter, chosen, team.roster.linemen[0].key)
        taken = [player.number for player in regulars + retired + ([] if draft.corrects else spare)]
        playing += _journeymen(draft.fixture, squad, called, wanted, taken) + guests
        squads.append(squad)
    facing(squads)
    for squad in squads:
        if squad.answered and not draft.corrects:  # Those that the gap no longer gives have lapsed.
            squad.lapsed = tuple(one for one in squad.answered if not one.won and one.nth > squad.prayers_due)
            squad.answered = tuple(one for one in squad.answered if one not in squad.lapsed)
    return squads


def _as_settled(draft: Draft, teams: list[Team], players: dict[int, Player]) -> tuple[set[int], set[int]]:
    """A correction starts from the line-ups that were filed, whatever has happened to the rosters since."""
    rewind_to(teams, draft.place)
    rewind_to(players.values(), draft.place)
    books = set()
    for team, lineup in zip(teams, part.read(draft.corrects).lineups if draft.corrects else (), strict=True):
        as_fielded(team, lineup, players)
        books |= {shirt.player for shirt in lineup.books if players[shirt.player].hired}
    return books, set()


def _on_the_day(draft: Draft, teams: list[Team], players: dict[int, Player]) -> tuple[set[int], set[int]]:
    """Find who is on the books, and who is out. Sitting out an earlier match counts even before it settles."""
    for team_id, place in _overtaken(draft).items():
        keep = partial(_precedes, draft, place)
        rewind([team for team in teams if team.pk == team_id], keep)
        rewind([player for player in players.values() if player.team_id == team_id], keep)
    served = part.sitting_out(draft.unsettled)
    out = {pk for pk, player in players.items() if player.is_out(draft.played_at) and (player.dead or pk not in served)}
    books = {pk for pk, player in players.items() if player.hired and not (player.left or (player.dead and pk in out))}
    return books, out


def _overtaken(draft: Draft) -> dict[int, int]:
    """Map each team whose history has gone past this match to the place in the ledger where it did."""
    teams = draft.fixture.competitors
    team = "revision__fixture__sides__competitor"
    if draft.place:
        return {competitor.pk: draft.place for competitor in teams}
    if draft.is_next:
        return {}
    later = Settlement.objects.played().filter(state=Settlement.State.DONE, revision__played_at__gt=draft.played_at)
    return dict(later.filter(**{f"{team}__in": teams}).values_list(team).annotate(Min("place")))


def _precedes(draft: Draft, place: int, entry: Entry) -> bool:
    if entry.revision_id is None:
        return entry.position < place
    return entry.happened_at <= draft.played_at


def _journeymen(
    fixture: Fixture, squad: Squad, called: list[Player], wanted: dict[int, str], taken: list[int]
) -> list[Player]:
    """Fill each slot with the row that its journeyman has, or with a stand-in. Nobody shares a number."""
    rows = {(player.slot, player.position_key): player for player in sorted(called, key=lambda player: player.pk)}
    journeymen = [rows.get((slot, key)) or _stand_in(fixture, squad, slot, key) for slot, key in sorted(wanted.items())]
    for journeyman in journeymen:
        if journeyman.number in (0, *taken):
            worn = [*taken, *(player.number for player in journeymen)]
            journeyman.is_renumbered = True
            journeyman.number = free_number(worn, max(taken, default=0) % 99 + 1)
    return journeymen


def _stand_in(fixture: Fixture, squad: Squad, slot: int, position: str) -> Player:
    place = {"team": squad.team, "fixture_id": fixture.pk, "slot": slot, "role": HireRole.JOURNEYMAN}
    return Player(id=stand_in_id(squad.side, slot), number=0, position_key=position, **place)


def _slots(needed: int, matter: list[Player], chosen: dict[int, str], default: str) -> dict[int, str]:
    """When fewer journeymen are needed than before, those who `matter` to the report stay."""
    slots = dict.fromkeys([*(player.slot for player in matter), *sorted(chosen), *range(1, needed + 1)])
    return {slot: chosen.get(slot, default) for slot in list(slots)[:needed]}
