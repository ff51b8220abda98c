"""Teams that join a season late, drop out of it, or change coach."""

from collections import defaultdict
from datetime import timedelta

from django.db.models import Max
from django.utils.translation import gettext as _

from leagues import limits
from leagues.access import Actor, require
from leagues.errors import Refused, within_limit
from leagues.journal import kinds
from leagues.journal.recording import record
from leagues.models import Competitor, Division, Entrant, Fixture, Format, Member, Season, Side, Stage
from leagues.models.reports import EDITABLE
from leagues.rules.schedule import catch_up
from leagues.services.calendar import (
    add_fixtures,
    add_rounds,
    cancel,
    current,
    league_fixtures,
    uncancel,
    why_undecided,
)
from leagues.services.competitors import hand_to, require_present
from leagues.services.forfeits import forfeit
from leagues.services.playoffs import undo_walkovers
from leagues.services.progress import progress
from leagues.services.review import review
from leagues.services.seasons import ALL_PLAY_ALL, require_league_stage
from leagues.services.writing import writing


def join_late(actor: Actor, season: Season, competitor: Competitor, division: Division | None = None) -> Entrant:
    """Enter a latecomer. In a round robin it meets everyone in its division, in the rounds still ahead."""
    require(actor.runs(season.league_id) and actor.runs(competitor.league_id))
    with writing(actor.league):
        season = current(season)
        if entered := season.entrants.filter(competitor=competitor).first():
            return entered
        require_present(actor.league, [competitor])
        require_league_stage(season)
        if (division.season_id != season.pk) if division else season.divisions.exists():
            raise Refused(_("Choose one of the season’s divisions."), "division")
        within_limit(season.entrants.count(), limits.ENTRANTS, _("teams in a season"))
        rivals = list(season.entrants.filter(division=division, withdrawn=False).order_by("seed", "pk"))
        seed = (season.entrants.aggregate(last=Max("seed"))["last"] or 0) + 1
        entrant = season.entrants.create(competitor=competitor, division=division, seed=seed)
        if season.format in ALL_PLAY_ALL:
            _catch_up(season, entrant, rivals)
        record(actor, kinds.JOINED_LATE, entrant, new={"division": division} if division else {})
        return entrant


def _catch_up(season: Season, entrant: Entrant, rivals: list[Entrant]) -> None:
    matches = [(entrant, rival) if index % 2 else (rival, entrant) for index, rival in enumerate(rivals)]
    if season.format == Format.DOUBLE:
        matches += [(away, home) for home, away in matches]
    today = season.league.today()
    rounds = list(season.rounds.filter(deadline__gte=today))
    playing = Side.objects.filter(fixture__in=league_fixtures(season)).values_list("fixture__round", "competitor")
    busy: dict[int, set[int]] = {round_.pk: set() for round_ in rounds}
    for round_id, competitor in playing:
        busy.get(round_id, set()).add(competitor)
    opponents = [(away if home == entrant else home).competitor_id for home, away in matches]
    indexes = catch_up(opponents, list(busy.values()))
    if (more := max(indexes, default=-1) + 1 - len(rounds)) > 0:
        rounds += add_rounds(season, more, None if rounds else today + timedelta(days=season.days_per_round))
    add_fixtures(season, ((rounds[index], match) for index, match in zip(indexes, matches, strict=True)))


def _withdrawal(entrant: Entrant) -> str:
    return f"withdrawal:{entrant.pk}"


def drop_out(actor: Actor, entrant: Entrant, reason: str, *, forfeits: bool) -> None:
    """Withdraw an entrant. Its results stand. Other fixtures are forfeited or cancelled; Swiss and knock-out ones
    are always forfeited."""
    require(actor.runs(entrant.season.league_id))
    with writing(actor.league):
        season = current(entrant.season)
        if not Entrant.objects.filter(pk=entrant.pk, withdrawn=False).update(withdrawn=True):
            return
        own = actor.league.fixtures.filter(round__season=season, sides__competitor=entrant.competitor_id)
        if words := why_undecided(own):
            raise Refused(words)
        forfeits = forfeits or season.format == Format.SWISS
        fates = defaultdict(list)
        for fixture in own.filter(report__status__in=EDITABLE).with_details():
            is_lost = fixture.stage == Stage.KNOCK_OUT or (forfeits and fixture.stage == Stage.LEAGUE)
            fates["forfeited" if is_lost else "cancelled"].append(fixture)
        record(actor, kinds.DROPPED_OUT, entrant, new=fates, reason=reason)
        cancel([fixture.pk for fixture in fates["cancelled"]], _withdrawal(entrant))
        for fixture in fates["forfeited"]:
            forfeit(actor, fixture, [fixture.competitors.index(entrant.competitor)], reason)
        progress(season)
        review(actor.league, [season.owner])


def come_back(actor: Actor, entrant: Entrant) -> None:
    """Undo a withdrawal. Cancelled fixtures and walkovers reopen, but forfeits stand until they are voided."""
    require(actor.runs(entrant.season.league_id))
    with writing(actor.league):
        season = current(entrant.season)
        if not Entrant.objects.filter(pk=entrant.pk, withdrawn=True).update(withdrawn=False):
            return
        record(actor, kinds.CAME_BACK, entrant)
        cancelled = Fixture.objects.filter(round__season=season, cancelled_with=_withdrawal(entrant))
        for other in season.entrants.filter(withdrawn=True):
            cancelled.filter(sides__competitor=other.competitor_id).update(cancelled_with=_withdrawal(other))
        uncancel([fixture.pk for fixture in cancelled])
        if season.format in ALL_PLAY_ALL and not season.brackets.exists():
            own = Fixture.objects.filter(
                round__season=season, stage=Stage.LEAGUE, sides__competitor=entrant.competitor_id
            )
            rivals = season.entrants.filter(division=entrant.division_id, withdrawn=False).exclude(pk=entrant.pk)
            _catch_up(season, entrant, list(rivals.exclude(competitor__sides__fixture__in=own)))
        undo_walkovers(entrant)
        progress(season)
        review(actor.league, [season.owner])


def change_coach(actor: Actor, competitor: Competitor, coach: Member) -> None:
    require(actor.runs(competitor.league_id))
    with writing(actor.league):
        hand_to(actor, Competitor.objects.get(pk=competitor.pk), coach)
