"""Adding, moving and removing one fixture."""

from collections.abc import Sequence
from datetime import datetime

from django.db.models import Q
from django.utils.translation import gettext as _

from leagues import limits
from leagues.access import Actor, require
from leagues.errors import Refused, within_limit
from leagues.journal import kinds
from leagues.journal.recording import record, record_change
from leagues.models import Bye, Competitor, Entrant, Fixture, Format, Round, Season, Side, Stage
from leagues.models.reports import EDITABLE
from leagues.services.calendar import add_fixtures, current, take_out, uncancel
from leagues.services.competitors import require_present
from leagues.services.drafts import refresh_report, require_editable
from leagues.services.progress import progress
from leagues.services.writing import writing


def open_stages(season: Season, *, commissions: bool) -> list[Stage]:
    """The kinds of fixture that a commissioner, or else a coach, may add to a season."""
    if season.closed_at:
        return []
    may_count = season.has_table and (commissions or season.format == Format.OPEN)
    return [Stage.LEAGUE, Stage.FRIENDLY] if may_count and not season.brackets.exists() else [Stage.FRIENDLY]


def stages_for(actor: Actor, season: Season) -> list[Stage]:
    return open_stages(season, commissions=actor.commissions) if actor.plays else []


def arrange(
    actor: Actor, round_: Round, competitors: Sequence[Competitor], stage: Stage, when: datetime | None = None
) -> Fixture:
    """Add a fixture between these competitors, the home side first."""
    require(round_.season.league_id == actor.league.pk and actor.plays)
    if not any(map(actor.manages, competitors)):
        raise Refused(_("One of the teams must be yours."), "home")
    if len(set(competitors)) < max(len(competitors), 2):
        raise Refused(_("A team cannot play itself."), "away")
    if len(competitors) > (most := actor.league.game.most_sides):
        raise Refused(_("A match has %(most)s sides at most.") % {"most": most}, "others")
    with writing(actor.league):
        season = current(round_.season)
        if stage not in stages_for(actor, season):
            raise Refused(_("Only a friendly can be added to this season."), "stage")
        entrants = _check(season, round_, competitors, stage)
        require_present(actor.league, competitors)
        if not actor.commissions:
            for competitor in competitors:
                ahead = Fixture.objects.filter(sides__competitor=competitor, arranged=True, report__status__in=EDITABLE)
                within_limit(ahead.count(), limits.ARRANGED, _("arranged fixtures to play for one team"))
        (fixture,) = add_fixtures(season, [(round_, entrants)], stage)
        fixture.scheduled_at, fixture.arranged = when, not actor.commissions
        fixture.save()
        record(actor, kinds.FIXTURE_ARRANGED, fixture, new={"stage": stage} | ({"scheduled_at": when} if when else {}))
        progress(season)
        return fixture


def _check(season: Season, round_: Round, sides: Sequence[Competitor], stage: str, own: int = 0) -> list[Entrant]:
    """Whether these sides may meet in that round. `own` is the fixture, if it exists already."""
    if not season.rounds.filter(pk=round_.pk).exists():
        raise Refused(_("This round is not one of the season’s."), "round")
    entered = {
        entrant.competitor_id: entrant for entrant in season.entrants.filter(competitor__in=sides, withdrawn=False)
    }
    for side in sides:
        if side.pk not in entered:
            raise Refused(_("%(team)s is not playing in this season.") % {"team": side})
    within_limit(round_.fixtures.exclude(pk=own).count(), limits.FIXTURES_PER_ROUND, _("fixtures in a round"))
    alike = season.league.fixtures.filter(round__season=season, stage=stage).exclude(pk=own).uncancelled()
    for side in sides:
        alike = alike.filter(sides__competitor=side)
    if season.format == Format.SWISS and stage == Stage.LEAGUE and alike.exists():
        raise Refused(_("These teams already meet in this season, and Swiss rounds have no rematch."))
    if any(other.sides.count() == len(sides) for other in alike.filter(round=round_, report__status__in=EDITABLE)):
        raise Refused(_("These teams already have a fixture to play in this round."))
    return [entered[side.pk] for side in sides]


