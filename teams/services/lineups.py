"""Edit a draft before the match: who plays, the petty cash and the crowd."""

from collections.abc import Collection, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace

from django.utils.translation import gettext as _

from leagues.access import Actor
from leagues.errors import Refused
from leagues.models import Conflict, Fixture
from leagues.services.drafts import drafting
from leagues.services.writing import renew_version
from leagues.utils.formatting import gold
from teams.models import Player, TeamSheet
from teams.report.events import event_taps, events_of
from teams.report.squads import Squad
from teams.rules.events import Act, Given
from teams.rules.gate import crowd
from teams.services.events import rewrite, tracked


@contextmanager
def editing(actor: Actor, fixture: Fixture, side: int) -> Iterator[tuple[Squad, TeamSheet]]:
    with drafting(actor, fixture, under_way=False) as report:
        sheet = report.team_sheets.get_or_create(side=side)[0]
        yield tracked(fixture).squads[side], sheet
        sheet.edits += 1
        sheet.save()
        renew_version(actor.league)


def pick(actor: Actor, fixture: Fixture, side: int, playing: Collection[int], journeymen: Sequence[str] = ()) -> None:
    """Those who are out stay out. `journeymen` gives their positions, where there is a choice."""
    with editing(actor, fixture, side) as (squad, sheet):
        if not set(journeymen) <= {position.key for position in squad.team.roster.linemen}:
            raise Refused(_("A journeyman must be a lineman."))
        free = [player for player in squad.regulars if player.pk not in squad.out and player not in squad.spare]
        sheet.left_out = [player.pk for player in free if player.pk not in playing]
        sheet.brought_in = [player.pk for player in squad.spare if player.pk in playing]
        sheet.journeymen |= {str(player.slot): key for player, key in zip(squad.journeymen, journeymen, strict=False)}


def set_petty_cash(actor: Actor, fixture: Fixture, side: int, petty_cash: int) -> None:
    with editing(actor, fixture, side) as (squad, sheet):
        if not squad.team.edition.inducing.petty_cash:
            raise Refused(_("This edition has no petty cash."))
        if petty_cash > max(squad.team.treasury, 0):
            raise Refused(_("The treasury holds only %(gold)s.") % {"gold": gold(squad.team.treasury)}, "petty_cash")
        sheet.petty_cash = petty_cash


def roll_crowds(actor: Actor, fixture: Fixture) -> None:
    """Roll the crowds now rather than at the settlement, because kick-off events need them."""
    with drafting(actor, fixture, under_way=False):
        section = tracked(fixture)
        if not section.draft.ways.server_dice:
            raise Refused(_("In this league the server does not roll."))
        match = section.match(may_roll=True)
        for team in (squad.team for squad in section.squads):
            crowd(team.edition, team.fans, match.dice(team, "crowd", 1, {}))


def take_out(actor: Actor, fixture: Fixture, conflict: Conflict) -> None:
    """Draft a match without a player. What he did goes to "another player", so that the score stands."""
    player = Player.objects.get(pk=conflict.subject_id)
    side = [competitor.pk for competitor in fixture.competitors].index(player.team_id)
    with editing(actor, fixture, side) as (_squad, sheet):
        sheet.left_out = [*sheet.left_out, player.pk]
        for event in events_of(fixture.report):
            happening = event.happening
            if happening.player == player.pk and happening.act in (Act.MVP, Act.AWARDED):
                event_taps(fixture.report).filter(pk=event.pk).update(undone=True)
            elif happening.player == player.pk:
                rewrite(event, replace(happening, player=None, injury=Given()))
            elif happening.culprit == player.pk:
                rewrite(event, replace(happening, culprit=None))
