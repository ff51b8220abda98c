from django.urls import reverse
from django.utils.translation import gettext as _

from leagues.access import Actor
from leagues.models import Competitor, League
from leagues.utils.formatting import gold
from ledger.models import Entry
from ledger.posting import effect
from teams.entries import kinds
from teams.entries.closings import roll_is_owed
from teams.models import Team
from teams.services.mistakes import close_last_match


def offer(league: League) -> str:
    rules = league.house_rules
    if not (rules.tracks_players and rules.edition.prizes):
        return ""
    return _("Pay the prizes: %(sums)s") % {"sums": ", ".join(map(gold, rules.edition.prizes))}


def prize(competitor: Competitor, place: int) -> Entry:
    team = Team.objects.get(pk=competitor.pk)
    return effect(team, kinds.PRIZE, team.edition.prizes[place - 1], kinds.SeasonPrize(place=place))


def prepare(actor: Actor, competitor: Competitor) -> None:
    """A prize is paid after the roll for expensive mistakes."""
    close_last_match(actor, Team.objects.get(pk=competitor.pk))


def awaited(competitor: Competitor) -> tuple[str, str] | None:
    team = Team.objects.get(pk=competitor.pk)
    if not (owed := roll_is_owed(team, team.treasury)):
        return None
    words = _("Before it can have a prize, %(team)s must roll for expensive mistakes.") % {"team": team}
    return words, reverse("after_match", args=[team.league.slug, owed.revision.fixture_id, team.pk])
