"""Drawing a season, and dating its rounds and fixtures."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from datetime import date, datetime

from django.db.models import Q
from django.utils.translation import gettext as _

from leagues import limits
from leagues.access import Actor, require
from leagues.errors import Refused, within_limit
from leagues.journal import kinds
from leagues.journal.recording import record, record_change
from leagues.models import Competitor, Entrant, Fixture, Format, League, Report, Round, Season, Status
from leagues.plugins import settlement_of
from leagues.rules.knockout import rounds_for
from leagues.rules.schedule import double_round_robin, round_robin, share_out
from leagues.rules.scoring import Scoring
from leagues.rules.standings import HEAD_TO_HEAD, OPPOSITION
from leagues.services import swiss
from leagues.services.calendar import add_fixtures, add_rounds, current, try_delete
from leagues.services.competitors import require_present
from leagues.services.drafts import refresh_report, why_locked
from leagues.services.progress import plant, progress, require_room_for_third
from leagues.services.writing import is_taken, require_new_name, writing
from ledger.dice import chance

ALL_PLAY_ALL = {Format.ROUND_ROBIN: round_robin, Format.DOUBLE: double_round_robin}


@dataclass(frozen=True)
class Shape:
    """How a season is drawn. `seeds` and `placed` are by competitor id; lots split seeds, and share out the rest."""

    format: Format = Format.ROUND_ROBIN
    divisions: Sequence[str] = ()
    placed: Mapping[int, int] = field(default_factory=dict)  # Indexes into `divisions`.
    seeds: Mapping[int, int] = field(default_factory=dict)
    rounds: int | None = None  # Of Swiss or open play.
    third_place: bool = False


def draw_season(
    actor: Actor,
    name: str,
    competitors: Sequence[Competitor],
    first_deadline: date,
    days_per_round: int,
    shape: Shape | None = None,
) -> Season:
    """Create a season with its fixtures. Without a shape, it is a single round robin in an order drawn by lot."""
    league, shape = actor.league, shape or Shape()
    require(actor.commissions and all(competitor.league_id == league.pk for competitor in competitors))
    check_entry(len(competitors), shape.divisions)
    groups = _groups(competitors, shape)
    count = _rounds(shape, list(map(len, groups)))
    if shape.third_place and shape.format == Format.KNOCK_OUT:
        require_room_for_third(list(map(len, groups)))
    with writing(league):
        require_present(league, competitors)
        season = start_season(league, name, shape.format, days_per_round)
        rounds = add_rounds(season, count, first_deadline, knock_out=shape.format == Format.KNOCK_OUT)
        for index, group in enumerate(groups):
            division = season.divisions.create(name=shape.divisions[index]) if shape.divisions else None
            entrants = Entrant.objects.bulk_create(
                Entrant(season=season, competitor=competitor, division=division, seed=seed)
                for seed, competitor in enumerate(group, 1)
            )
            if shape.format in ALL_PLAY_ALL:
                drawn = zip(rounds, ALL_PLAY_ALL[shape.format](entrants), strict=False)
                add_fixtures(season, ((round_, pair) for round_, pairs in drawn for pair in pairs))
            elif shape.format == Format.KNOCK_OUT:
                plant(season, rounds, entrants, shape.third_place, division=division)
        if shape.format == Format.SWISS:
            swiss.pair(season, rounds[0])
        progress(season)
        draw = {"format": shape.format, "entrants": list(competitors), "deadline": first_deadline}
        record(actor, kinds.SEASON_DRAWN, season, new=draw)
        return season


def start_season(league: League, name: str, format: Format, days_per_round: int = 14) -> Season:
    """Create a season with no entrant and no round yet. The caller holds the league's lock."""
    within_limit(league.seasons.count(), limits.SEASONS, _("seasons in a league"))
    require_new_name(name, league.seasons.values_list("name", flat=True))
    season = Season(league=league, name=name, format=format, days_per_round=days_per_round)
    season.scoring = _scoring(league, format)
    season.save()
    return season


