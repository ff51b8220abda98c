"""What entering, renaming and handing over a competitor needs in every game. The caller holds the league's lock."""

from collections.abc import Iterable

from django.utils.translation import gettext as _

from leagues import limits, officials
from leagues.access import Actor, require
from leagues.errors import Refused, within_limit
from leagues.journal import kinds
from leagues.journal.recording import record, record_change
from leagues.models import Competitor, Entrant, League, Member, Role, Side, Status
from leagues.models.reports import FILED
from leagues.plugins import settlement_of
from leagues.services.writing import require_new_name


def admit(actor: Actor, competitor: Competitor, coach: Member) -> None:
    require(actor.runs(coach.league_id) or (actor.plays and coach == actor.member))
    _require_free_coach(coach)
    within_limit(actor.league.competitors.count(), limits.COMPETITORS, _("teams in a league"))
    competitor.league, competitor.coach = actor.league, coach
    competitor.content_version = League.objects.values_list("content_version", flat=True).get(pk=actor.league.pk)
    _require_free_name(competitor, competitor.name)
    competitor.save()
    record(actor, kinds.COMPETITOR_ENTERED, competitor, new={"coach": coach})


def rename(actor: Actor, competitor: Competitor, name: str) -> None:
    require(actor.manages(competitor))
    _require_free_name(competitor, name)
    former = Competitor.objects.values("name").get(pk=competitor.pk)
    competitor.name = name
    if record_change(actor, kinds.COMPETITOR_RENAMED, competitor, former, {"name": name}):
        competitor.save(update_fields=["name"])


def hand_to(actor: Actor, competitor: Competitor, coach: Member) -> None:
    if coach.pk != competitor.coach_id:
        require(actor.runs(competitor.league_id) and actor.runs(coach.league_id))
        pass_on(actor, competitor, coach)


def pass_on(actor: Actor, competitor: Competitor, coach: Member) -> None:
    """Hand a competitor to another coach. Its filed matches and closed seasons keep the one that they had."""
    _require_free_coach(coach)
    sides = Side.objects.filter(competitor=competitor.pk, former_coach=None)
    if unconfirmed := sides.filter(fixture__report__status=Status.SUBMITTED).first():
        # Or the new coach could confirm what the old one filed.
        words = _("The report of %(match)s has to be settled first.")
        raise Refused(words % {"match": unconfirmed.fixture}, "coach")
    sides.filter(fixture__report__status__in=FILED).update(former_coach=competitor.coach_id)
    past = Entrant.objects.filter(competitor=competitor.pk, former_coach=None, season__closed_at__isnull=False)
    past.update(former_coach=competitor.coach_id)
    record(actor, kinds.COACH_CHANGED, competitor, old={"coach": competitor.coach}, new={"coach": coach})
    competitor.coach = coach
    competitor.save(update_fields=["coach"])
    officials.coach_changed(actor, coach)


def require_present(league: League, competitors: Iterable[Competitor]) -> None:
    """Refuse competitors that can never play again."""
    if reason := next(iter(settlement_of(league).why_gone(list(competitors)).values()), ""):
        raise Refused(reason)


def _require_free_coach(coach: Member) -> None:
    if coach.role == Role.AUDITOR:
        raise Refused(_("An auditor cannot have a team."), "coach")
    within_limit(coach.competitors.count(), limits.COMPETITORS_PER_COACH, _("teams for one coach"))


def _require_free_name(competitor: Competitor, name: str) -> None:
    others = Competitor.objects.filter(league_id=competitor.league_id).exclude(pk=competitor.pk)
    require_new_name(name, others.values_list("name", flat=True))
