"""Settles a shootout's touchdown and records. Its casualties and sendings-off are the match's own events."""

from collections import Counter
from collections.abc import Iterator

from leagues.reports.match import Match
from ledger.models import Entry
from ledger.posting import effect
from shootout import entries
from shootout.report.sheet import read
from teams.models import Player
from teams.report import sheet as match_part
from teams.rules.editions import Deed
from teams.settlement.players import earn, with_careers


def _marked(match: Match) -> dict[int, Player]:
    sheet = match_part.read(match.sheet)
    fielded = match_part.fielded(sheet)
    return {pk: player for pk, player in with_careers(match, sheet).items() if pk in fielded}


def award_touchdown(match: Match) -> Iterator[Entry]:
    record = read(match.sheet)
    if record and (verdict := record.shootout.verdict) and (scorer := _marked(match).get(verdict.scorer or 0)):
        yield earn(match_part.read(match.sheet), scorer, entries.TOUCHDOWN, Deed.TOUCHDOWN)


def keep_records(match: Match) -> Iterator[Entry]:
    if (record := read(match.sheet)) is None:
        return
    players = _marked(match)
    played = record.shootout.played
    for kind, results in (
        (entries.ATTACKED, Counter((duel.attacker, end.succeeds) for duel, end in played)),
        (entries.SWEPT, Counter((duel.sweeper, not end.succeeds) for duel, end in played)),
    ):
        for pk in dict.fromkeys(pk for pk, _won in results if pk in players):
            won = results[pk, True]
            yield effect(players[pk], kind, 0, entries.AttemptsWon(won=won, attempts=won + results[pk, False]))
