"""What a person has to do in a league."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from datetime import date
from typing import Any

from django.db.models import Exists, Func, IntegerField, OuterRef, Q, QuerySet, Subquery
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from leagues import officials
from leagues.access import Actor
from leagues.display import roster_notices
from leagues.display.trail import by_step, warnings
from leagues.models import (
    Competitor,
    Conflict,
    Fixture,
    Format,
    League,
    Report,
    Season,
    Settlement,
    Side,
    Stage,
    Status,
)
from leagues.models.reports import AHEAD, DISPUTED, UNSETTLED
from leagues.plugins import Task, Topic, parts_of
from leagues.queries import in_full
from leagues.reports.notices import losses
from leagues.reports.planner import plan
from leagues.reports.sheets import Sheet
from leagues.reports.summary import score_words
from leagues.services.reports import is_awaited
from leagues.services.swiss import next_round
from leagues.utils.dates import date_words

UPCOMING = 2  # How many of a coach's fixtures are listed, besides the overdue ones.


@dataclass(frozen=True)
class Agenda:
    actor: Actor
    tasks: list[Task]
    overdue: list[Fixture]
    unconfirmed: list[Fixture]

    def summary(self, site_url: str) -> str:
        """The late fixtures as plain text, to paste into the league's chat."""

        def link(fixture: Fixture) -> str:
            return site_url + reverse("match_link", args=[fixture.pk])

        lines = [self.actor.league.name]
        if self.overdue:
            lines += ["", _("Overdue:")]
            lines += [
                f"• {fixture.round}, {_with_coaches(fixture)}, {_due(fixture)} {link(fixture)}"
                for fixture in self.overdue
            ]
        for heading, is_disputed in ((_("Waiting for confirmation:"), False), (_("Disputed:"), True)):
            if alike := [fixture for fixture in self.unconfirmed if bool(fixture.report.dispute) == is_disputed]:
                lines += [
                    "",
                    heading,
                    *(f"• {fixture.round}, {_with_coaches(fixture)} {link(fixture)}" for fixture in alike),
                ]
        return "\n".join(lines)


def _watched(league: int, member: int, today: date | None) -> list[Fixture]:
    """A member's fixtures that are not settled. With a date, also all late, filed, disputed or in correction."""
    mine = Exists(Side.objects.filter(fixture=OuterRef("pk"), competitor__coach=member))
    fixtures = Fixture.objects.filter(league=league).with_reports()
    # Said twice: SQLite starts from the subquery, and PostgreSQL from the join.
    is_open = Q(pk__in=Report.objects.filter(status__in=AHEAD).values("fixture"), report__status__in=AHEAD)
    if today is None:
        return list(fixtures.filter(mine, is_open))
    late = Q(round__deadline__lt=today) | Q(report__status__in=UNSETTLED) | DISPUTED
    return list(fixtures.filter(is_open & (Q(mine) | late) | Q(report__values_settled__isnull=False)))


def _count(rows: QuerySet[Any]) -> Subquery:
    return Subquery(rows.order_by().values(count=Func("pk", function="COUNT")), IntegerField())


def _facts(league: int, member: int) -> list[Any]:
    competitors, latest = (
        Competitor.objects.filter(league=league),
        Season.objects.filter(league=league).values("pk")[:1],
    )
    ahead = Fixture.objects.filter(round__season=latest, report__status__in=AHEAD)
    facts = {
        "teams": _count(competitors),
        "has_team": Exists(competitors.filter(coach=member)),
        "has_season": Exists(latest),
        "is_under_way": Exists(ahead.exclude(stage=Stage.FRIENDLY)),
        "open_conflicts": _count(Conflict.objects.open().filter(league=league)),
    }
    return list(League.objects.filter(pk=league).annotate(**facts).values_list(*facts, named=True))


