"""Find the conflicts in a team's history: what a correction or a late report has left without grounds."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from leagues.conflicts.kinds import conflict
from leagues.conflicts.outlook import Addition, Outlook, Played, matches_of, owner
from leagues.models import Conflict, Entrant
from leagues.models.reports import UNPLAYED_HERE
from leagues.reports.sheets import Sheet
from ledger.models import Cause, Entry
from teams.entries import kinds, totals
from teams.entries.funds import funding_results, funds_from
from teams.models import Player, Team
from teams.queries import teams_of
from teams.report import sheet as part
from teams.report.culprits import Culprits, casualties_of, is_an_opponents
from teams.report.guest_injuries import guest_deaths
from teams.rules.advancements import shortfall
from teams.rules.aftermath import may_breed_hatred
from teams.rules.building import RosterFault, crowding
from teams.rules.editions import edition_under
from teams.rules.events import PlayerCard
from teams.rules.inducements import allowances

OVERDRAWN = "team.overdrawn"
CROWDED = "team.crowded"
UNEARNED = "player.unearned"
FIELDED = "player.fielded"
NOT_DEAD = "team.raised-the-living"
NO_JOURNEYMAN = "team.no-such-journeyman"
OVERSPENT = "team.overspent"
MISTAKE = "team.mistake"  # Only listed by earlier releases.
UNHURT = "player.unhurt"
BUDGET = "team.redraft-budget"
UNPAID = "player.not-redrafted"
NOT_INFECTED = "team.not-infected"
WRONG_HATRED = "player.hates-another"
SECOND_CAPTAIN = "player.second-captain"
CAPTAIN_FIRED = "player.captain-fired"

MAY_PUT_OUT = (kinds.LOYALTY, kinds.ADJUSTED, kinds.IMPORTED)  # Besides bans and injuries.


@dataclass
class _TeamHistory:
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
    """Find the conflicts. A new last match can only overdraw a team, take back SPP, or field someone who was out."""
    added = outlook.added
    teams = list(teams_of(added.fixture).values() if added else Team.objects.filter(pk__in=outlook.ids("competitor")))
    if added and not added.takes_from("player") and all(team.treasury >= 0 for team in teams):
        yield from _last_lineups(outlook, added, teams)
        return
    players = list(Player.objects.filter(team__in=teams).exclude(position_key="").select_related("team"))
    entries = outlook.histories(teams)
    careers = outlook.histories(players)
    for team in teams:
        own = [player for player in players if player.team_id == team.pk]
        matches = {match.fixture_id: match for match in outlook.matches(team)}
        history = _TeamHistory(outlook, team, entries[team.pk], own, careers, matches)
        for check in _CHECKS:
            yield from check(history)


def _last_lineups(outlook: Outlook, added: Addition, teams: list[Team]) -> Iterator[Conflict]:
    """Check a new match's line-ups, reading only the careers in doubt and the matches since they were put out."""
    if not added.sheet.parts.keys().isdisjoint(UNPLAYED_HERE):
        return
    for team in teams:
        yield from _overspent(team, added.fixture.pk, added.sheet)
    shirts = part.fielded(part.read(added.sheet))
    played_at = added.sheet.played_at
    doubtful = [
        player
        for player in Player.objects.filter(pk__in=shirts).exclude(position_key="")
        if (player.out_since and player.out_since < played_at)
        or player.left == kinds.WALKED_OUT
        or (not player.hired and (shirts[player.pk].card or PlayerCard()).hired)
    ]
    careers = outlook.histories(doubtful)
    for team in teams:
        if own := [player for player in doubtful if player.team_id == team.pk]:
            since = min(played_at, *(player.out_since or played_at for player in own))
            history = _TeamHistory(
                outlook, team, [], own, careers, {match.fixture_id: match for match in matches_of(team, since)}
            )
            yield from (found for found in _lineups(history) if found.fixture_id == added.fixture.pk)


def _of(kind: str, entries: list[Entry]) -> list[Entry]:
    return [entry for entry in entries if entry.kind == kind]


def _last(entries: list[Entry]) -> Entry | None:
    return entries[-1] if entries else None


def _money(history: _TeamHistory) -> Iterator[Conflict]:
    if history.team.treasury < 0:
        bought = [entry for entry in history.entries if entry.cause == Cause.PURCHASE and entry.amount < 0]
        yield history.found(OVERDRAWN, history.team, depth=-history.team.treasury, entry=_last(bought))


