from collections.abc import Iterable
from itertools import groupby
from typing import Any

from django.db.models import Q
from django.utils.translation import gettext as _

from leagues.access import Actor
from leagues.errors import Refused, within_limit
from leagues.models import Conflict, Report, Tap
from leagues.models.reports import EDITABLE
from leagues.reports.between_matches import has_played, last_match
from leagues.services.writing import was_posted
from leagues.utils.formatting import gold
from ledger.models import Cause, Entry
from ledger.posting import effect, post, reversal
from teams.entries import kinds
from teams.models import HouseRules, Player, Team
from teams.queries import since_last_match
from teams.report.events import SCREEN
from teams.report.squads import free_number
from teams.rules.building import crowding, most, price
from teams.rules.characteristics import is_reduced
from teams.rules.rosters import Position
from teams.services import mistakes
from teams.services.dealing import MOST_ENTRIES_BETWEEN_MATCHES, dealing, post_deal
from teams.services.rosters import hiring, new_players
from teams.terms import STAFF, problem_words

FOR_THE_SEASON = "season"


def obstacle(team: Team, players: Iterable[Player], position: Position, cost: int, most_players: int) -> str:
    """Say why the team cannot take on such a player, if it cannot."""
    for problem in crowding(team.roster, [*(player.position for player in players), position], most_players):
        if problem.what in ("", position.key):
            return problem_words(team.roster, problem)
    return _too_dear(team, cost)


def _too_dear(team: Team, cost: int) -> str:
    words = _("The treasury holds only %(gold)s.") % {"gold": gold(team.treasury)}
    return words if cost > max(team.treasury, 0) else ""


def _require_place(team: Team, position: Position, cost: int, most_players: int) -> list[Player]:
    players = list(team.players.on_books())
    if why := obstacle(team, players, position, cost, most_players):
        raise Refused(why, "position")
    return players


def _wear_free_number(player: Player, others: Iterable[Player]) -> None:
    if player.number in (taken := [other.number for other in others if other != player]):
        Player.objects.filter(pk=player.pk).update(number=free_number(taken))


def renumber_returning(entries: Iterable[Entry]) -> None:
    """These entries may have brought players back. One whose number has been given to another takes a free one."""
    removals = (kinds.INJURED, kinds.LOYALTY, kinds.ADJUSTED, kinds.LEFT)
    ids = [entry.subject_id for entry in entries if entry.kind in removals]
    for player in Player.objects.on_books().filter(pk__in=ids):
        _wear_free_number(player, Player.objects.on_books().filter(team=player.team_id))


def cancel_firing(actor: Actor, conflict: Conflict) -> None:
    firings = list(actor.league.entries.filter(pk=conflict.entry_id or 0))
    post(actor.league.pk, list(map(reversal, firings)), Cause.CONFLICT, actor.account.pk)
    renumber_returning(firings)


def sign(actor: Actor, team: Team, who: Position | Player, cost: int, name: str, batch: str, **how: Any) -> Player:
    """Sign a new player of a position, or a journeyman who already has a row. The caller is inside `dealing`."""
    most_players = HouseRules.objects.get(league=team.league_id).most_players
    players = _require_place(team, who.position if isinstance(who, Player) else who, cost, most_players)
    player = who if isinstance(who, Player) else new_players(team, [who], (other.number for other in players))[0]
    _wear_free_number(player, players)
    if name:
        Player.objects.filter(pk=player.pk).update(name=name)
    signed = effect(team, kinds.SIGNED, -cost, kinds.Signing(most=most_players, **how), mentions=player)
    post_deal(actor, [signed, hiring(player)], Cause.PURCHASE, batch)
    player.refresh_from_db()
    return player


def hire(actor: Actor, team: Team, position: str, name: str = "", batch: str = "") -> Player | None:
    with dealing(actor, team):
        if was_posted(actor.league, batch):
            return None
        if position not in team.roster.offered:
            raise Refused(_("This roster has no such position."), "position")
        wanted = team.roster.positions[position]
        return sign(actor, team, wanted, wanted.cost, name, batch, how="hired")


def may_retire(player: Player) -> bool:
    return player.team.edition.retirement and not player.retired and any(step < 0 for _stat, step in player.changes)


def _require_in_no_draft(player: Player) -> None:
    """Refuse to release a player whom a draft names, as that report could not then be filed."""
    drafts = Report.objects.filter(fixture__sides__competitor=player.team_id, status__in=EDITABLE)
    events = Tap.objects.filter(report__in=drafts, screen=SCREEN, undone=False)
    if event := events.filter(Q(data__player=player.pk) | Q(data__culprit=player.pk)).first():
        words = _("%(player)s is named in the report of %(match)s, which has to be settled first.")
        raise Refused(words % {"player": player.shirt, "match": event.report.fixture}, "player")


