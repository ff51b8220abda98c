"""What teams ask of their coaches."""

from collections.abc import Iterator

from django.db.models import Q
from django.urls import reverse
from django.utils.translation import gettext as _

from leagues.access import Actor
from leagues.drafts import Sheet
from leagues.todo import Task, Topic
from teams import sheet as part
from teams.aftermath import owes_advancement
from teams.models import Team
from teams.services.dealing import awaited_match, last_match
from teams.services.mistakes import closing_of


def tasks(actor: Actor) -> Iterator[Task]:
    """A commissioner also answers for the coaches who have no account."""
    league = actor.league
    mine = Q(coach=actor.member) | Q(coach__user=None) if actor.commissions else Q(coach=actor.member)
    for team in Team.objects.filter(mine, league=league, league__house_rules__tracks_players=True):
        yield from team_tasks(team, league.slug)


def team_tasks(team: Team, slug: str) -> Iterator[Task]:
    if awaited_match(team):
        return
    last = last_match(team)
    if last and part.read_gate(Sheet.of(last.revision)) and not closing_of(team, last):
        detail = _("After %(match)s: advancements, purchases, then finish.") % {"match": last.revision.fixture}
        yield Task(
            team.name,
            detail,
            _("After the match"),
            reverse("after_match", args=[slug, last.revision.fixture_id, team.pk]),
            topic=Topic.DECISION if any(map(owes_advancement, team.players.on_books())) else None,
        )
    else:
        for player in filter(owes_advancement, team.players.on_books()):
            url = reverse("player", args=[slug, player.pk], fragment="advancement")
            yield Task(str(player), _("He must take an advancement."), _("Advance him"), url, topic=Topic.DECISION)
    if team.to_heal or team.to_redraft:
        detail = _("Heal your players.") if team.to_heal else _("Hire your team again.")
        detail += " " + _("Do it before your first match of the new season.")
        url = reverse("team_break", args=[slug, team.pk])
        yield Task(team.name, detail, _("Between seasons"), url, topic=Topic.DECISION)
