"""Find the conflicts in a team's history: what a correction or a late report has left without grounds."""

from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from typing import Any

from leagues.conflicts.kinds import conflict
from leagues.conflicts.outlook import Addition, Outlook, Played, matches_of, owner
from leagues.models import Conflict, Entrant
from leagues.models.reports import UNPLAYED_HERE
from ledger.dice import NotRolled, TypedDice
from ledger.models import Cause, Entry
from teams.entries import kinds, totals
from teams.entries.funds import funds_from, that_count
from teams.models import Player, Team
from teams.queries import teams_of
from teams.report import sheet as part
from teams.rules.advancements import shortfall
from teams.rules.aftermath import may_breed_hatred
from teams.rules.building import Fault, crowding
from teams.rules.events import Card
from teams.rules.losses import expensive_mistake

OVERDRAWN = "team.overdrawn"
CROWDED = "team.crowded"
UNEARNED = "player.unearned"
FIELDED = "player.fielded"
NOT_DEAD = "team.raised-the-living"
NO_JOURNEYMAN = "team.no-such-journeyman"
MISTAKE = "team.mistake"
UNHURT = "player.unhurt"
BUDGET = "team.redraft-budget"
UNPAID = "player.not-redrafted"

MAY_PUT_OUT = (kinds.LOYALTY, kinds.ADJUSTED, kinds.IMPORTED)  # Besides bans and injuries.


@dataclass
class _Books:
    outlook: Outlook
    team: Team
    entries: list[Entry]
    players: list[Player]
    careers: dict[int, list[Entry]]
    matches: dict[int, Played]  # By fixture.

    def found(self, kind: str, subject: Team | Player, **details: Any) -> Conflict:
        return conflict(kind, owner(self.team), subject, **details)

    def injuries_in(self, fixture_id: int, career: list[Entry]) -> list[Entry]:
        match = self.matches.get(fixture_id)
        return [entry for entry in _of(kinds.INJURED, career) if match and entry.happened_at == match.sheet.played_at]


def inspect(outlook: Outlook) -> Iterator[Conflict]:
    """The last match can only overdraw a team, take back SPP, or field someone who was not there to play."""
    added = outlook.added
    teams = list(teams_of(added.fixture).values() if added else Team.objects.filter(pk__in=outlook.ids("competitor")))
    if added and not added.takes_from("player") and all(team.treasury >= 0 for team in teams):
        yield from _last_lineups(outlook, added, teams)
        return
    players = list(Player.objects.filter(team__in=teams).exclude(position_key="").select_related("team"))
    entries, careers = outlook.histories(teams), outlook.histories(players)
    for team in teams:
        own = [player for player in players if player.team_id == team.pk]
        matches = {match.fixture_id: match for match in outlook.matches(team)}
        books = _Books(outlook, team, entries[team.pk], own, careers, matches)
        for check in (_money, _numbers, _advancements, _lineups, _recruits, _mistakes, _injuries, _redrafts):
            yield from check(books)


def _last_lineups(outlook: Outlook, added: Addition, teams: list[Team]) -> Iterator[Conflict]:
    """It reads the careers of those in doubt, and the matches since they were put out, which may have told of it."""
    if not added.sheet.parts.keys().isdisjoint(UNPLAYED_HERE):
        return
    shirts, played_at = part.fielded(part.read(added.sheet)), added.sheet.played_at
    doubtful = [
        each
        for each in Player.objects.filter(pk__in=shirts).exclude(position_key="")
        if (each.out_since and each.out_since < played_at)
        or each.left == kinds.WALKED_OUT
        or (not each.hired and (shirts[each.pk].card or Card()).hired)
    ]
    careers = outlook.histories(doubtful)
    for team in teams:
        if own := [each for each in doubtful if each.team_id == team.pk]:
            since = min(played_at, *(each.out_since or played_at for each in own))
            books = _Books(
                outlook, team, [], own, careers, {match.fixture_id: match for match in matches_of(team, since)}
            )
            yield from (each for each in _lineups(books) if each.fixture_id == added.fixture.pk)


