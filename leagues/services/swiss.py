"""Pairing a Swiss season, one round at a time."""

from collections import Counter, defaultdict
from dataclasses import dataclass

from django.db.models import QuerySet
from django.utils.translation import gettext as _

from leagues import limits
from leagues.access import Actor, require
from leagues.errors import Refused
from leagues.journal import kinds
from leagues.journal.recording import record
from leagues.models import Bye, Fixture, Format, Round, Season, Side
from leagues.rules import swiss
from leagues.seasons.table import Table
from leagues.services.calendar import add_fixtures, current, league_fixtures, take_all_out, unfinished
from leagues.services.progress import progress
from leagues.services.writing import writing


def most_rounds(teams: int) -> int:
    return min(teams - 1, limits.SWISS_ROUNDS)


def next_round(season: Season) -> Round | None:
    if season.format != Format.SWISS or season.closed_at or season.brackets.exists():
        return None
    return season.rounds.filter(number=season.paired + 1).first()


def outstanding(season: Season) -> QuerySet[Fixture]:
    """The fixtures of the rounds paired so far whose results are not in the table."""
    return unfinished(season).filter(round__number__lte=season.paired)


def pair_next(actor: Actor, season: Season, number: int, *, anyway: bool = False) -> None:
    """Pair the next Swiss round. `number` is that round's, so that a second tap pairs nothing."""
    require(actor.runs(season.league_id))
    with writing(actor.league):
        season = current(season)
        if number <= season.paired:
            return
        if (round_ := next_round(season)) is None or round_.number != number:
            raise Refused(_("This season has no such round to pair."))
        if not anyway and outstanding(season).exists():
            raise Refused(_("Some results are still to come, and the pairing follows the table."), "anyway")
        pair(season, round_)
        record(actor, kinds.ROUND_PAIRED, round_)
        progress(season)


@dataclass
class _Past:
    """What the earlier rounds gave each competitor."""

    met: dict[int, set[int]]
    balance: Counter[int]
    playing: set[int]  # In the round to pair, where a commissioner has put them.


def _past(season: Season, round_: Round) -> _Past:
    past, sides = _Past(defaultdict(set), Counter(), set()), defaultdict(list)
    rows = Side.objects.filter(fixture__in=league_fixtures(season))
    for fixture, round_id, paired_in, competitor, position in rows.values_list(
        "fixture", "fixture__round", "fixture__paired_in", "competitor", "position"
    ):
        sides[fixture].append(competitor)
        past.balance[competitor] += -1 if position else 1
        past.playing |= {competitor} if (round_id, paired_in) == (round_.pk, None) else set()
    for competitors in sides.values():
        for competitor in competitors:
            past.met[competitor].update(competitors)
    return past


def pair(season: Season, round_: Round) -> None:
    """The caller holds the league's lock."""
    table, past = Table(season.league, season), _past(season, round_)
    byes = Counter(Bye.objects.standing().filter(round__season=season).values_list("entrant", flat=True))
    entrants = {entrant.competitor_id: entrant for entrant in table.entrants.values()}
    for group in table.groups:
        contenders = [
            swiss.Contender(key, row.points, frozenset(past.met[key]), byes[row.entrant.pk], past.balance[key])
            for row in sorted(group.rows, key=lambda row: (row.place, row.entrant.seed))
            if (key := row.entrant.competitor_id) not in past.playing and not row.entrant.withdrawn
        ]
        if not contenders:
            continue
        if (pairing := swiss.pair(contenders, season.rounds.count() - round_.number)) is None:
            raise Refused(_("Every pairing would hold a rematch or a second bye. Draw play-offs, or close the season."))
        matches = ((round_, [entrants[pk] for pk in match]) for match in pairing.matches)
        add_fixtures(season, matches, paired_in=round_.number)
        if pairing.bye:
            round_.byes.create(entrant=entrants[pairing.bye])
    season.paired = round_.number
    season.save(update_fields=["paired"])


def unpair(actor: Actor, season: Season, number: int) -> None:
    """Take back the round paired last."""
    require(actor.runs(season.league_id))
    with writing(actor.league):
        season = current(season)
        if 0 < number == season.paired and not season.brackets.exists():
            take_all_out(league_fixtures(season).filter(paired_in=number))
            Bye.objects.filter(round__season=season, round__number=number).delete()
            Season.objects.filter(pk=season.pk).update(paired=number - 1)
            record(actor, kinds.ROUND_UNPAIRED, season.rounds.get(number=number))
            progress(season)
