from django.http import Http404

from leagues.access import Actor


def require_players(actor: Actor) -> None:
    """A league that reports bare scores has no page about rosters."""
    if not actor.league.house_rules.tracks_players:
        raise Http404