def agenda(actor: Actor) -> Agenda:
    if not actor.plays:
        return Agenda(actor, [], [], [])
    league, member = actor.league, actor.member.pk if actor.member else 0
    fixtures = in_full(
        league, _watched(league.pk, member, league.today() if actor.commissions else None), coaches=actor.commissions
    )
    unsettled = [fixture for fixture in fixtures if fixture.report.status != Status.SETTLED]
    mine = [fixture for fixture in unsettled if any(map(actor.coaches, fixture.competitors))]
    tasks = [*_answers(actor, mine), *_awaiting(actor, mine), *roster_notices.tasks(actor), *_matches(actor, mine)]
    if actor.commissions or not mine:
        (facts,) = _facts(league.pk, member)
        tasks += [*_setting_up(actor, facts), *_stuck(actor, unsettled), *_corrections(actor, facts, fixtures)]
        tasks += _next_stage(actor) if actor.commissions and not facts.is_under_way else []
    for provider in parts_of(actor.league).tasks:
        tasks += provider(actor)
    tasks.sort(key=lambda task: not task.urgent)
    watched = unsettled if actor.commissions else []
    return Agenda(
        actor,
        tasks,
        overdue=[fixture for fixture in watched if fixture.is_overdue and not fixture.report.dispute],
        unconfirmed=[
            fixture for fixture in watched if fixture.report.status == Status.SUBMITTED or fixture.report.dispute
        ],
    )


def _with_coaches(fixture: Fixture) -> str:
    return " – ".join(f"{competitor} ({competitor.coach})" for competitor in fixture.competitors)


def _due(fixture: Fixture) -> str:
    return _("due by %(date)s") % {"date": date_words(fixture.round.deadline, "j F Y")}


def _answers(actor: Actor, mine: list[Fixture]) -> Iterator[Task]:
    for fixture in mine:
        revision = fixture.report.filed
        if revision and fixture.report.status == Status.SUBMITTED and is_awaited(actor, fixture, revision):
            steps = by_step(actor.league, plan(fixture, Sheet.of(revision)))
            said = {"name": revision.filer, "score": score_words(fixture, Sheet.of(revision))}
            yield Task(
                str(fixture),
                " ".join([_("%(score)s · Filed by %(name)s.") % said, *_own_losses(actor, fixture)]),
                _("Confirm or dispute"),
                fixture.get_absolute_url(),
                urgent=True,
                warnings=warnings(steps),
                topic=Topic.CONFIRM,
                fixture=fixture.pk,
                occasion=revision.number,
            )


def _own_losses(actor: Actor, fixture: Fixture) -> list[str]:
    return [loss.words for loss in losses(fixture) if actor.coaches(loss.competitor)]


def _awaiting(actor: Actor, mine: list[Fixture]) -> Iterator[Task]:
    """A commissioner has these in his list of unconfirmed reports."""
    for fixture in () if actor.commissions else mine:
        revision = fixture.report.filed
        if revision and fixture.report.status == Status.SUBMITTED and revision.filer_id == actor.account.pk:
            score = score_words(fixture, Sheet.outlining(revision))
            detail = f"{score} · " + _("Your report is filed. It counts once it is confirmed.")
            detail = " ".join([detail, *_own_losses(actor, fixture)])
            yield Task(str(fixture), detail, _("See the report"), fixture.get_absolute_url())


def _matches(actor: Actor, mine: list[Fixture]) -> Iterator[Task]:
    for index, fixture in enumerate(fixture for fixture in mine if fixture.report.is_editable):
        report_url = reverse("draft", args=[fixture.league.slug, fixture.pk])
        if disputed := fixture.report.dispute:
            detail = _("Disputed by %(name)s: %(reason)s") % {
                "name": disputed.disputed_by,
                "reason": disputed.dispute_reason,
            }
            topic = Topic.DISPUTE if disputed.disputed_by_id != actor.account.pk else None
            task = Task(str(fixture), detail, _("Mend the report"), report_url, urgent=True)
            yield replace(task, topic=topic, fixture=fixture.pk, occasion=disputed.number)
        elif index < UPCOMING or fixture.is_overdue or fixture.report.status == Status.DRAFT:
            when = _due(fixture)
            if fixture.scheduled_at and not fixture.is_overdue:
                when = date_words(timezone.localtime(fixture.scheduled_at, fixture.league.zone), "l j F, H:i")
            if fixture.report.status == Status.DRAFT:
                action, url = _("Finish the report"), report_url
            elif fixture.scheduled_at or fixture.is_overdue:
                action, url = _("Report the match"), report_url
            else:
                action, url = _("Set a date or report"), fixture.get_absolute_url()
            yield Task(str(fixture), f"{fixture.title}, {when}", action, url, fixture.is_overdue, fixture=fixture.pk)


