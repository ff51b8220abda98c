"""After a match, each team has one guided page."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from itertools import starmap
from operator import itemgetter
from typing import Any

from django import forms
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache

from leagues.access import Actor, Need
from leagues.display.trail import words
from leagues.fields import NameField
from leagues.forms.actions import Action, Actions
from leagues.reports.sheets import Ways
from leagues.utils.formatting import gold, say
from leagues.views.gates import league_view, load_fixture
from ledger.dice import D6
from teams.aftermath import TeamAftermath, aftermath, journeyman_price
from teams.entries import kinds
from teams.forms.advancement import Advancement
from teams.forms.market import Market
from teams.models import Player
from teams.rules.aftermath import infected_price
from teams.rules.losses import MISTAKE_DICE, MISTAKES_FROM
from teams.rules.medics import Treatment
from teams.rules.rosters import Position
from teams.services import aftermath as services
from teams.settlement.treatments import PlayerInjury
from teams.terms import keyword_words
from teams.views.gates import require_players
from teams.views.teams import load_own_team


def _position_field(positions: list[Position], price: Callable[[Position], int]) -> forms.ChoiceField:
    def offer(position: Position) -> str:
        return f"{say(position.name)} · {gold(price(position))}" if price(position) else say(position.name)

    return forms.ChoiceField(
        label=_("He joins as"), choices=[(position.key, offer(position)) for position in positions]
    )


def _decisions(actions: Actions, actor: Actor, after: TeamAftermath) -> dict[str, Any]:
    team = after.team

    def call(service: Callable[..., object], *args: Any) -> Callable[..., object]:
        return partial(service, actor, after.fixture, team, *args)

    def name() -> NameField:
        return NameField(label=_("Name (optional)"), required=False)

    def treat(hurt: PlayerInjury, treatment: Treatment) -> tuple[Player, Treatment, Action]:
        player = after.victim(hurt)
        run = call(services.call_apothecary, player, hurt.nth, treatment)
        key = "treat" if treatment is Treatment.APOTHECARY else "regenerate"
        return player, treatment, actions.add(f"{key}-{player.pk}-{hurt.nth}", "injuries", run)

    def hate(player: Player, keywords: set[str]) -> tuple[Player, Action]:
        choices = sorted(((key, keyword_words(team.catalogue, key)) for key in keywords), key=itemgetter(1))
        keyword = forms.ChoiceField(label=_("Keyword to hate"), choices=choices)
        run = call(services.roll_hatred, player)
        return player, actions.add(f"hate-{player.pk}", "injuries", run, dice={"hatred": D6}, keyword=keyword)

    def rise(corpse: Player) -> tuple[Player, Action]:
        position = _position_field(after.risen_positions, lambda position: 0)
        run = call(services.raise_dead, corpse)
        return corpse, actions.add(f"raise-{corpse.pk}", "injuries", run, position=position, name=name())

    def infect(corpse: Player) -> tuple[Player, Action]:
        position = _position_field(after.infected_positions, partial(infected_price, team.edition))
        run = call(services.hire_infected, corpse)
        return corpse, actions.add(f"infect-{corpse.pk}", "injuries", run, position=position, name=name())

    def keep(player: Player) -> tuple[Player, int, Action]:
        run = call(services.hire_journeyman, player)
        return player, journeyman_price(player), actions.add(f"keep-{player.pk}", "market", run, name=name())

    found: dict[str, Any] = {
        "treatable": list(starmap(treat, after.treatable)),
        "grudges": list(starmap(hate, after.grudges.items())),
        "corpses": list(map(rise, after.corpses)),
        "infected": list(map(infect, after.infected)),
        "plague": team.catalogue.skills[team.edition.plague.skill],
        "journeymen": list(map(keep, after.journeymen)),
        "advancements": [Advancement(actions, actor, player) for player in after.learners],
        "market": Market(actions, actor, team),
    }
    if after.may_reroll:
        found["reroll"] = actions.add("reroll", "money", call(services.reroll_winnings))
    if not after.closing:
        found["at_risk"] = after.risks_mistakes and team.treasury >= MISTAKES_FROM
        dice = MISTAKE_DICE if found["at_risk"] else {}
        found["finish"] = actions.add("finish", "finish", call(services.finish), dice=dice)
    return found


@league_view(Need.PLAY)
@never_cache
def after_match(request: HttpRequest, actor: Actor, pk: int, team_pk: int) -> HttpResponse:
    fixture = load_fixture(actor, pk)
    team = load_own_team(actor, team_pk)
    require_players(actor)
    if team.pk not in [competitor.pk for competitor in fixture.competitors]:
        raise Http404
    if (after := aftermath(fixture, team)) is None:
        return redirect(fixture)
    actions = Actions(request, Ways.of(actor.league))
    closings = [after.closing] if after.closing else []
    lines = words(actor.league, [*after.effects, *after.hatred_rolls, *after.developments, *closings])

    for index, line in enumerate(lines):  # The page has already named the team.
        if line.entry.subject_type == "player":
            lines[index] = replace(line, subject=after.players[line.entry.subject_id].known_as)

    def of(*keys: str) -> list[Any]:
        return [line for line in lines if line.entry.step in keys or line.entry.kind in keys]

    context = {
        "fixture": fixture,
        "team": team,
        "after": after,
        "earned": of("experience"),
        "harmed": of("ejections", "injuries", "later", "loyalty", kinds.HATRED),
        "raised": [line for line in of(kinds.SIGNED) if kinds.SIGNED.read(line.entry).corpse],
        "takings": of("money"),
        "learnt": [
            line
            for line in of(kinds.ROLLED, kinds.ADVANCED)
            if line.entry.data != after.players[line.entry.subject_id].rolled  # Those dice are shown with his choice.
        ],
        "closed": of(kinds.CLOSED),
        "tab": "fixtures",
    }
    if after.is_current:
        context |= _decisions(actions, actor, after)
    return actions.answer() or render(request, "teams/after_match.html", context)