def check_entry(teams: int, divisions: Sequence[str]) -> None:
    if not 2 <= teams <= limits.ENTRANTS:
        raise Refused(_("A season takes from 2 to %(most)s teams.") % {"most": limits.ENTRANTS}, "competitors")
    if len(divisions) > (most := min(limits.DIVISIONS, teams // 2)):
        raise Refused(_("These teams can make %(most)s divisions at most.") % {"most": most}, "divisions")
    for index, name in enumerate(divisions):
        if is_taken(name, divisions[:index]):
            raise Refused(_("Two divisions are named “%(name)s”.") % {"name": name}, "divisions")


def _groups(competitors: Sequence[Competitor], shape: Shape) -> list[list[Competitor]]:
    by_lot = chance().sample(competitors, len(competitors))
    seeded = sorted(by_lot, key=lambda competitor: shape.seeds.get(competitor.pk, limits.ENTRANTS + 1))
    groups = share_out(seeded, len(shape.divisions) or 1)
    if shape.placed:
        groups = [
            [competitor for competitor in seeded if shape.placed.get(competitor.pk) == index]
            for index in range(len(groups))
        ]
        for competitor in (competitor for competitor in seeded if not any(competitor in group for group in groups)):
            min(groups, key=len).append(competitor)
    for name, group in zip(shape.divisions, groups, strict=False):
        if len(group) < 2:
            raise Refused(_("The division “%(name)s” needs two teams or more.") % {"name": name})
    return groups


def _rounds(shape: Shape, sizes: Sequence[int]) -> int:
    if shape.format in ALL_PLAY_ALL:
        return len(ALL_PLAY_ALL[shape.format](range(max(sizes))))
    if shape.format == Format.KNOCK_OUT:
        return rounds_for(max(sizes))
    if shape.format == Format.OPEN:
        return shape.rounds or 1
    most = swiss.most_rounds(min(sizes))
    if shape.rounds and shape.rounds > most:
        raise Refused(_("These teams can play %(most)s Swiss rounds at most.") % {"most": most}, "rounds")
    return shape.rounds or min(rounds_for(max(sizes)), most)


def _scoring(league: League, format: Format) -> Scoring:
    """Carry over the last season's scoring, if any. Opponents' points come and go with Swiss rounds."""
    previous = league.seasons.first()
    scoring = previous.scoring if previous else Scoring()
    order = (
        (*settlement_of(league).tie_breaks(league), HEAD_TO_HEAD) if scoring.tie_breaks is None else scoring.tie_breaks
    )
    is_swiss = format == Format.SWISS
    if is_swiss != (previous is not None and previous.format == Format.SWISS):
        order = (*[OPPOSITION] * is_swiss, *(key for key in order if key != OPPOSITION))
    return replace(scoring, tie_breaks=order)


def has_begun(season: Season) -> bool:
    touched = ~Q(status__in=(Status.OPEN, Status.CANCELLED)) | Q(edits__gt=0) | Q(revision__isnull=False)
    entries = season.league.entries.filter(subject_type="entrant", subject_id__in=season.entrants.values("pk"))
    return Report.objects.filter(touched, fixture__round__season=season).exists() or entries.exists()


def undo_draw(actor: Actor, season: Season) -> None:
    require(actor.runs(season.league_id))
    with writing(actor.league):
        if has_begun(season) or not try_delete(season):
            raise Refused(_("A report has been started in this season, so its draw stands."))
        record(actor, kinds.DRAW_UNDONE, season)


def rename(actor: Actor, season: Season, name: str) -> None:
    require(actor.runs(season.league_id))
    with writing(actor.league):
        require_new_name(name, actor.league.seasons.exclude(pk=season.pk).values_list("name", flat=True))
        season = current(season, even_closed=True)
        former, season.name = season.name, name
        if record_change(actor, kinds.SEASON_RENAMED, season, {"name": former}, {"name": name}):
            season.save(update_fields=["name"])


def add_round(actor: Actor, season: Season, number: int, deadline: date) -> None:
    """Add a round. `number` is the new one's, so that a second tap adds nothing."""
    require(actor.runs(season.league_id))
    with writing(actor.league):
        season = current(season)
        require_league_stage(season)
        if season.rounds.count() + 1 == number:
            if season.format == Format.SWISS:
                within_limit(number - 1, limits.SWISS_ROUNDS, _("Swiss rounds"))
            (round_,) = add_rounds(season, 1, deadline)
            record(actor, kinds.ROUND_ADDED, round_, new={"deadline": deadline})


def require_league_stage(season: Season) -> None:
    if season.brackets.exists():
        raise Refused(_("The knock-out has been drawn, so this can no longer be done."))


def set_deadline(actor: Actor, round_: Round, deadline: date) -> None:
    require(actor.runs(round_.season.league_id))
    with writing(actor.league):
        stored = Round.objects.filter(pk=round_.pk)
        former = stored.values("deadline").first()
        if former and record_change(actor, kinds.DEADLINE_MOVED, round_, former, {"deadline": deadline}):
            stored.update(deadline=deadline)


def schedule(actor: Actor, fixture: Fixture, when: datetime | None) -> None:
    require(actor.reports_on(fixture))
    with writing(actor.league):
        report = refresh_report(fixture)
        if report.filed:
            raise Refused(_("This match has been reported; its date is the one in the report."))
        if report.is_cancelled:
            raise Refused(why_locked(report))
        former = Fixture.objects.values("scheduled_at").get(pk=fixture.pk)
        fixture.scheduled_at = when
        if record_change(actor, kinds.FIXTURE_DATED, fixture, former, {"scheduled_at": when}):
            fixture.save(update_fields=["scheduled_at"])
