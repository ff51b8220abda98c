"""Two campaigns get the same battles, dice and choices. One has wrong reports and corrects them; its twin has none.

They must end alike, later battles included, unless somebody did or chose something on grounds that were wrong.
"""

import os
from collections import Counter
from dataclasses import asdict, dataclass

import pytest
from django.db import transaction
from hypothesis import HealthCheck, Phase, seed, settings
from hypothesis import strategies as st
from hypothesis.stateful import (
    RuleBasedStateMachine,
    initialize,
    invariant,
    precondition,
    rule,
    run_state_machine_as_test,
)

from leagues.errors import Refused
from leagues.reports.planner import difference
from leagues.reports.sheets import Sheet
from leagues.services import corrections
from leagues.services.audit import verify_league
from tests.warbands.campaign import Campaign
from warbands.decisions.aftermath import PostBattle
from warbands.report import sheet as part
from warbands.report.muster import left_out_field
from warbands.rules.prices import wyrdstone

EXAMPLES = int(os.environ.get("EXAMPLES", 6))
LETTERS, SIDES = st.sampled_from("ABC"), st.sampled_from(["AB", "BA", "BC", "CA", "BAC"])
# Dead, a leg wound, a deep wound, an eye, robbed, captured, whole, and the wiser for it.
INJURIES = [(11,), (11,), (22,), (35, 2), (31, 1), (36,), (61,), (41,), (66,)]


@dataclass(frozen=True)
class Story:
    """Falls are (side, which of its warriors, a hero's dice, a henchman's die, whether the first enemy hero did it)."""

    falls: tuple
    winner: int
    shards: int


FALLS = st.tuples(
    st.integers(0, 1), st.sampled_from("012G"), st.sampled_from(INJURIES), st.sampled_from([1, 6]), st.booleans()
)
STORIES = st.builds(
    Story,
    st.lists(FALLS, max_size=3, unique_by=lambda fall: fall[:2]).map(tuple),
    st.integers(0, 1),
    st.integers(0, 2),
)


def able(camp, sides):
    return {who.name for letter in sides for who in camp.band(letter).roster if not who.absence}


def tell(battle, story, fielded):
    sides = battle.pair
    for side, mark, injury, die, has_culprit in story.falls:
        victim, culprit = sides[side] + mark, f"{sides[1 - side]}1"
        if victim in fielded:
            dice = (die,) if mark == "G" else injury
            battle.falls(victim, *dice, by=culprit if has_culprit and culprit in fielded else None)
    return battle.type(won_by=story.winner, shards_0=story.shards)


def state(camp, battles):
    def record(who):
        return asdict(who.record) | {"captor": bool(who.record.captor)}

    bands = [camp.band(letter) for letter in "ABC"]
    coffers = [asdict(band.coffers) | {"leader": band.fighter(band.coffers.leader).name} for band in bands]
    sheets = (Sheet.of(battle[camp].fixture.report.revision) for battle in battles)
    ratings = [[force.rating for force in part.read(sheet).forces] for sheet in sheets]
    return ratings, coffers, [(who.name, record(who)) for band in bands for who in band.ever], camp.points()


