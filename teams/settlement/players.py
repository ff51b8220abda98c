"""These steps settle what a match does to its players and to the table."""

from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import replace
from typing import Any

from leagues.conflicts.outlook import settled
from leagues.models import Fixture, Revision
from leagues.models.reports import UNSETTLED
from leagues.reports.match import Match
from leagues.reports.order_of_play import has_been_followed, unsettled_before
from leagues.reports.replays import of_this_playing
from leagues.seasons.results import results
from ledger.dice import NotRolled, Throw
from ledger.kinds import Kind
from ledger.models import Entry
from ledger.posting import effect
from teams.entries import kinds, totals
from teams.models import Player
from teams.queries import players_in, teams_in
from teams.report.injuries import injury_effect
from teams.report.sheet import fielded, read, sitting_out
from teams.report.treatments import Use, cases
from teams.rules import mvp
from teams.rules.catalogue import Catalogue
from teams.rules.concessions import earns_spp, mvps
from teams.rules.editions import Deed
from teams.rules.events import BY_SKILL, Act, MatchSheet, earns_ban
from teams.rules.experience import Feat, casualties_inflicted, feats
from teams.rules.medics import asked_for, with_treatments
from teams.settlement.treatments import CALLS, PlayerInjury, answered, calls_among


def decisions(fixture: Fixture) -> list[Entry]:
    """Load what the coaches have decided since the match was settled, and that changes its effects."""
    revision = fixture.report.revision
    if revision is None or (revision.number == 1 and fixture.report.status in UNSETTLED):
        return []
    teams = [competitor.pk for competitor in fixture.competitors]
    entries = Entry.objects.standing().filter(subject_type="team", subject_id__in=teams)
    decided = entries.filter(kind__in=[*CALLS.values(), kinds.REROLLED])
    return of_this_playing(fixture, [entry for entry in decided if kinds.REROLLED.read(entry).fixture == fixture.pk])


def with_careers(match: Match, sheet: MatchSheet) -> dict[int, Player]:
    """Return the players who can get entries: no star or mercenary, nor a journeyman who has no row yet."""
    if not sheet.terms.leaves_mark:
        return {}
    return {pk: player for pk, player in players_in(match).items() if player.has_career}


def serve_absences(match: Match) -> Iterator[Entry]:
    sheet = read(match.sheet)
    players = with_careers(match, sheet)
    for player in (players[shirt.player] for lineup in sheet.lineups for shirt in lineup.absent if players):
        if not ((player.dead and player.is_out(match.sheet.played_at)) or player.left == kinds.WALKED_OUT):
            yield effect(player, kinds.MISSED)
    if out := [players[pk] for pk in fielded(sheet) if pk in players and players[pk].is_out(match.sheet.played_at)]:
        served = sitting_out(unsettled_before(match.fixture, match.sheet.played_at))
        yield from (effect(player, kinds.PLAYED_WHILE_OUT) for player in out if player.dead or player.pk not in served)


def apply_ejections(match: Match) -> Iterator[Entry]:
    sheet = read(match.sheet)
    players = with_careers(match, sheet)
    for player in (players[event.player] for event in sheet.of(Act.SEND_OFF) if event.player in players):
        count = player.send_offs + 1
        yield effect(player, kinds.SENT_OFF, 0, kinds.SendingOff(count=count))
        if earns_ban(count, sheet.ban_after):
            yield effect(player, kinds.BANNED, 0, kinds.Ban(ban_after=sheet.ban_after))


def injuries(match: Match) -> list[PlayerInjury]:
    """The injuries of those for whom a medic was called afterwards depend on the medics that the others leave."""
    sheet = read(match.sheet)
    players = with_careers(match, sheet)
    if not any(event.player in players for event in sheet.of(Act.CASUALTY)):
        return []
    calls = calls_among(match.once(decisions))
    called = {pk: players[pk] for call in calls if (pk := call.case.player) in players}
    hurts = list(_suffered(match, {pk: player for pk, player in players.items() if pk not in called}, []))
    if called:
        hurts += _suffered(match, called, answered(match, calls, hurts))
    return sorted(hurts, key=lambda hurt: hurt.index)