def release(actor: Actor, team: Team, player: Player, why: str = kinds.FIRED, batch: str = "") -> None:
    """Fire him, or retire him for good or for the season. Nothing is refunded."""
    with dealing(actor, team):
        if was_posted(actor.league, batch):
            return
        players = {other.pk: other for other in team.players.on_books()}
        if player.pk not in players:
            raise Refused(_("That player is not one of %(team)s.") % {"team": team}, "player")
        player = players[player.pk]
        _require_in_no_draft(player)
        if why == FOR_THE_SEASON:
            if not may_retire(player):
                raise Refused(_("Only a player with a lasting injury can retire for the season."), "why")
            post_deal(actor, [effect(player, kinds.RETIRED)], Cause.PURCHASE, batch)
            return
        departure = _departure(player, players.values(), why)
        floor = min(team.edition.fires_down_to, HouseRules.objects.get(league=actor.league).fewest_players)
        if player.is_available and sum(other.is_available for other in players.values()) <= floor:
            raise Refused(_("A team must keep %(count)s available players. Hire first.") % {"count": floor}, "player")
        post_deal(actor, [effect(player, kinds.LEFT, 0, departure)], Cause.PURCHASE, batch)


def _departure(player: Player, players: Iterable[Player], why: str) -> kinds.PlayerDeparture:
    """Retiring a Team Captain for good is firing him by another name."""
    team = player.team
    if not team.roster.has_captain or [other for other in players if other.captain] != [player]:
        return kinds.PlayerDeparture(why=why)
    if not is_reduced(team.edition, player.position.stats, player.changes):
        words = _("The Team Captain can be fired, or retired for good, only after losing a characteristic.")
        raise Refused(words, "player")
    return kinds.PlayerDeparture(why=why, captain=True)


def change_staff(actor: Actor, team: Team, item: str, step: int, batch: str = "") -> None:
    """Buy one, or with a step of -1 let one go for nothing."""
    with dealing(actor, team):
        if was_posted(actor.league, batch):
            return
        last = last_match(team)
        since = actor.league.entries.filter(subject_type="team", subject_id=team.pk, pk__gt=last.place if last else 0)
        within_limit(since.count(), MOST_ENTRIES_BETWEEN_MATCHES, _("changes to a team between two matches"))
        count, limit = getattr(team.staff, item), most(team.edition, team.roster, item)
        cost = price(team.roster, item, has_played=has_played(team)) if step > 0 else 0
        if step > 0 and count >= limit:
            raise Refused(_("%(what)s: %(figure)s at most.") % {"what": STAFF[item], "figure": limit})
        if count + step < 0:
            raise Refused(_("The team has none to let go."))
        if why := _too_dear(team, cost):
            raise Refused(why)
        staffed = effect(team, kinds.STAFFED, -cost, kinds.StaffChanges(**{item: step}))
        post_deal(actor, [staffed], Cause.PURCHASE, batch)


def undoable(team: Team) -> list[list[Entry]]:
    """List each move's entries, the latest move first. One that revealed a server's die stands."""
    moves = (list(entries) for _batch, entries in groupby(since_last_match(team), lambda entry: entry.batch))
    return [
        move
        for move in moves
        if (move[0].cause == Cause.PURCHASE or move[0].kind in (kinds.ROLLED, kinds.ADVANCED))
        and not any(entry.has_server_dice for entry in move)
    ][::-1]


def undo(actor: Actor, team: Team, move: str) -> None:
    """Undo the move whose entries have `move` as their batch."""
    with dealing(actor, team):
        entries = next((candidate for candidate in undoable(team) if candidate[0].batch == move), None)
        if entries is None:
            if actor.league.entries.filter(batch=move, reversal__cause=Cause.UNDO).exists():
                return
            raise Refused(_("This can no longer be undone."))
        players = {entry.subject_id for entry in entries if entry.subject_type == "player"}
        later = [
            entry for entry in since_last_match(team) if entry.pk > entries[-1].pk and entry.subject_type == "player"
        ]
        if any(entry.subject_id in players for entry in later):
            raise Refused(_("Something has happened to this player since. Undo that first."))
        if entries[0].kind == kinds.LEFT:
            player = team.players.get(pk=entries[0].subject_id)
            if player.captain and any(entry.kind == kinds.MADE_CAPTAIN for entry in later):
                raise Refused(_("Another Team Captain has been named since. Undo that first."))
            most_players = HouseRules.objects.get(league=team.league_id).most_players
            _wear_free_number(player, _require_place(team, player.position, 0, most_players))
        if entries[0].kind == kinds.STAFFED:
            _require_staff_to_undo(team, entries[0])
        post_deal(actor, list(map(reversal, entries)), Cause.UNDO)
        if entries[0].subject_type == "team" and entries[0].amount:
            mistakes.reconsider(actor, team, entries[0])


def _require_staff_to_undo(team: Team, entry: Entry) -> None:
    [(item, step)] = kinds.STAFFED.read(entry).changes.items()
    if not 0 <= getattr(team.staff, item) - step <= most(team.edition, team.roster, item):
        raise Refused(_("That figure has changed since. Undo the later change first."))
