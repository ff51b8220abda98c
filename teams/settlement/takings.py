"""These steps settle a match's money and fans, and after a concession its veterans."""

from collections.abc import Iterator
from dataclasses import replace

from leagues.reports.match import Match
from ledger.dice import NotRolled
from ledger.models import Entry
from ledger.posting import effect
from teams.entries import kinds, totals
from teams.models import Team
from teams.queries import players_in, teams_in
from teams.report.sheet import GateSheet, read, read_gate
from teams.rules import gate, losses
from teams.rules.concessions import is_penalised, is_veteran, walks_out
from teams.rules.events import PlayerCard, price_of
from teams.settlement.players import decisions


def pay_inducements(match: Match) -> Iterator[Entry]:
    for team, lineup in zip(teams_in(match).values(), read(match.sheet).lineups, strict=False):
        if lineup.hires:
            yield effect(team, kinds.INDUCED, -lineup.paid, kinds.Inducements(spent=price_of(lineup.hires)))


def _stands(match: Match, filed: GateSheet, question: str) -> list[gate.Stand]:
    """Describe both sides, with the fans that the line-ups showed, whatever has been settled since."""
    score = match.sheet.score
    sheet = read(match.sheet)
    rerolled = {entry.subject_id for entry in match.once(decisions) if entry.kind == kinds.REROLLED}
    return [
        gate.Stand(
            fans=(sheet.lineups[side].staff or team.staff).fans,
            touchdowns=score[side],
            outcome=match.sheet.outcome(side),
            dice=match.dice(team, question, 1, filed.sides[side].dice),
            stalled=filed.sides[side].stalled,
            conceded=is_penalised(sheet.concession, side),
            rerolls_winnings=team.pk in rerolled,
        )
        for side, team in enumerate(teams_in(match).values())
    ]


def collect_winnings(match: Match) -> Iterator[Entry]:
    if (filed := read_gate(match.sheet)) is None:
        return
    teams = list(teams_in(match).values())
    if filed.typed_winnings:
        typed = kinds.Winnings(fixture=match.fixture.pk, how="typed")
        for team, takings in zip(teams, filed.sides, strict=True):
            yield effect(team, kinds.WINNINGS, takings.winnings or 0, typed, result_typed=True)
        return
    crowds, stands = _stands(match, filed, "crowd"), _stands(match, filed, "winnings")
    try:
        sizes = [gate.crowd(teams[0].edition, stand.fans, stand.dice) for stand in crowds]
        stands = [replace(stand, crowd=size) for stand, size in zip(stands, sizes, strict=True)]
        sums = [gate.winnings(teams[0].edition, stands[side], stands[1 - side]) for side in (0, 1)]
    except NotRolled:
        yield from (effect(team, kinds.TO_BE_ROLLED, 0, kinds.PendingRoll(question="winnings")) for team in teams)
        return
    for side, team in enumerate(teams):
        mine, theirs = stands[side], stands[1 - side]
        how = f"{team.edition.gate}-conceded" if theirs.conceded else team.edition.gate
        winnings = kinds.Winnings(
            fixture=match.fixture.pk,
            how="forfeited" if mine.conceded else how,
            crowds=(mine.crowd, theirs.crowd),
            bonus=bool(team.edition.stalling_bonus) and not (mine.stalled or theirs.conceded),
        )
        yield effect(team, kinds.WINNINGS, sums[side], winnings, throws=crowds[side].dice.throws + mine.dice.throws)


def pay_expenses(match: Match) -> Iterator[Entry]:
    filed = read_gate(match.sheet)
    for team, lineup in zip(teams_in(match).values(), read(match.sheet).lineups, strict=False):
        if filed and filed.losses and team.edition.losses == losses.SPIRALLING:
            treasury = team.treasury + sum(entry.amount for entry in match.effects if _is_about(entry, team))
            if owed := losses.spiralling_expenses(lineup.value, treasury):
                yield effect(team, kinds.SPIRALLED, -owed, kinds.Expenses(value=lineup.value))


def _is_about(entry: Entry, team: Team) -> bool:
    return (entry.subject_type, entry.subject_id) == ("team", team.pk)


def move_fans(match: Match) -> Iterator[Entry]:
    if (filed := read_gate(match.sheet)) is None:
        return
    for team, stand in zip(teams_in(match).values(), _stands(match, filed, "fans"), strict=True):
        try:
            change = gate.fans_change(team.edition, stand)
        except NotRolled:
            yield effect(team, kinds.TO_BE_ROLLED, 0, kinds.PendingRoll(question="fans"))
            continue
        if change or stand.dice.throws:
            within = team.edition.following.fewest, team.edition.following.most
            yield effect(team, kinds.FANS, 0, kinds.FansChange(fans=change, within=within), throws=stand.dice.throws)


def try_loyalty(match: Match) -> Iterator[Entry]:
    sheet = read(match.sheet)
    filed = read_gate(match.sheet)
    if filed is None or sheet.concession is None or sheet.concession.excused:
        return
    side = sheet.concession.side
    players = players_in(match)
    dead = {entry.subject_id for entry in match.effects if totals.kills(entry)}
    for shirt in sheet.lineups[side].books:
        card = shirt.card or PlayerCard()
        typed = filed.sides[side].loyalty.get(shirt.player)
        if not card.hired or shirt.player in dead:
            continue
        player = players[shirt.player]
        if is_veteran(player.team.edition, card.spp, card.advances):
            dice = match.dice(player, "loyalty", 1, {"loyalty": typed} if typed else {})
            try:
                leaves = walks_out(dice)
            except NotRolled:
                yield effect(player, kinds.TO_BE_ROLLED, 0, kinds.PendingRoll(question="loyalty"))
                continue
            yield effect(player, kinds.LOYALTY, 0, kinds.LoyaltyRoll(leaves=leaves), throws=dice.throws)
