"""Tell coaches what their teams have left to do, on the home page and on a match's page."""

from collections.abc import Iterator, Sequence
from typing import Any

from django.db.models import Q
from django.http import HttpRequest
from django.template.loader import render_to_string
from django.urls import reverse
from django.utils.translation import gettext as _

from leagues.access import Actor
from leagues.models import Fixture, League, Status
from leagues.models.reports import UNSETTLED
from leagues.plugins import Task, Topic
from leagues.queries import with_sides
from leagues.reports.between_matches import with_waiting
from leagues.reports.order_of_play import former_place
from leagues.reports.sheets import Sheet
from teams.aftermath import owes_advancement
from teams.display.offers import choice_words
from teams.entries.closings import forgotten_rolls, last_sequences
from teams.models import Player, Team
from teams.queries import on_books_of
from teams.report import sheet as part
from teams.services import captains
from teams.services.affiliations import must_choose
from teams.services.redraft import heals_next


class CaptainTask(Task):
    """A team's page shows this task to every reader, as a badge. Its template finds it by `names_captain`."""

    names_captain = True


def tasks(actor: Actor) -> Iterator[Task]:
    """A commissioner also answers for the coaches who have no account."""
    if actor.league.house_rules.tracks_players:
        mine = Q(coach=actor.member.pk if actor.member else 0) | (Q(coach__user=None) if actor.commissions else Q())
        teams = list(with_waiting(Team.objects.filter(mine, league=actor.league)).filter(Q(waits=False)))
        yield from tasks_of(actor.league, teams, on_books_of(teams))


def tasks_of(league: League, teams: Sequence[Team], players: Sequence[Player]) -> Iterator[Task]:
    """List the tasks of these teams, none of which may be waiting for a settlement."""
    books = {team: [player for player in players if player.team_id == team.pk and player.on_books] for team in teams}
    leaderless = [team for team in teams if captains.successors(team, books[team])]
    sequences = last_sequences(teams, **({"in_time": captains.in_time()} if leaderless else {}))
    unfinished = {
        pk: last.revision.fixture
        for pk, (last, is_closed) in sequences.items()
        if not is_closed and part.read_gate(Sheet.of(last.revision))
    }
    with_sides(league, unfinished.values())
    for team in teams:
        owing = [player for player in books[team] if owes_advancement(player)]
        yield from _team_tasks(team, league.slug, unfinished.get(team.pk), owing)
        last = sequences[team.pk][0] if team.pk in sequences else None
        if team in leaderless and (vars(last)["in_time"] if last else team.has_past):
            detail = _("The team has no captain. Name one before its next match, or it will play on without one.")
            url = reverse("market", args=[league.slug, team.pk], fragment="captain")
            action = _("Name a Team Captain")
            yield CaptainTask(team.name, detail, action, url, topic=Topic.DECISION, occasion=last.pk if last else "")
        # A team that was imported from results alone has no players, and is not asked.
        if must_choose(team) and any(player.team_id == team.pk for player in players):
            detail = choice_words(team.catalogue, team.roster).prompt
            yield Task(team.name, detail, _("Pick one"), reverse("team_affiliation", args=[league.slug, team.pk]))


def _team_tasks(team: Team, slug: str, unfinished: Fixture | None, owing: Sequence[Player]) -> Iterator[Task]:
    if unfinished:
        detail = _("After %(match)s: advancements, purchases, then finish.") % {"match": unfinished}
        url = reverse("after_match", args=[slug, unfinished.pk, team.pk])
        yield Task(team.name, detail, _("After the match"), url, topic=Topic.DECISION if owing else None)
    else:
        for player in owing:
            url = reverse("player", args=[slug, player.pk], fragment="advancement")
            yield Task(str(player), _("He must take an advancement."), _("Advance him"), url, topic=Topic.DECISION)
    if team.to_heal or team.to_redraft:
        detail = _("Heal your players.") if heals_next(team) else _("Hire your team again.")
        detail += " " + _("Do it before your first match of the new season.")
        url = reverse("team_break", args=[slug, team.pk])
        yield Task(team.name, detail, _("Between seasons"), url, topic=Topic.DECISION)


def match_note(request: HttpRequest, actor: Actor, fixture: Fixture) -> str:
    """Link to the line-ups, warn of a roll that the settlement will make, or link to the after-match pages."""
    report = fixture.report
    context = dict[str, Any](fixture=fixture)
    if report.is_editable:
        context["is_ahead"] = actor.league.house_rules.tracks_players
    elif report.status == Status.SETTLED and report.revision and part.lineups_of(Sheet.of(report.revision)):
        settlement = report.revision.settlement
        sequences = last_sequences(fixture.competitors).items()
        latest = {pk: (last, is_closed) for pk, (last, is_closed) in sequences if last.tracks_players}  # type: ignore[attr-defined]
        context["teams"] = teams = [team for team in fixture.competitors if settlement in latest.get(team.pk, ())]
        context["closings"] = [(team, latest[team.pk][1]) for team in teams]
    elif report.status in UNSETTLED and report.revision and not former_place(fixture, report.revision.played_at):
        context["unrolled"] = list(forgotten_rolls(report.revision))
    return render_to_string("teams/match_note.html", context, request)