def _suffered(match: Match, players: dict[int, Player], calls: list[Use]) -> Iterator[PlayerInjury]:
    sheet = read(match.sheet)
    wounds = {pk: totals.Wounds(player.niggling, dead=player.dead) for pk, player in players.items()}
    for index, (case, event) in enumerate(cases(sheet.events)):
        if case is None or case.player not in players or wounds[case.player].dead:
            continue
        player = players[case.player]
        called = [call.treatment for call in calls if call.case == case]
        given = with_treatments(event.injury, asked_for(event.injury) + called)
        victim = replace(player.victim, niggling=wounds[player.pk].niggling)
        entry = injury_effect(match, player, kinds.INJURED, sheet.rules, victim, given, case.nth)
        if entry.kind == kinds.INJURED:
            wounds[player.pk].suffer(totals.harms_of(entry))
        yield PlayerInjury(index, case.nth, entry)


def roll_injuries(match: Match) -> Iterator[Entry]:
    return (hurt.entry for hurt in injuries(match))


def note_later_matches(match: Match) -> Iterator[Entry]:
    """A report filed late can put out a player who has played since. Later history stands, and this says so."""
    out = {entry.subject_id: entry for entry in match.effects if totals.puts_out(entry)}
    if out and has_been_followed(match.fixture, match.sheet.played_at):
        teams = match.fixture.competitors
        players = players_in(match)
        since = Revision.objects.filter(fixture__sides__competitor__in=teams, played_at__gt=match.sheet.played_at)
        later = [
            read(other.sheet) for other in settled(since.distinct()) if not match.place or other.place < match.place
        ]
        later = [sheet for sheet in later if sheet.terms.leaves_mark]
        for pk, entry in sorted(out.items()):
            his = [
                sheet
                for sheet in later
                if any(pk == shirt.player for lineup in sheet.lineups for shirt in lineup.books)
            ]
            if any(pk in fielded(sheet) for sheet in (his if totals.kills(entry) else his[:1])):
                yield effect(players[pk], kinds.PLAYED_SINCE)


def earn(
    sheet: MatchSheet,
    player: Player,
    kind: Kind[kinds.SppAward],
    deed: Deed,
    throws: Iterable[Throw] = (),
    feat: Feat | None = None,
) -> Entry:
    spp = sheet.rules.spp_for(deed, player.team.special_rules, sheet.spp)
    said: dict[str, Any] = {"special_rule": spp != sheet.rules.spp_for(deed, frozenset(), sheet.spp)}
    if deed in sheet.spp:
        said["house_rule"] = True
    if feat and feat.event.by in BY_SKILL:
        said["by"] = feat.event.by
    if feat and feat.prayer and (feat.spp(spp) > spp or not feat.is_usual):
        spp, said["prayer"] = feat.spp(spp), feat.prayer.key
    return effect(player, kind, spp, kinds.SppAward(edition=sheet.edition, **said), throws=throws)


def award_experience(match: Match) -> Iterator[Entry]:
    sheet = read(match.sheet)
    players = with_careers(match, sheet)
    for feat in feats(_catalogue(match), sheet):
        if feat.earner in players and earns_spp(sheet.rules, sheet.concession, feat.side):
            kind = kinds.AWARDED if feat.event.act is Act.AWARDED else kinds.DEEDS[feat.deed]
            yield earn(sheet, players[feat.earner], kind, feat.deed, feat=feat)


def _catalogue(match: Match) -> Catalogue:
    return next(iter(teams_in(match).values())).catalogue


def draw_mvps(match: Match) -> Iterator[Entry]:
    sheet = read(match.sheet)
    players = players_in(match)
    if sheet.mvp is mvp.MvpPick.NAMED:
        return
    edition = sheet.rules
    dead = {entry.subject_id for entry in match.effects if totals.kills(entry) and edition.mvp_must_live}
    nominees = {event.player for event in sheet.of(Act.MVP)}
    for side, (team, lineup) in enumerate(zip(teams_in(match).values(), sheet.lineups, strict=False)):
        candidates = [
            shirt.player for shirt in lineup.playing if sheet.mvp is mvp.MvpPick.RANDOM or shirt.player in nominees
        ]
        eligible = set(candidates) - dead - {hire.player for hire in lineup.hires}
        for nth in range(1, mvps(edition, sheet.concession, side) + 1):
            dice = match.dice(team, "mvp", nth, {})
            drawn = None
            with suppress(NotRolled):
                drawn = mvp.draw(candidates, eligible, dice)
            if drawn in players:
                yield earn(sheet, players[drawn], kinds.DEEDS[Deed.MVP], Deed.MVP, dice.throws)
            elif eligible:  # Not rolled yet, or drawn for a journeyman who has no row yet.
                yield effect(team, kinds.TO_BE_ROLLED, 0, kinds.PendingRoll(question="mvp"))


def update_table(match: Match) -> Iterator[Entry]:
    counts = casualties_inflicted(_catalogue(match), read(match.sheet))
    return results(match, [{"casualties": count} for count in counts])