def _numbers(history: _TeamHistory) -> Iterator[Conflict]:
    team = history.team
    positions = {player.pk: player.position for player in history.players if player.on_books}
    signings = _of(kinds.SIGNED, history.entries)
    # A team that was legal when it last hired stays so under a stricter limit.
    limit = kinds.SIGNED.read(signings[-1]).most if signings else len(positions)
    limit = max(limit, history.outlook.league.house_rules.most_players)
    for problem in crowding(team.roster, list(positions.values()), limit):
        to_blame = [
            entry
            for entry in signings
            if entry.mentions and (position := positions.get(entry.mentions[1]))
            if problem.what in ("", position.key) and (problem.fault is not RosterFault.BIG_GUYS or position.big_guy)
        ]
        data = {"fault": problem.fault.value, "figure": problem.figure, "what": problem.what}
        data |= {"edition": team.edition_key, "race": team.race}
        data |= {"content": team.content_version} if team.content_version else {}
        yield history.found(CROWDED, team, about=f"{problem.fault}:{problem.what}", entry=_last(to_blame), **data)


def _advancements(history: _TeamHistory) -> Iterator[Conflict]:
    for player in history.players:
        taken = _of(kinds.ADVANCED, history.careers[player.pk])
        if taken and (short := shortfall(player.learner)):
            yield history.found(UNEARNED, player, depth=short, entry=taken[-1])


def _came_before(match: Played, entry: Entry) -> bool:
    return entry.happened_at < match.sheet.played_at if entry.step else entry.position < match.place


def _lineups(history: _TeamHistory) -> Iterator[Conflict]:
    """An injury that was not served is told once, at the match that it should have cost."""
    absences = {
        pk: [entry for entry in career if entry.kind not in kinds.ONLY_SPP] for pk, career in history.careers.items()
    }
    at_risk = {
        player.pk: player
        for player in history.players
        if not player.hired or any(totals.puts_out(entry) or entry.kind in MAY_PUT_OUT for entry in absences[player.pk])
    }
    told = set()
    tallies = dict[tuple[int, ...], totals.PlayerRecord]()
    for match in history.matches.values() if at_risk else ():
        for pk in sorted(part.fielded_ids(match.sheet) & at_risk.keys()):
            player = at_risk[pk]
            before = [entry for entry in absences[pk] if _came_before(match, entry)]
            if (key := tuple(map(id, before))) not in tallies:
                tallies[key] = totals.tally_player(before)
            then = tallies[key]
            if not player.hired and (part.fielded(part.read(match.sheet))[pk].card or PlayerCard()).hired:
                yield history.found(FIELDED, player, fixture_id=match.fixture_id, why="unhired")
            elif then.dead or then.left == kinds.WALKED_OUT:
                yield history.found(FIELDED, player, fixture_id=match.fixture_id, why="dead" if then.dead else "left")
            elif then.out_since and (pk, then.out_since) not in told:
                told.add((pk, then.out_since))
                yield history.found(FIELDED, player, fixture_id=match.fixture_id, why="out")


def _recruits(history: _TeamHistory) -> Iterator[Conflict]:
    for entry in _of(kinds.SIGNED, history.entries):
        signing = kinds.SIGNED.read(entry)
        if signing.fixture is None or entry.mentions is None:
            continue
        if signing.corpse:
            career = history.outlook.histories([Player(pk=signing.corpse)])[signing.corpse]
            injuries = history.injuries_in(signing.fixture, career)
            where = {"about": entry.pk, "entry": entry, "fixture_id": signing.fixture}
            match = history.matches.get(signing.fixture)
            if signing.how == "infected":
                if why := _not_infected(match, signing.corpse, injuries):
                    yield history.found(NOT_INFECTED, history.team, why=why, **where)
            elif not _has_died(match, signing.corpse, injuries):
                yield history.found(NOT_DEAD, history.team, **where)
        else:
            pk = entry.mentions[1]
            match = history.matches.get(signing.fixture)
            played = match and pk in part.fielded_ids(match.sheet)
            if not played or any(map(totals.kills, history.injuries_in(signing.fixture, history.careers[pk]))):
                yield history.found(
                    NO_JOURNEYMAN, history.team, about=entry.pk, entry=entry, fixture_id=signing.fixture
                )


def _has_died(match: Played | None, victim: int, injuries: list[Entry]) -> bool:
    return any(map(totals.kills, injuries)) or (match is not None and victim in guest_deaths(part.read(match.sheet)))


def _not_infected(match: Played | None, victim: int, injuries: list[Entry]) -> str:
    """Say what is missing, if anything. The casualty that killed him is the last to have left an entry."""
    if match is None or not _has_died(match, victim, injuries):
        return "death"
    filed = part.read(match.sheet)
    fatal = casualties_of(filed, victim)[: len(injuries)][-1:] if injuries else [guest_deaths(filed)[victim]]
    return "" if any(map(Culprits(filed).infects, fatal)) else "culprit"


