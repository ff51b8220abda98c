"""What a match does to its players and to the table."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import replace

from leagues import table
from leagues.drafts import Sheet, unsettled_before
from leagues.match import Match
from leagues.models import Report, Status
from ledger.models import Entry
from ledger.posting import effect
from teams import records
from teams.injuries import injury_effect
from teams.models import Player
from teams.rules.editions import EDITIONS, Deed
from teams.rules.events import Act, casualties_inflicted, earns_ban
from teams.sheet import players_of, read, sitting_out


def serve_absences(match: Match) -> Iterator[Entry]:
    players = match.once(players_of)
    for lineup in read(match.sheet).lineups:
        for player in (players[shirt.player] for shirt in lineup.absent):
            if player.is_out(match.sheet.played_at) and not player.dead:
                yield effect(player, records.MISSED)
        fielded = (players[shirt.player] for shirt in lineup.playing)
        if out := [player for player in fielded if player.is_out(match.sheet.played_at)]:
            served = sitting_out(unsettled_before(match.fixture, match.sheet.played_at))
            yield from (effect(each, records.PLAYED_WHILE_OUT) for each in out if each.dead or each.pk not in served)


def apply_ejections(match: Match) -> Iterator[Entry]:
    sheet, players = read(match.sheet), match.once(players_of)
    for player in (players[event.player] for event in sheet.of(Act.SEND_OFF) if event.player):
        count = player.send_offs + 1
        yield effect(player, records.SENT_OFF, count=count)
        if earns_ban(count, sheet.ban_after):
            yield effect(player, records.BANNED, ban_after=sheet.ban_after)


def roll_injuries(match: Match) -> Iterator[Entry]:
    sheet, players = read(match.sheet), match.once(players_of)
    wounds = {pk: records.Wounds(player.niggling, dead=player.dead) for pk, player in players.items()}
    times = Counter[int]()
    for event in sheet.of(Act.CASUALTY):
        if event.player is None or wounds[event.player].dead:
            continue
        player = players[event.player]
        times[player.pk] += 1
        victim = replace(player.victim, niggling=wounds[player.pk].niggling)
        edition = EDITIONS[sheet.edition]
        entry = injury_effect(match, player, records.INJURED, edition, victim, event.injury, times[player.pk])
        if entry.kind == records.INJURED:
            wounds[player.pk].suffer(records.harms_of(entry))
        yield entry


def note_later_matches(match: Match) -> Iterator[Entry]:
    """A report filed late can put out a player who has played since. Later history stands, and this says so."""
    if out := {entry.subject_id for entry in match.effects if records.puts_out(entry)}:
        later = Report.objects.filter(
            fixture__sides__competitor__in=match.fixture.competitors,
            status=Status.SETTLED,
            revision__played_at__gt=match.sheet.played_at,
        ).select_related("revision")
        sheets = [read(Sheet.of(report.revision)) for report in later if report.revision]
        out &= {shirt.player for sheet in sheets for lineup in sheet.lineups for shirt in lineup.playing}
        yield from (effect(Player(pk=pk), records.PLAYED_SINCE) for pk in sorted(out))


def award_experience(match: Match) -> Iterator[Entry]:
    sheet, players = read(match.sheet), match.once(players_of)
    for event in sheet.events:
        earner = event.culprit if event.act is Act.CASUALTY else event.player
        if earner and event.act is not Act.SEND_OFF:
            player, deed = players[earner], Deed(event.act.value)
            spp = EDITIONS[sheet.edition].spp_for(deed, player.team.roster.special_rules)
            special = spp != EDITIONS[sheet.edition].spp[deed]
            yield effect(player, records.DEEDS[deed], spp, edition=sheet.edition, special_rule=special)


def update_table(match: Match) -> Iterator[Entry]:
    return table.results(match, [{"casualties": count} for count in casualties_inflicted(read(match.sheet))])