def _require_free(fixture: Fixture) -> None:
    if fixture.stage == Stage.KNOCK_OUT:
        raise Refused(_("This fixture belongs to a bracket. Give it another date, or record a forfeit."))


def move(actor: Actor, fixture: Fixture, round_: Round, home: Competitor | None = None) -> None:
    """Move a fixture to another round, and with `home` to that team's ground."""
    require(actor.runs(fixture.league_id))
    _require_free(fixture)
    with writing(actor.league):
        season, report = current(fixture.round.season), refresh_report(fixture)
        require_editable(report)
        if round_.to_final is not None and fixture.stage == Stage.LEAGUE:
            raise Refused(_("A match that counts in the table cannot be in a knock-out round."), "round")
        _check(season, round_, fixture.competitors, fixture.stage, fixture.pk)
        order = [side.competitor for side in Side.objects.filter(fixture=fixture).select_related("competitor")]
        if home and home.pk != order[0].pk:
            if report.edits or fixture.rolls.exists():
                raise Refused(_("Its report has been started, so its sides stay as they are."), "home")
            for position, competitor in enumerate(sorted(order, key=lambda competitor: competitor.pk != home.pk)):
                fixture.sides.filter(position=position).update(competitor=competitor)
        former = {"round": Round.objects.get(fixtures=fixture), "home": order[0]}
        if record_change(actor, kinds.FIXTURE_MOVED, fixture, former, {"round": round_, "home": home or order[0]}):
            Fixture.objects.filter(pk=fixture.pk).update(round=round_)
        progress(season)


def may_remove(actor: Actor, fixture: Fixture) -> bool:
    return actor.runs(fixture.league_id) or (fixture.arranged and actor.reports_on(fixture))


def why_not_removed(actor: Actor, fixture: Fixture) -> str:
    if not actor.commissions and fixture.rolls.exists():  # Arranging it again would bring new dice.
        return _("The server has rolled dice for this match, so only a commissioner can call it off.")
    return ""


def remove(actor: Actor, fixture: Fixture) -> bool:
    """Returns whether it was deleted, rather than cancelled."""
    require(may_remove(actor, fixture))
    _require_free(fixture)
    with writing(actor.league):
        report = refresh_report(fixture)
        if reason := why_not_removed(actor, fixture):
            raise Refused(reason)
        if report.is_cancelled:
            return False
        record(actor, kinds.FIXTURE_CALLED_OFF, fixture)
        was_deleted = take_out(fixture)
        progress(current(fixture.round.season, even_closed=True))
        return was_deleted


def restore(actor: Actor, fixture: Fixture) -> None:
    require(actor.runs(fixture.league_id))
    _require_free(fixture)
    with writing(actor.league):
        season = current(fixture.round.season)
        if refresh_report(fixture).is_cancelled:
            _check(season, fixture.round, fixture.competitors, fixture.stage, fixture.pk)
            uncancel([fixture.pk])
            record(actor, kinds.FIXTURE_RESTORED, fixture)
            progress(season)


def displaced_byes(fixture: Fixture) -> list[Entrant]:
    byes = Bye.objects.filter(round=fixture.round, entrant__competitor__in=fixture.competitors)
    return [bye.entrant for bye in byes.exclude(pk__in=byes.standing())]


def doubled(fixture: Fixture) -> list[Competitor]:
    """Its sides that have another match for the table in its round, in a season where that is unusual."""
    if fixture.stage != Stage.LEAGUE or fixture.round.season.format == Format.OPEN:
        return []
    others = Fixture.objects.filter(~Q(pk=fixture.pk), round=fixture.round, stage=Stage.LEAGUE).uncancelled()
    return [competitor for competitor in fixture.competitors if others.filter(sides__competitor=competitor).exists()]
