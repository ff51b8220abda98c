"""Play-offs from the table, and changes to a bracket that a commissioner decides."""

from collections import Counter
from collections.abc import Mapping, Sequence
from datetime import date

from django.utils.translation import gettext as _

from leagues.access import Actor, require
from leagues.errors import Refused
from leagues.journal import kinds
from leagues.journal.recording import record
from leagues.models import Conflict, Entrant, Fixture, Season, Tie
from leagues.rules.knockout import keep_apart, rounds_for
from leagues.seasons.table import Standing, Table
from leagues.services.calendar import add_rounds, current, take_all_out, unfinished
from leagues.services.progress import plant, progress, require_room_for_third
from leagues.services.review import review
from leagues.services.writing import writing
from ledger.dice import chance


def qualifiers(table: Table, per_table: int, *, apart: bool = False) -> dict[int, int]:
    """Seeds by entrant, for the best of each division. Within one table, teams that are level share a seed."""
    best = [[row for row in group.rows if not row.entrant.withdrawn][:per_table] for group in table.groups]
    if apart or len(best) == 1:
        return {row.entrant.pk: row.place for rows in best for row in rows}
    best.sort(key=lambda rows: -rows[0].points if rows else 0)
    tiers = [(group, tier) for tier in range(per_table) for group, rows in enumerate(best) if tier < len(rows)]
    return {best[group][tier].entrant.pk: seed for seed, (group, tier) in enumerate(keep_apart(tiers), 1)}


def fingerprint(table: Table) -> str:
    """Changes with the order of the table."""
    return " ".join(f"{row.entrant.pk}:{row.place}" for row in table.rows if not row.entrant.withdrawn)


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
    """Draw play-offs. `seeds` are by entrant, and lots split equal ones. `apart` gives each division a bracket."""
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
        fields = [[row for row in chosen if division in (None, row.entrant.division)] for division in divisions]
        if min(map(len, fields)) < 2:
            raise Refused(_("A bracket needs two teams or more."))
        if third_place:
            require_room_for_third(list(map(len, fields)))
        dropped = _drop_empty_rounds(season)
        rounds = add_rounds(season, rounds_for(max(map(len, fields))), first_deadline, knock_out=True)
        for division, rows in zip(divisions, fields, strict=True):
            field = [row.entrant for row in rows]
            plant(season, rounds, field, third_place, division=division, cuts=_cuts(rows), dropped=dropped)
        drawn = {"entrants": [row.entrant.competitor for row in chosen], "third_place": third_place}
        record(actor, kinds.PLAY_OFFS_DRAWN, season, new=drawn | {"deadline": first_deadline})
        progress(season)


def _cuts(rows: Sequence[Standing]) -> dict[int, int]:
    """One that the commissioner has let in from below the cut has no place to keep."""
    places = Counter(row.entrant.division_id for row in rows)
    return {row.entrant.pk: cut for row in rows if row.place <= (cut := places[row.entrant.division_id])}


def _drop_empty_rounds(season: Season) -> list[str]:
    """Delete the empty rounds at the end of the season. Returns their deadlines."""
    deadlines: list[str] = []
    for round_ in season.rounds.filter(number__gt=max(season.paired, 1)).order_by("-number"):
        if round_.fixtures.exists():
            break
        deadlines.insert(0, round_.deadline.isoformat())
        round_.delete()
    return deadlines


def undo(actor: Actor, season: Season) -> None:
    require(actor.runs(season.league_id))
    with writing(actor.league):
        _take_down(actor, current(season))
        review(actor.league, [season.owner])


def _take_down(actor: Actor, season: Season) -> None:
    if not season.has_table:
        raise Refused(_("This season has no play-offs."))
    if not season.brackets.exists():  # Taken down by an earlier tap.
        return
    take_all_out(season.league.fixtures.filter(tie__bracket__season=season))
    dropped = season.brackets.values_list("dropped", flat=True).first() or []
    season.brackets.all().delete()
    record(actor, kinds.PLAY_OFFS_UNDONE, season)
    season.rounds.filter(to_final__isnull=False, fixtures=None).delete()
    kept = season.rounds.filter(to_final__isnull=False).update(to_final=None)
    for number, round_ in enumerate(season.rounds.all(), 1):
        season.rounds.filter(pk=round_.pk).update(number=number)
    for deadline in dropped[kept:]:
        add_rounds(season, 1, date.fromisoformat(deadline))


def season_of(conflict: Conflict) -> Season:
    return Entrant.objects.select_related("season").get(pk=conflict.subject_id).season


def take_down(actor: Actor, conflict: Conflict) -> None:
    _take_down(actor, current(season_of(conflict)))


def unseat(actor: Actor, conflict: Conflict) -> None:
    season = current(season_of(conflict))
    tie = Tie.objects.get(pk=conflict.data["tie"])
    tie.places[conflict.data["side"]] = None
    take_all_out(_reopen(tie))
    progress(season)


def undo_walkovers(entrant: Entrant) -> None:
    """Take back the walkovers that an entrant's withdrawal gave away. The caller holds the league's lock."""
    for pk in Tie.objects.filter(bracket__season=entrant.season_id).values_list("pk", flat=True):
        tie = Tie.objects.get(pk=pk)  # An earlier one may have emptied it.
        if entrant.pk in tie.places and tie.walkover not in (None, entrant.pk):
            take_all_out(_reopen(tie))


def _reopen(tie: Tie) -> list[Fixture]:
    """Undo a tie's outcome, and empty every later place that it led to. Returns the fixtures that have to go."""
    fixtures = [tie.fixture] if tie.fixture else []
    tie.walkover, tie.fixture = None, None
    tie.save()
    for later in Tie.objects.filter(bracket=tie.bracket_id, to_final=tie.to_final - 1):
        for side in (0, 1):
            if later.slot.feeder(side) == tie.slot and later.places[side] is not None:
                later.places[side] = None
                fixtures += _reopen(later)
    return fixtures
