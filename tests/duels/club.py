"""A small duelling league, set up and fought through the services."""

from datetime import timedelta

from django.utils import timezone

from duels.models import DuelRules, on_clock
from duels.report.bout import BoutSection
from duels.rules.bout import Ground
from duels.rules.script import MovePick
from duels.services import bouts, fighters
from leagues.models import League
from leagues.models.league import new_token
from leagues.reports.drafts import open_draft
from leagues.services.leagues import found_league
from tests.duels.table import agent, hero
from tests.support.world import Playing, World, account, fresh


class Club(World):
    """Fighters A, B, C… in a round robin. In L'Œil Noir the earlier letter has the higher courage."""

    def __init__(self, system="oeil-noir", fighters=3, name="Test Club", rules=None, shape=None, **settings):
        league = League(name=name, game_key="duels", **settings)
        self.boss = found_league(account("boss"), league, [DuelRules(system=system, **rules or {})])
        self.league, self.coaches, self.teams = self.boss.league, {}, {}
        for nth, letter in enumerate("ABCD"[:fighters]):
            self.enter(letter, agent() if system == "007" else hero(CO=13 - nth))
        self.draw("One", **shape or {})

    def enter(self, letter, sheet):
        coach = self.coaches[letter] = self.joins(f"coach-{letter}")
        actor, reason = (coach, "") if self.league.typed_results else (self.boss, "For the test.")
        self.teams[letter] = fighters.enter(actor, f"Fighter {letter}", sheet, coach.member, reason)

    def condition(self, letter, days_ago=0):
        moment = on_clock(self.league, timezone.now() - timedelta(days=days_ago))
        return fresh(self.teams[letter]).career.health.on(moment)

    def match(self, pair, **filters):
        return Duelling(self, pair, **filters)


class Duelling(Playing):
    @property
    def section(self):
        return BoutSection.of(open_draft(self.fixture))

    def order(self, **order):
        bouts.play(self.filer, self.fixture, new_token(), bouts.BoutOrder(**order))
        return self

    def begin(self, start="close", **order):
        return self.order(ground=Ground(start), **order)

    def move(self, letter, move, *dice, roll=False):
        return self.order(pick=MovePick(self.side(letter), move), dice=dice, roll=roll)

    def undo(self):
        bouts.undo(self.filer, self.fixture, self.section.last_tap)
        return self

    def on_paper(self, winner, ending="yield", days_ago=None, **values):
        """`life_A` is the field of A's side."""
        sides = {letter: str(self.side(letter)) for letter in self.pair}
        fields = {"_".join(sides.get(word, word) for word in name.split("_")): text for name, text in values.items()}
        return self.type(days_ago, won_by=sides.get(winner, "draw"), ending=ending, **fields)

    @property
    def problems(self):
        draft = open_draft(self.fixture)
        return [
            *draft.problems,
            *(error for section in draft.sections for name in section.fields for error in section.errors_of(name)),
        ]