def _setting_up(actor: Actor, facts: Any) -> Iterator[Task]:
    league = actor.league
    if not actor.commissions:
        if not (facts.has_team or (actor.member and actor.member.pk in officials.played_by(league))):
            url = reverse(league.game.navigation.new_competitor_route, args=[league.slug])
            yield Task(_("You have no team yet"), str(parts_of(league).first_step), _("Enter a team"), url)
    elif not facts.has_season:
        if facts.teams < 2:
            detail = _("Send them the link. A season needs two teams or more.")
            yield Task(_("Bring your coaches in"), detail, _("Invite"), reverse("people", args=[league.slug]))
            detail = _("Bring its teams and results in from a spreadsheet or another program.")
            yield Task(
                _("Is the league under way already?"), detail, _("Import"), reverse("import", args=[league.slug])
            )
        else:
            detail = _("Draw it once every team has entered.")
            yield Task(_("No season yet"), detail, _("Draw a season"), reverse("draw", args=[league.slug]))


def _next_stage(actor: Actor) -> Iterator[Task]:
    season = actor.league.seasons.first()
    if season is None:
        return
    if season.closed_at:
        slug = actor.league.slug
        yield Task(season.name, _("This season is closed."), _("Draw another season"), reverse("draw", args=[slug]))
        if (link := actor.league.game.navigation.between_seasons) and link.is_offered(actor.league):
            yield Task(str(link.label), str(link.summary), _("Go on"), reverse(link.route, args=[slug]))
        return
    url = reverse("season", args=[actor.league.slug, season.pk])
    if round_ := next_round(season):
        yield Task(round_.title, _("Every result so far is in."), _("Pair the round"), url, urgent=True)
    elif season.brackets.exists():
        url = reverse("close_season", args=[actor.league.slug, season.pk])
        yield Task(season.name, _("The knock-out is over."), _("Close the season"), url)
    elif season.format != Format.OPEN or not season.rounds.filter(deadline__gte=actor.league.today()).exists():
        yield Task(season.name, _("No fixture is left. Draw play-offs, or close it."), _("Run the season"), url)


def _stuck(actor: Actor, unsettled: list[Fixture]) -> Iterator[Task]:
    for fixture in unsettled:
        if actor.commissions and fixture.report.status == Status.CONFIRMED and fixture.report.revision:
            parked = fixture.report.revision.settlement.state == Settlement.State.PARKED
            detail = _("Its settlement failed and is parked.") if parked else _("Confirmed, but not settled yet.")
            yield Task(str(fixture), detail, _("See why"), fixture.get_absolute_url(), urgent=parked)


def _corrections(actor: Actor, facts: Any, fixtures: list[Fixture]) -> Iterator[Task]:
    if not actor.commissions:
        return
    league = actor.league
    if count := facts.open_conflicts:
        title = ngettext("%(count)s conflict in the history", "%(count)s conflicts in the history", count)
        detail = _("A correction or a late report contradicts what came after it.")
        url = reverse("conflicts", args=[league.slug])
        yield Task(title % {"count": count}, detail, _("Decide"), url, urgent=True, topic=Topic.DECISION)
    for fixture in (fixture for fixture in fixtures if fixture.report.correcting):
        url = reverse("correction", args=[league.slug, fixture.pk])
        yield Task(str(fixture), _("A correction is drafted, and not applied yet."), _("Review the correction"), url)