def _inducements(history: _TeamHistory) -> Iterator[Conflict]:
    for match in history.matches.values():
        yield from _overspent(history.team, match.fixture_id, match.sheet)


def _overspent(team: Team, fixture_id: int, sheet: Sheet) -> Iterator[Conflict]:
    if not part.has_hires(sheet):
        return
    filed = part.read(sheet)
    wallets = [lineup.wallet for lineup in filed.lineups]
    for side, allowance in enumerate(allowances(filed.rules, wallets)):
        spent = wallets[side].spent
        if spent > allowance.total and team.sides.filter(fixture=fixture_id, position=side).exists():
            over = spent - allowance.total
            yield conflict(OVERSPENT, owner(team), team, fixture_id=fixture_id, depth=over, spent=spent)


def _injuries(history: _TeamHistory) -> Iterator[Conflict]:
    for player in history.players:
        career = history.careers[player.pk]
        for entry in _of(kinds.HATRED, career):
            roll = kinds.HATRED.read(entry)
            harms = (harm for injury in history.injuries_in(roll.fixture, career) for harm in totals.harms_of(injury))
            if roll.hates and not any(may_breed_hatred(history.team.edition, harm) for harm in harms):
                yield history.found(UNHURT, player, about=entry.pk, entry=entry, fixture_id=roll.fixture)
            elif roll.hates and roll.culprits and not _is_hateful(history.matches[roll.fixture], player, roll):
                yield history.found(WRONG_HATRED, player, about=entry.pk, entry=entry, fixture_id=roll.fixture)
        retirement = _last(_of(kinds.RETIRED, career))
        if retirement and player.retired and not any(step < 0 for _stat, step in player.changes):
            yield history.found(UNHURT, player, about=retirement.pk, entry=retirement)


def _is_hateful(match: Played, player: Player, roll: kinds.HatredRoll) -> bool:
    filed = part.read(match.sheet)
    events = list(filter(is_an_opponents, casualties_of(filed, player.pk)))
    if [event.culprit for event in events] == roll.culprits:
        return True
    return any(roll.keyword in keywords for keywords in map(Culprits(filed).keywords, events))


def _captains(history: _TeamHistory) -> Iterator[Conflict]:
    captains = [player for player in history.players if player.captain]
    serving = [player for player in captains if player.on_books]
    namings = [(entry, player) for player in serving for entry in _of(kinds.MADE_CAPTAIN, history.careers[player.pk])]
    if len(serving) > 1 and namings:
        entry, player = max(namings, key=lambda naming: naming[0].position)
        yield history.found(SECOND_CAPTAIN, player, about=entry.pk, entry=entry)
    for player in (player for player in captains if player.left and not player.dead):
        firing = _last(_of(kinds.LEFT, history.careers[player.pk]))
        if firing and kinds.LEFT.read(firing).captain and not any(step < 0 for _stat, step in player.changes):
            yield history.found(CAPTAIN_FIRED, player, about=firing.pk, entry=firing)


def _redrafts(history: _TeamHistory) -> Iterator[Conflict]:
    """Corrected winnings reach the treasury by themselves; the gold for results, and the cap, do not."""
    redrafts = _of(kinds.REDRAFTED, history.entries)
    if not redrafts:
        return
    results = funding_results(history.team, history.outlook.histories(Entrant.objects.filter(competitor=history.team)))
    for since, redraft in zip([0, *(entry.pk for entry in redrafts)], redrafts, strict=False):
        then = kinds.REDRAFTED.read(redraft)
        treasury = sum(entry.amount for entry in history.entries if entry.position < redraft.pk)
        season = (result for result in results if since < result.position < redraft.pk)
        edition = edition_under(history.team.edition_key, then.rulings)
        budget = funds_from(edition, then.base, treasury, season, then.cap).budget
        if owed := (budget - then.budget) - (treasury - then.treasury):
            sums = {"before": then.budget, "after": budget, "owed": owed}
            yield history.found(BUDGET, history.team, about=redraft.pk, depth=abs(owed), **sums)
    for player in (player for player in history.players if player.on_books):
        paid = (entry for entry in history.careers[player.pk] if entry.kind in (kinds.HIRED, kinds.KEPT))
        if max(entry.pk for entry in paid) < redrafts[-1].pk:
            yield history.found(UNPAID, player, about=redrafts[-1].pk)


_CHECKS = (_money, _numbers, _advancements, _lineups, _recruits, _inducements, _injuries, _captains, _redrafts)
