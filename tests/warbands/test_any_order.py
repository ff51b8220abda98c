"""Battles, decisions, trade, ransoms, corrections and voidings, in any order."""

import os
import random
from collections import Counter
from contextlib import suppress

import pytest
from django.db import transaction
from hypothesis import HealthCheck, Phase, seed, settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, invariant, rule, run_state_machine_as_test

from leagues import tasks
from leagues.conflicts.outlook import Outlook, owner
from leagues.conflicts.search import find
from leagues.errors import Refused
from leagues.models.league import new_token
from leagues.reports.planner import difference
from leagues.reports.sheets import Sheet
from leagues.services import conflicts, corrections
from leagues.services.audit import verify_league
from ledger.dice import seeded
from tests.warbands.campaign import Campaign
from warbands.decisions.pending import matters
from warbands.decisions.situation import WarbandSituation
from warbands.decisions.steps import Reply
from warbands.entries import kinds
from warbands.entries.books import books_of
from warbands.models import Warrior
from warbands.rules.battle import Fall
from warbands.services import battles, captives, dealing, deciding, recruiting, trading

EXAMPLES = int(os.environ.get("EXAMPLES", 8))
LETTERS, SEEDS = st.sampled_from("ABC"), st.integers(0, 999).map(random.Random)
D66 = ["11", "61", "61", "65", "36", "23", "31", "16", None, None]


def gear_of(band):
    """All that it holds, model by model."""
    held = Counter(band.coffers.stash)
    for who in band.roster:
        held.update({key: count * who.record.models for key, count in who.record.gear.items()})
    return held


