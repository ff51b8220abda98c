"""Play-offs from the table, and changes to a bracket that a commissioner decides."""

from collections import Counter
from collections.abc import Mapping, Sequence
from datetime import date

from django.db.models import QuerySet
from django.utils.translation import gettext as _

from leagues.access import Actor, require
from leagues.models import Conflict, Entrant, Fixture, Season, Status, Tie
from leagues.rules.knockout import rounds_for
from leagues.services.calendar import add_rounds, current, take_out
from leagues.services.conflicts import review
from leagues.services.progress import plant, progress
from leagues.services.swiss import league_fixtures
from leagues.services.writing import Refused, writing
from leagues.table import Row, Table
from ledger.dice import chance


def unfinished(season: Season) -> QuerySet[Fixture]:
    return league_fixtures(season).exclude(report__status=Status.SETTLED)


def qualifiers(table: Table, each: int, *, apart: bool = False) -> dict[int, int]:
    """Seeds by entrant, for the best of each division. Those from one division meet as late as they can."""
    best = [[row for row in group.rows if not row.entrant.withdrawn][:each] for group in table.groups]
    if apart:
        return {row.entrant.pk: seed for rows in best for seed, row in enumerate(rows, 1)}
    best.sort(key=lambda rows: -rows[0].points if rows else 0)
    tiers = (rows[tier] for tier in range(each) for rows in best if tier < len(rows))
    return {row.entrant.pk: seed for seed, row in enumerate(tiers, 1)}


def draw(
    actor: Actor,
    season: Season,
    seeds: Mapping[int, int],
    first_deadline: date,
    *,
    third_place: bool = False,
    apart: bool = False,
    anyway: bool = False,
) -> None:
    """`seeds` are by entrant; equal ones are drawn by lot. `apart`: each division has a bracket of its own."""
    require(actor.runs(season.league_id))
    with writing(actor.league):
        season = current(season)
        if season.brackets.exists():
            raise Refused(_("This season already has its knock-out."))
        if not anyway and unfinished(season).exists():
            raise Refused(_("Some results are still to come, and the play-offs follow the table."), "anyway")
        table = Table(actor.league, season)
        chosen = [row for row in table.rows if row.entrant.pk in seeds and not row.entrant.withdrawn]
        chosen = sorted(chance().sample(chosen, len(chosen)), key=lambda row: seeds[row.entrant.pk])
        divisions = list(table.divisions) if apart else [None]
        fields = [[row for row in chosen if each in (None, row.entrant.division)] for each in divisions]
        if min(map(len, fields)) < 2:
            raise Refused(_("A bracket needs two teams or more."))
        _drop_empty_rounds(season)
        rounds = add_rounds(season, rounds_for(max(map(len, fields))), first_deadline, knock_out=True)
        for division, rows in zip(divisions, fields, strict=True):
            plant(season, rounds, [row.entrant for row in rows], third_place, division=division, cuts=_cuts(rows))
        progress(season)


def _cuts(rows: Sequence[Row]) -> dict[int, int]:
    """One that the commissioner has let in from below the cut has no place to keep."""
    places = Counter(row.entrant.division_id for row in rows)
    return {row.entrant.pk: cut for row in rows if row.place <= (cut := places[row.entrant.division_id])}


def _drop_empty_rounds(season: Season) -> None:
    for round_ in season.rounds.filter(number__gt=max(season.paired, 1)).order_by("-number"):
        if round_.fixtures.exists():
            return
        round_.delete()


def undo(actor: Actor, season: Season) -> None:
    require(actor.runs(season.league_id))
    with writing(actor.league):
        _take_down(current(season))
        review(actor.league, [season.owner])


def _take_down(season: Season) -> None:
    require(season.has_table)
    for fixture in season.league.fixtures.filter(tie__bracket__season=season):
        take_out(fixture)
    season.brackets.all().delete()
    _drop_empty_rounds(season)
    season.rounds.update(to_final=None)


def season_of(conflict: Conflict) -> Season:
    return Entrant.objects.select_related("season").get(pk=conflict.subject_id).season


def take_down(actor: Actor, conflict: Conflict) -> None:
    _take_down(current(season_of(conflict)))


def unseat(actor: Actor, conflict: Conflict) -> None:
    season = current(season_of(conflict))
    _unseat(Tie.objects.get(pk=conflict.data["tie"]), conflict.data["side"])
    progress(season)


def _unseat(tie: Tie, side: int) -> None:
    """Empty a place, and every later one that it led to."""
    for later in Tie.objects.filter(bracket=tie.bracket_id, to_final=tie.to_final - 1):
        for its_side in (0, 1):
            if later.slot.feeder(its_side) == tie.slot and later.places[its_side] is not None:
                _unseat(later, its_side)
    if tie.fixture:
        take_out(tie.fixture)
    tie.places[side], tie.walkover, tie.fixture = None, None, None
    tie.save()
