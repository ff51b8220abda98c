"""Entering a team and naming its players."""

from collections.abc import Mapping

from django.utils.translation import gettext as _

from leagues.access import Actor
from leagues.models import Member
from leagues.services import competitors
from leagues.services.writing import Refused, writing
from ledger.models import Cause
from ledger.posting import effect, post
from teams import records
from teams.models import HouseRules, Player, Team
from teams.rules.rosters import rosters
from teams.rules.starters import CAPTAIN_SKILL, starter


def enter_team(actor: Actor, name: str, race: str, coach: Member) -> Team:
    with writing(actor.league):
        edition = HouseRules.objects.get(league=actor.league).edition
        if race not in rosters(edition.key):
            raise Refused(_("This race is not in the league’s edition."), "race")
        team = Team(name=name, race=race, edition_key=edition.key)
        competitors.admit(actor, team, coach)
        start = starter(edition, team.roster)
        players = Player.objects.bulk_create(
            Player(team=team, number=index + 1, position_key=position.key)
            for index, position in enumerate(start.players)
        )
        bought = {"players": len(players), "rerolls": start.rerolls, "apothecary": start.apothecary}
        effects = [
            effect(team, records.FOUNDED, edition.budget, fans=edition.fans),
            effect(team, records.EQUIPPED, -start.cost, **bought),  # type: ignore[arg-type]
            *(
                effect(each, records.HIRED, cost=each.position.cost, skills=[CAPTAIN_SKILL] * (index == start.captain))
                for index, each in enumerate(players)
            ),
        ]
        post(actor.league.pk, effects, Cause.CREATION, actor.account.pk)
    team.refresh_from_db()
    return team


def name_team(
    actor: Actor, team: Team, name: str, player_names: Mapping[int, str], coach: Member | None = None
) -> None:
    """Names are labels, not figures: they need no entry, and filed reports keep the ones they were filed with."""
    with writing(actor.league):
        competitors.rename(actor, team, name)
        competitors.hand_to(actor, team, coach or team.coach)
        players = list(team.players.filter(pk__in=player_names))
        for player in players:
            player.name = player_names[player.pk]
        Player.objects.bulk_update(players, ["name"])