@pytest.mark.sweep
def test_any_order_of_moves(site, no_dispatch, monkeypatch):
    monkeypatch.setattr("leagues.services.corrections.dispatch_settlements", lambda league_id: None)
    monkeypatch.setattr("tests.support.world.drain", tasks.sweep)
    camp, seen = Campaign(), Counter()
    camp.buy("A1", "double_handed_weapon", "helmet").buy("AG", "axe").buy("B0", "sword").buy("C0", "mace")
    camp.recruit("AP", "hired_pit_fighter").note("AG", xp=1).note("C1", xp=1)

    def holdings():
        return {letter: (camp.gold(letter), gear_of(camp.band(letter))) for letter in "ABC"}

    def totals():
        return sum(gold for gold, _gear in holdings().values()), sum(
            (gear for _, gear in holdings().values()), Counter()
        )

    def tell(battle, lot):
        for host in battle.section.muster.hosts:
            for ranked in lot.sample(host.present, min(lot.randrange(3), len(host.present))):
                face = ranked.place.is_hero and lot.choice(D66)
                with suppress(Refused):
                    fall = Fall(ranked.fighter.id, None, {"serious-1": face} if face else {})
                    battles.tap(battle.filer, battle.fixture, new_token(), fall)

    @seed(1)  # Otherwise it comes from this source, and a renaming can leave one of the moves untried.
    class Moves(RuleBasedStateMachine):
        def __init__(self):
            super().__init__()
            self.undone = transaction.atomic()
            self.undone.__enter__()
            self.fought, self.has_contradictions = [], False
            self.held, self.last_entry = holdings(), camp.league.entries.latest("pk").pk

        def teardown(self):
            transaction.set_rollback(True)
            self.undone.__exit__(None, None, None)

        def tries(self, name, move):
            with suppress(Refused), transaction.atomic():
                move()
                seen[name] += 1

        @initialize(lot=SEEDS)
        def begin(self, lot):
            self.fight("ABC", lot)

        @rule(sides=st.sampled_from(["AB", "BC", "CA", "BAC"]), lot=SEEDS)
        def fight(self, sides, lot):
            def move():
                battle = camp.battle(sides)
                battles.roll_old_wounds(battle.filer, battle.fixture)
                tell(battle, lot)
                assert battle.play().status == "settled"
                self.fought.append(battle)

            self.tries("fought", move)

        @rule(letter=LETTERS, lot=SEEDS, is_due=st.booleans())
        def decide(self, letter, lot, is_due):
            warband = camp.teams[letter]
            open_ = [matter for matter in matters(WarbandSituation(books_of(warband))) if matter.key != "disband"]
            for matter in lot.sample(open_, len(open_)):
                if matter.is_due is is_due:
                    batch = None
                    while not batch:
                        try:
                            step = deciding.run(deciding.find(warband, matter.key, matter.subject))
                        except Refused:
                            return
                        reply = Reply(step.question, lot.choice(step.options or [""]), roll=not step.options)
                        if matter.key == "bargain" and "word:leave" in reply.value:
                            return
                        batch = deciding.decide(camp.boss, warband, matter.key, matter.subject, reply)
                    seen["decided"] += 1
                    return

        @rule(letter=LETTERS, lot=SEEDS)
        def trade(self, letter, lot):
            own, band = camp.own(letter), camp.band(letter)
            who, item = lot.choice(band.ever).id, lot.choice(["sword", "axe", "helmet"])
            moves = [
                lambda: trading.buy(*own, item, lot.choice([who, None])),
                lambda: trading.sell(*own, item),
                lambda: recruiting.recruit(*own, lot.choice(list(band.faction.warriors)), mutations=["spines"]),
                lambda: recruiting.reinforce(*own, who),
                lambda: [dealing.undo(*own, entry.batch) for entry in dealing.undoable(own[1])[:1]],
            ]
            self.tries("traded", lot.choice(moves))

        @rule(letter=LETTERS, lot=SEEDS)
        def move_gear(self, letter, lot):
            band, before = camp.band(letter), totals()
            giver, taker = lot.choice(band.ever), lot.choice(band.ever)
            item = lot.choice([*giver.gear, *band.stash, "dagger"])
            if self.fought and band.coffers.tallies:  # Before a first battle, gear goes back to the seller.
                self.tries("moved", lambda: trading.take(*camp.own(letter), item, giver.id))
                self.tries("moved", lambda: trading.give(*camp.own(letter), item, taker.id))
            assert self.has_contradictions or totals() == before

        @rule(price=st.sampled_from([0, 20, 9999]))
        def ransom(self, price):
            def move():
                gear = hero.fighter.gear
                captives.propose(camp.boss, hero, price)
                captives.accept(camp.boss, hero, f"{price}.0")
                hero.refresh_from_db()
                assert (hero.held_by, hero.fighter.gear) == (0, gear)

            before = totals()
            if hero := Warrior.objects.exclude(held_by=0).first():
                self.tries("ransomed", move)
            assert totals() == before

        @rule(lot=SEEDS)
        def correct(self, lot):
            def move():
                battle = lot.choice(self.fought).correcting()
                for logged in battle.section.log[: lot.randrange(3)]:
                    battles.remove(battle.filer, battle.fixture, logged.tap.pk)
                tell(battle, lot)
                battle.correct()
                assert difference(battle.fixture, Sheet.of(battle.revision)).entries == []

            if self.fought:
                self.tries("corrected", move)

        @rule(lot=SEEDS)
        def void(self, lot):
            if self.fought:
                self.fought.pop(lot.randrange(len(self.fought))).void()
                seen["voided"] += 1

        @rule(reverse=st.booleans())
        def settle_a_conflict(self, reverse):
            def move():
                if not reverse:
                    conflicts.accept(camp.boss, conflict)
                elif conflict.fixture_id:
                    corrections.correct(camp.boss, corrections.mend(camp.boss, conflict), "Mended.")
                else:
                    conflicts.reverse(camp.boss, conflict)

            if conflict := camp.league.conflicts.open().last():
                self.tries("settled a conflict", move)

        @invariant()
        def verify_agrees_and_the_conflicts_listed_are_those_there_are(self):
            assert verify_league(camp.league) == []
            listed = sorted(camp.league.conflicts.filter(holds=True).values_list("key", flat=True))
            assert listed == sorted(find(Outlook(camp.league, list(map(owner, camp.teams.values())))))
            self.has_contradictions = bool(listed)

        @invariant()
        def every_battle_has_the_effects_that_it_would_be_given_today(self):
            for fixture in (battle.fixture for battle in self.fought):
                assert difference(fixture, Sheet.of(fixture.report.revision)).entries == []

        @invariant()
        def gold_and_gear_change_only_with_an_entry(self):
            now = holdings()
            for letter, (gold, gear) in now.items():
                own = dealing.entries_of(camp.teams[letter])
                assert gold == sum(own.standing().filter(subject_type=kinds.WARBAND).values_list("amount", flat=True))
                if now[letter] != self.held[letter]:
                    assert own.filter(pk__gt=self.last_entry).exists()
                if not camp.league.conflicts.filter(holds=True).exists():
                    assert min(gold, *gear.values(), 0) == 0
            self.held, self.last_entry = now, camp.league.entries.latest("pk").pk

        @invariant()
        def a_living_warband_has_one_leader_or_a_pending_decision(self):
            for letter in "ABC":
                band, is_pending = camp.band(letter), ("succession", letter) in camp.waiting(letter)
                leaders = [hero for hero in band.heroes if band.leads(hero)]
                assert band.coffers.ended or len(leaders) + is_pending == 1
                seen["succeeded"] += bool(leaders) and leaders[0].name != f"{letter}0"

    limits = settings(
        max_examples=EXAMPLES, stateful_step_count=16, suppress_health_check=list(HealthCheck), phases=[Phase.generate]
    )
    with seeded(1):
        run_state_machine_as_test(Moves, settings=limits)
    expected = ("fought", "decided", "traded", "moved", "ransomed", "corrected", "voided", "succeeded")
    assert all(seen[key] for key in expected), seen
