"""Drawing a season and dating its fixtures."""

from collections.abc import Sequence
from datetime import date, datetime, timedelta

from django.utils.translation import gettext as _

from leagues import limits
from leagues.access import Actor, require
from leagues.models import Competitor, Entrant, Fixture, Report, Revision, Round, Season, Side, Status
from leagues.rules.schedule import round_robin
from leagues.services.writing import Refused, require_new_name, within_limit, writing
from ledger.dice import chance


def draw_season(
    actor: Actor, name: str, competitors: Sequence[Competitor], first_deadline: date, days_per_round: int
) -> Season:
    """A single round robin, in an order drawn by lot."""
    league = actor.league
    require(actor.commissions and all(each.league_id == league.pk for each in competitors))
    if not 2 <= len(competitors) <= limits.ENTRANTS:
        raise Refused(_("A season takes from 2 to %(most)s teams.") % {"most": limits.ENTRANTS}, "competitors")
    with writing(league):
        within_limit(league.seasons.count(), limits.SEASONS, _("seasons in a league"))
        require_new_name(name, league.seasons.values_list("name", flat=True))
        season = league.seasons.create(name=name)
        Entrant.objects.bulk_create(Entrant(season=season, competitor=each) for each in competitors)
        for index, pairs in enumerate(round_robin(chance().sample(competitors, len(competitors)))):
            deadline = first_deadline + timedelta(days=index * days_per_round)
            round_ = season.rounds.create(number=index + 1, deadline=deadline)
            fixtures = Fixture.objects.bulk_create(Fixture(league=league, round=round_) for _pair in pairs)
            Report.objects.bulk_create(Report(fixture=fixture) for fixture in fixtures)
            Side.objects.bulk_create(
                Side(fixture=fixture, competitor=competitor, position=position)
                for fixture, pair in zip(fixtures, pairs, strict=True)
                for position, competitor in enumerate(pair)
            )
        return season


def has_begun(season: Season) -> bool:
    begun = Report.objects.filter(fixture__round__season=season).exclude(status=Status.OPEN)
    return begun.exists() or Revision.objects.filter(fixture__round__season=season).exists()


def undo_draw(actor: Actor, season: Season) -> None:
    require(actor.runs(season.league_id))
    with writing(actor.league):
        if has_begun(season):
            raise Refused(_("A report has been started in this season, so its draw stands."))
        season.delete()


def set_deadline(actor: Actor, round_: Round, deadline: date) -> None:
    require(actor.runs(round_.season.league_id))
    with writing(actor.league):
        Round.objects.filter(pk=round_.pk).update(deadline=deadline)


def schedule(actor: Actor, fixture: Fixture, when: datetime | None) -> None:
    require(actor.reports_on(fixture))
    with writing(actor.league):
        if not Report.objects.get(fixture=fixture).is_editable:
            raise Refused(_("This match has been reported; its date is the one in the report."))
        fixture.scheduled_at = when
        fixture.save(update_fields=["scheduled_at"])