def _of(kind: str, entries: list[Entry]) -> list[Entry]:
    return [entry for entry in entries if entry.kind == kind]


def _last(entries: list[Entry]) -> Entry | None:
    return entries[-1] if entries else None


def _money(books: _Books) -> Iterator[Conflict]:
    if books.team.treasury < 0:
        bought = [entry for entry in books.entries if entry.cause == Cause.PURCHASE and entry.amount < 0]
        yield books.found(OVERDRAWN, books.team, depth=-books.team.treasury, entry=_last(bought))


def _numbers(books: _Books) -> Iterator[Conflict]:
    team = books.team
    positions = {player.pk: player.position for player in books.players if player.on_books}
    signings = _of(kinds.SIGNED, books.entries)
    # A team that was legal when it last hired stays so under a stricter limit.
    limit = kinds.SIGNED.read(signings[-1]).most if signings else len(positions)
    limit = max(limit, books.outlook.league.house_rules.most_players)
    for problem in crowding(team.roster, list(positions.values()), limit):
        to_blame = [
            entry
            for entry in signings
            if entry.mentions and (position := positions.get(entry.mentions[1]))
            if problem.what in ("", position.key) and (problem.fault is not Fault.BIG_GUYS or position.big_guy)
        ]
        data = {"fault": problem.fault.value, "figure": problem.figure, "what": problem.what}
        data |= {"edition": team.edition_key, "race": team.race}
        yield books.found(CROWDED, team, about=f"{problem.fault}:{problem.what}", entry=_last(to_blame), **data)


def _advancements(books: _Books) -> Iterator[Conflict]:
    for player in books.players:
        taken = _of(kinds.ADVANCED, books.careers[player.pk])
        if taken and (short := shortfall(player.learner)):
            yield books.found(UNEARNED, player, depth=short, entry=taken[-1])


def _came_before(match: Played, entry: Entry) -> bool:
    return entry.happened_at < match.sheet.played_at if entry.step else entry.position < match.place


def _lineups(books: _Books) -> Iterator[Conflict]:
    """An injury that was not served is told once, at the match that it should have cost."""
    absences = {
        pk: [each for each in career if each.kind not in kinds.ONLY_SPP] for pk, career in books.careers.items()
    }
    at_risk = {
        player.pk: player
        for player in books.players
        if not player.hired or any(totals.puts_out(entry) or entry.kind in MAY_PUT_OUT for entry in absences[player.pk])
    }
    told, tallies = set(), dict[tuple[int, ...], totals.PlayerRecord]()
    for match in books.matches.values() if at_risk else ():
        for pk in sorted(part.fielded_ids(match.sheet) & at_risk.keys()):
            player, before = at_risk[pk], [each for each in absences[pk] if _came_before(match, each)]
            if (key := tuple(map(id, before))) not in tallies:
                tallies[key] = totals.tally_player(before)
            then = tallies[key]
            if not player.hired and (part.fielded(part.read(match.sheet))[pk].card or Card()).hired:
                yield books.found(FIELDED, player, fixture_id=match.fixture_id, why="unhired")
            elif then.dead or then.left == kinds.WALKED_OUT:
                yield books.found(FIELDED, player, fixture_id=match.fixture_id, why="dead" if then.dead else "left")
            elif then.out_since and (pk, then.out_since) not in told:
                told.add((pk, then.out_since))
                yield books.found(FIELDED, player, fixture_id=match.fixture_id, why="out")


