from dataclasses import dataclass
from functools import partial

from django import forms
from django.utils.translation import gettext as _

from leagues.access import Actor
from leagues.display.trail import words
from leagues.fields import NameField
from leagues.forms.actions import Actions
from leagues.reports.between_matches import has_played, last_match
from ledger.wording import Line
from teams.entries import kinds
from teams.entries.closings import closing_of
from teams.forms.withdrawn import OfferField
from teams.models import Player, Team
from teams.rules.building import ITEMS, most, price
from teams.rules.rosters import Position
from teams.services import captains, market
from teams.terms import STAFF


@dataclass(frozen=True)
class Shelf:
    item: str
    label: object
    count: int
    price: int
    may_buy: bool


def add_undo(actions: Actions, actor: Actor, team: Team) -> tuple[object, list[Line]]:
    """Add the Undo form. Return it, with a line for each move that can be undone."""
    moves = [move[0] if move[0].subject_type == "team" else move[-1] for move in market.undoable(team)]
    form = actions.add("undo", "undo", partial(market.undo, actor, team), move=NameField())
    return form, words(actor.league, moves)


def _player_field(players: list[Player]) -> forms.TypedChoiceField:
    by_id = {str(player.pk): player for player in players}
    choices = [
        (key, f"{player.shirt} · {player.position_name}" + (f" · {_('Captain')}" if player.captain else ""))
        for key, player in by_id.items()
    ]
    return forms.TypedChoiceField(
        label=_("Player"),
        choices=[("", _("Choose…")), *choices],
        coerce=by_id.get,
        error_messages={"invalid_choice": _("He is no longer with the team.")},
    )


class Market:
    def __init__(self, actions: Actions, actor: Actor, team: Team) -> None:
        self.team = team
        self.players = list(team.players.on_books())
        self.most_players = actor.league.house_rules.most_players
        last = last_match(team)
        self.has_played = has_played(team)
        closing = closing_of(team, last) if last else None
        self.has_rolled = closing is not None and kinds.CLOSED.read(closing).treasury is not None
        self.hire = actions.add(
            "hire",
            "market",
            partial(market.hire, actor, team),
            once=True,
            position=OfferField(actor.league, team.race, team.roster.offered),
            name=NameField(label=_("Name (optional)"), required=False),
        )
        self.staff = actions.add(
            "staff",
            "staff",
            lambda change, batch: market.change_staff(actor, team, change[1:], 1 if change[0] == "+" else -1, batch),
            once=True,
            change=forms.ChoiceField(choices=[(sign + item, item) for item in ITEMS for sign in "+-"]),
        )
        ways = [(kinds.FIRED, _("Fire him")), (kinds.GAVE_UP, _("Retire him for good"))]
        if any(map(market.may_retire, self.players)):
            ways.append((market.FOR_THE_SEASON, _("Retire him for the season")))
        self.release = actions.add(
            "release",
            "undo",
            partial(market.release, actor, team),
            once=True,
            player=_player_field(self.players),
            why=forms.ChoiceField(label=_("What becomes of him"), choices=ways),
        )
        candidates = captains.candidates(team, self.players)
        self.captain_is_due = bool(candidates) and captains.is_in_time(team)
        if self.captain_is_due or (candidates and actor.commissions):
            name = partial(captains.name_captain, actor, team)
            self.captain = actions.add("captain", "undo", name, once=True, player=_player_field(candidates))
        self.undo, self.moves = add_undo(actions, actor, team)

    @property
    def positions(self) -> list[tuple[Position, int, str]]:
        """List each position with how many the team has, and what stops it from hiring another."""
        return [
            (
                position,
                sum(player.position_key == key for player in self.players),
                market.obstacle(self.team, self.players, position, position.cost, self.most_players),
            )
            for key, position in self.team.roster.offered.items()
        ]

    @property
    def shelves(self) -> list[Shelf]:
        team = self.team
        shelves = []
        for item in ITEMS:
            count, limit = getattr(team.staff, item), most(team.edition, team.roster, item)
            cost = price(team.roster, item, has_played=self.has_played)
            if limit or count:
                shelves.append(Shelf(item, STAFF[item], count, cost, count < limit and cost <= team.treasury))
        return shelves