@pytest.mark.sweep
def test_a_corrected_campaign_is_as_good_as_one_filed_rightly(site, loaded):
    seen, camps = Counter(), [Campaign(name="Corrected"), Campaign(name="Right first time")]
    for camp in camps:  # So that a death or a point of experience can make or unmake an underdog.
        camp.buy("A1", "sword").note("A2", xp=44).note("C2", xp=8)
    messy, clean = camps

    @seed(1)  # Otherwise it comes from this source, and a renaming can leave one of the moves untried.
    class Moves(RuleBasedStateMachine):
        def __init__(self):
            super().__init__()
            self.undone = transaction.atomic()
            self.undone.__enter__()
            self.battles, self.owed, self.alike = [], [], True

        def teardown(self):
            try:
                self.correct_all(latest_first=False)
                self.corrected_is_as_good_as_right_first_time()
            finally:
                transaction.set_rollback(True)
                self.undone.__exit__(None, None, None)

        def both(self, move):
            """A move is made only if it can be made alike in both, so that nobody acts on wrong grounds."""
            try:
                with transaction.atomic():
                    outcomes = [move(camp) for camp in camps]
                    if outcomes[0] != outcomes[1]:
                        raise Refused("It went differently.")
            except Refused:
                return False
            return True

        @initialize(wrong=STORIES, right=STORIES, sides=SIDES, then=STORIES)
        def begin(self, wrong, right, sides, then):
            self.fight("AB", wrong, right)
            self.fight(sides, None, then)

        @rule(sides=SIDES, wrong=st.none() | STORIES, right=STORIES)
        def fight(self, sides, wrong, right):
            def move(camp):
                battle = battles[camp] = camp.battle(sides)
                battle.type(**{left_out_field(camp[name].id): "on" for name in able(camp, sides) - fielded})
                tell(battle, wrong if wrong and camp is messy else right, fielded).play()

            battles, fielded = {}, able(messy, sides) & able(clean, sides)
            leaders = {camp: {str(camp.band(letter).leader) for letter in sides} for camp in camps}
            # A successor who has led his warband at the table has led it, even if the old leader had not died.
            fielded -= leaders[messy] - leaders[clean]
            if self.both(move):
                self.battles.append(battles)
                self.owed += [(battles[messy], right, fielded)] if wrong else []

        @rule(letter=LETTERS)
        def explore_and_sell(self, letter):
            def move(camp):
                if (after := PostBattle.of(camp.teams[letter])) is None:
                    raise Refused("It has not fought.")
                camp.explore(letter)
                camp.decide(letter, "wyrdstone", f"sale:1:{wyrdstone(1, camp.band(letter).size)}")
                band = camp.band(letter)
                return after.grounds.won, [band.fighter(pk).name for pk in after.grounds.up], band.coffers.shards

            seen["sold"] += self.both(move)

        @rule(letter=LETTERS)
        def recruit(self, letter):
            profile = {"A": "marksman", "B": "zombie", "C": "brethren"}[letter]
            name = f"{letter}R{len(messy.band(letter).ever)}"
            seen["recruited"] += self.both(lambda camp: bool(camp.recruit(name, profile)))

        @precondition(lambda self: self.owed)
        @rule(latest_first=st.booleans())
        def correct_all(self, latest_first):
            for battle, right, fielded in self.owed[:: -1 if latest_first else 1]:
                try:
                    tell(battle.correcting(*fielded), right, fielded).correct()
                except Refused as refusal:
                    corrections.abandon(messy.boss, battle.fixture)
                    self.alike &= "changes nothing" in str(refusal)
            self.owed = []

        @precondition(lambda self: self.battles and not self.owed)
        @rule(which=st.integers(0, 5))
        def void(self, which):
            for battle in self.battles.pop(which % len(self.battles)).values():
                battle.void()
            seen["voided"] += 1

        @invariant()
        def every_battle_has_the_effects_that_it_would_be_given_today(self):
            assert verify_league(messy.league) == []
            for fixture in (battles[messy].fixture for battles in self.battles):
                assert difference(fixture, Sheet.of(fixture.report.revision)).entries == []

        @invariant()
        def corrected_is_as_good_as_right_first_time(self):
            if self.alike and not self.owed:
                assert state(messy, self.battles) == state(clean, self.battles)
                seen["compared after a knock-on effect"] += messy.league.entries.filter(cause="knock-on").exists()

    limits = settings(
        max_examples=EXAMPLES, stateful_step_count=8, suppress_health_check=list(HealthCheck), phases=[Phase.generate]
    )
    run_state_machine_as_test(Moves, settings=limits)
    assert all(seen[outcome] for outcome in ("sold", "recruited", "voided", "compared after a knock-on effect")), seen