def _recruits(books: _Books) -> Iterator[Conflict]:
    for entry in _of(kinds.SIGNED, books.entries):
        signing = kinds.SIGNED.read(entry)
        if signing.fixture is None or entry.mentions is None:
            continue
        if signing.corpse:
            career = books.outlook.histories([Player(pk=signing.corpse)])[signing.corpse]
            if not any(map(totals.kills, books.injuries_in(signing.fixture, career))):
                yield books.found(NOT_DEAD, books.team, about=entry.pk, entry=entry, fixture_id=signing.fixture)
        else:
            pk = entry.mentions[1]
            match = books.matches.get(signing.fixture)
            played = match and pk in part.fielded_ids(match.sheet)
            if not played or any(map(totals.kills, books.injuries_in(signing.fixture, books.careers[pk]))):
                yield books.found(NO_JOURNEYMAN, books.team, about=entry.pk, entry=entry, fixture_id=signing.fixture)


def _mistakes(books: _Books) -> Iterator[Conflict]:
    """A roll that was not made matters only while the team can still make it."""
    latest = max(books.matches.values(), key=lambda match: match.place, default=None)
    won = Counter[int]()
    for entry in _of(kinds.WINNINGS, books.entries):
        won[kinds.WINNINGS.read(entry).fixture] += entry.amount
    for entry in _of(kinds.CLOSED, books.entries):
        closing = kinds.CLOSED.read(entry)
        match = books.matches.get(closing.fixture)
        stands = match is not None and match.place < entry.position
        difference = (won[closing.fixture] if stands else 0) - closing.winnings
        if closing.treasury is None or not difference:
            continue
        after = closing.treasury + difference
        loss = None if stands else 0
        with suppress(NotRolled):
            dice = TypedDice({throw.question: throw.value for throw in entry.throws})
            loss = expensive_mistake(books.team.edition, after, dice).loss if stands else 0
        if loss != -entry.amount and (entry.amount or match is latest):
            details = {"about": entry.pk, "entry": entry, "fixture_id": closing.fixture}
            yield books.found(MISTAKE, books.team, before=closing.treasury, after=after, **details)


def _injuries(books: _Books) -> Iterator[Conflict]:
    for player in books.players:
        career = books.careers[player.pk]
        for entry in _of(kinds.HATRED, career):
            roll = kinds.HATRED.read(entry)
            harms = (harm for injury in books.injuries_in(roll.fixture, career) for harm in totals.harms_of(injury))
            if roll.hates and not any(may_breed_hatred(books.team.edition, harm) for harm in harms):
                yield books.found(UNHURT, player, about=entry.pk, entry=entry, fixture_id=roll.fixture)
        retirement = _last(_of(kinds.RETIRED, career))
        if retirement and player.retired and not any(step < 0 for _stat, step in player.changes):
            yield books.found(UNHURT, player, about=retirement.pk, entry=retirement)


def _redrafts(books: _Books) -> Iterator[Conflict]:
    """Corrected winnings reach the treasury by themselves; the gold for results, and the cap, do not."""
    redrafts = _of(kinds.REDRAFTED, books.entries)
    if not redrafts:
        return
    results = that_count(books.team, books.outlook.histories(Entrant.objects.filter(competitor=books.team)))
    for since, redraft in zip([0, *(each.pk for each in redrafts)], redrafts, strict=False):
        then = kinds.REDRAFTED.read(redraft)
        treasury = sum(each.amount for each in books.entries if each.position < redraft.pk)
        season = (each for each in results if since < each.position < redraft.pk)
        budget = funds_from(then.base, treasury, season, then.cap).budget
        if owed := (budget - then.budget) - (treasury - then.treasury):
            sums = {"before": then.budget, "after": budget, "owed": owed}
            yield books.found(BUDGET, books.team, about=redraft.pk, depth=abs(owed), **sums)
    for player in (each for each in books.players if each.on_books):
        paid = (each for each in books.careers[player.pk] if each.kind in (kinds.HIRED, kinds.KEPT))
        if max(each.pk for each in paid) < redrafts[-1].pk:
            yield books.found(UNPAID, player, about=redrafts[-1].pk)
