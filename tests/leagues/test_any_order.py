"""Filing, confirming, buying, advancing, correcting and voiding, in any order.

Two leagues get the same moves and the same dice. One is given wrong reports and corrects them; its twin is given the
right ones. They must end alike, later matches included, unless somebody did or chose something on wrong grounds.
"""

import os
from collections import Counter
from contextlib import suppress
from dataclasses import dataclass

import pytest
from django.db import transaction
from django.forms import model_to_dict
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

from leagues import tasks
from leagues.conflicts.outlook import Outlook, owner
from leagues.conflicts.search import find
from leagues.errors import Refused
from leagues.reports.between_matches import last_match
from leagues.reports.match import effects_of
from leagues.reports.planner import difference
from leagues.reports.sheets import Sheet
from leagues.services import conflicts, corrections
from leagues.services.audit import verify_league
from leagues.services.settlement import release
from ledger.dice import seeded
from referees.report.sheet import involved
from referees.services.corps import appoint
from teams.report import sheet as part
from teams.rules.advancements import Way
from teams.rules.events import Act, By, Given, Happening
from teams.services import advancements, aftermath, events, market
from tests.support.world import World, fresh

PAIRS = ["AB", "CD", "AC", "BD", "AD", "BC"]
EXAMPLES = int(os.environ.get("EXAMPLES", 8))


@dataclass(frozen=True)
class Story:
    """Events are (act, side, which of the last three players, the casualty die or None for the server's)."""

    events: tuple
    referee: int
    turns_near: int
    crowd: int
    fans: int


ACTS = st.sampled_from([Act.TOUCHDOWN, Act.TOUCHDOWN, Act.CASUALTY, Act.SEND_OFF, Act.COMPLETION])
EVENTS = st.tuples(ACTS, st.integers(0, 1), st.integers(1, 3), st.sampled_from([None, 1, 9, 11, 13, 16]))
STORIES = st.builds(
    Story,
    st.lists(EVENTS, max_size=5).map(tuple),
    st.integers(0, 1),
    st.sampled_from([16, 30, 30, 2]),
    st.integers(1, 3),
    st.integers(1, 3),
)
D68_ALIKE = {1: 11, 9: 41, 11: 51, 13: 53, 16: 61}
# What a settlement notes of the other reports that it knew of, which depends on the order in which they came.
NOTES = ("player.played-while-out", "player.played-since", "referee.officiated-since")
LETTERS = st.sampled_from("ABCD")


def tell(match, story, pair):
    playing = [[player.pk for player in match.squad(letter).playing if player.hired] for letter in pair]
    happenings, once = [], set()
    for act, side, nth, die in story.events:
        player, by = playing[side][-nth], {Act.CASUALTY: By.BLOCK, Act.SEND_OFF: By.REFEREE}.get(act)
        if by is None or (act, player) not in once:
            once.add((act, player))
            face = die and (die if match.world.teams["A"].edition_key != "crp" else D68_ALIKE[die])
            culprit, given = (
                (playing[1 - side][-1], Given({"casualty": face} if face else {}))
                if by is By.BLOCK
                else (None, Given())
            )
            happenings.append(Happening(act, match.side(pair[side]), player, by, culprit, given))
    events.tap_all(match.filer, match.fixture, happenings)
    match.type(referee=match.world.corps[story.referee], turns_near=story.turns_near)
    match.gate(pair[0], crowd=story.crowd, crowd_1=story.crowd, fans=story.fans, fans_1=story.fans)


def grounds(match):
    """What the coaches go by when they pick their line-ups and their referee."""
    players = [[(player.number, player.hired) for player in match.squad(letter).playing] for letter in match.pair]
    return players, [(referee.struck_off, referee.dead) for referee in map(fresh, match.world.corps)]


def effects_and_figures(fixture):
    """Each match has paid what it should, and its line-ups show the teams as they were."""
    effects = sorted((entry.kind, entry.amount) for entry in effects_of(fixture) if entry.kind not in NOTES)
    lineups = part.read(Sheet.of(fixture.report.revision)).lineups
    cards = [[(shirt.number, shirt.card) for shirt in lineup.playing] for lineup in lineups]
    return str(fixture), effects, [(lineup.staff, lineup.treasury, lineup.value) for lineup in lineups], cards


def state(world):
    own = {"id", "team", "league", "coach", "competitor_ptr", "competitor", "season", "fixture"}

    def public(row):
        return {name: value for name, value in model_to_dict(row).items() if name not in own}

    teams = [world.team(letter) for letter in "ABCD"]
    players = [public(player) for team in teams for player in team.players.filter(hired=True)]
    return [
        *map(public, teams),
        *players,
        *(public(fresh(referee)) for referee in world.corps),
        *(public(team.entrants.get()) for team in teams),
        *sorted(map(effects_and_figures, world.league.fixtures.filter(report__status="settled").with_details())),
    ]


@pytest.mark.sweep
@pytest.mark.parametrize("edition", [pytest.param("bb2025", marks=pytest.mark.database), "crp"])
def test_any_order_of_moves(site, loaded, edition):
    seen, worlds = Counter(), []
    for name in ("Corrected", "Right first time"):
        with seeded(1):
            world = World(name=name, edition=edition, ban_after=2)
        world.corps = [world.referee, appoint(world.boss, "Other", "orc")]
        for letter in "ABCD":
            world.set(letter, treasury=50_000).set(f"{letter}11", spp=6)
        worlds.append(world)
    messy, clean = worlds
    today = messy.league.today()

    @seed(1)  # Otherwise it comes from this source, and a renaming can leave one of the moves untried.
    class Moves(RuleBasedStateMachine):
        def __init__(self):
            super().__init__()
            self.undone = transaction.atomic()
            self.undone.__enter__()
            self.filed, self.settled, self.owed = {}, [], {}
            self.alike, self.corrected, self.days = True, False, 60

        def teardown(self):
            try:
                while self.alike and self.owed:
                    self.correct(0)
                self.corrected_is_as_good_as_right_first_time()
            finally:
                transaction.set_rollback(True)
                self.undone.__exit__(None, None, None)

        def both(self, move):
            """Returns whether the move was made. One that goes differently in the twin is dropped by careful coaches.

            Otherwise it stands, and the twin is left behind.
            """
            outcomes = []
            with transaction.atomic():
                for world in worlds if self.alike else [messy]:
                    try:
                        with transaction.atomic():
                            outcomes.append(("done", move(world)))
                    except Refused:
                        outcomes.append(("refused", None))
                if self.careful and outcomes[0] != outcomes[-1]:
                    transaction.set_rollback(True)
                    return False
            self.alike &= outcomes[0] == outcomes[-1]
            return outcomes[0][0] == "done"

        @initialize(wrong=STORIES, right=STORIES, pair=st.sampled_from(PAIRS[2:]), then=STORIES, luck=st.integers(0, 2))
        def begin(self, wrong, right, pair, then, luck):
            self.careful = luck < 2
            self.play("AB", wrong, right)
            self.play(pair, None, then)

        @rule(pair=st.sampled_from(PAIRS), wrong=st.none() | STORIES, right=STORIES)
        def play(self, pair, wrong, right):
            self.file(pair, wrong, right, late=False)
            if pair in self.filed:
                self.confirm(list(self.filed).index(pair))

        @rule(pair=st.sampled_from(PAIRS), wrong=st.none() | STORIES, right=STORIES, late=st.booleans())
        def file(self, pair, wrong, right, late):
            if pair in self.filed or pair in self.settled:
                return
            self.days -= 1
            when = today.replace(year=today.year - 1 - late, month=1, day=1).toordinal() + 60 - self.days
            played_at = f"{today.fromordinal(when)}T20:00"
            # Behind a report that is not settled, the twin's keeps figures that a correction would bring up to date.
            is_behind = any(set(pair) & set(other) for other in self.filed)
            if is_behind and (self.owed or any(self.filed.values())):
                if self.careful:
                    return
                self.alike = False

            def move(world):
                match = world.match(pair).type(played_at=played_at)
                before = grounds(match)
                tell(match, wrong if wrong and world is messy else right, pair)
                match.file()
                return before

            if self.both(move):
                self.filed[pair] = right if wrong else None

        @precondition(lambda self: self.filed)
        @rule(which=st.integers(0, 5))
        def confirm(self, which):
            def move(world):
                match = world.match(pair)
                match.revision = match.fixture.report.revision
                match.confirm()
                if match.status != "settled":
                    release(world.boss, match.fixture)
                    tasks.sweep()
                assert match.status == "settled"

            if self.filed:
                pair = list(self.filed)[which % len(self.filed)]
                assert self.both(move)
                self.settled.append(pair)
                if right := self.filed.pop(pair):
                    self.owed[pair] = right

        @rule(letter=LETTERS, item=st.sampled_from(["assistants", "apothecary", "player", "undo"]))
        def buy(self, letter, item):
            def move(world):
                coach, team = world.coaches[letter], world.team(letter)
                if item == "player":
                    return market.hire(coach, team, team.roster.linemen[0].key).number
                if item != "undo":
                    return market.change_staff(coach, team, item, 1)
                return [market.undo(coach, team, move[0].batch) for move in market.undoable(team)[:1]]

            seen["bought"] += self.both(move)

        @rule(letter=LETTERS)
        def roll_for_mistakes(self, letter):
            def move(world):
                team = world.team(letter)
                if last := last_match(team):
                    fixture = world.league.fixtures.with_details().get(pk=last.revision.fixture_id)
                    aftermath.finish(world.boss, fixture, team, {"mistake": 1, "minor_loss": 1})

            self.both(move)

        @rule(letter=LETTERS, way=st.sampled_from([Way.RANDOM_PRIMARY, Way.CHOSEN_PRIMARY]))
        def advance(self, letter, way):
            way = Way.LEVEL if edition == "crp" else way

            def move(world):
                coach, player = world.coaches[letter], max(world.team(letter).on_books, key=lambda player: player.spp)
                nth = player.advances + 1
                if way is not Way.CHOSEN_PRIMARY:
                    dice = {"skill_half-1": 4, "skill_row-1": nth, "skill_half-2": 1, "skill_row-2": 2}
                    advancements.roll(coach, player, nth, way, dice, "general")
                offered = advancements.pending(player)
                advancements.take(coach, player, nth, way, offered[1][0].key if offered else "wrestle")
                return player.number

            seen["advanced"] += self.both(move)

        @precondition(lambda self: self.owed)
        @rule(which=st.integers(0, 5))
        def correct(self, which):
            pair = list(self.owed)[which % len(self.owed)]
            match = messy.match(pair).correcting(*Act)
            try:
                tell(match, self.owed.pop(pair), pair)
                match.correct()
            except Refused as refusal:
                corrections.abandon(messy.boss, match.fixture)
                self.alike &= "changes nothing" in str(refusal)
            else:
                self.corrected = True
                assert difference(match.fixture, Sheet.of(match.revision)).entries == []

        @precondition(lambda self: self.settled)
        @rule(which=st.integers(0, 5))
        def void(self, which):
            pair = self.settled.pop(which % len(self.settled))
            self.owed.pop(pair, None)
            assert self.both(lambda world: world.match(pair).void().status)
            seen["voided"] += 1

        @rule(reverse=st.booleans())
        def decide(self, reverse):
            for conflict in messy.league.conflicts.open()[:1]:
                reverse &= not self.careful
                self.alike &= not reverse
                with suppress(Refused):
                    (conflicts.reverse if reverse else conflicts.accept)(messy.boss, conflict)

        @invariant()
        def verify_agrees(self):
            assert verify_league(messy.league) == []

        @invariant()
        def the_conflicts_listed_are_those_there_are(self):
            everyone = [*map(owner, messy.teams.values()), *(involved(referee.pk) for referee in messy.corps)]
            listed = messy.league.conflicts.filter(holds=True).values_list("key", flat=True)
            assert sorted(listed) == sorted(find(Outlook(messy.league, everyone)))

        @invariant()
        def every_match_has_the_effects_that_it_would_be_given_today(self):
            for fixture in (messy.match(pair).fixture for pair in self.settled):
                effects = difference(fixture, Sheet.of(fixture.report.revision))
                assert [entry.kind for entry in effects.entries if entry.kind not in NOTES] == []

        @invariant()
        def corrected_is_as_good_as_right_first_time(self):
            if self.alike and not (self.owed or any(self.filed.values())):
                assert state(messy) == state(clean)
                seen["compared after a knock-on effect"] += self.corrected and "team.winnings" in messy.kinds(
                    cause="knock-on"
                )

    limits = settings(
        max_examples=EXAMPLES, stateful_step_count=10, suppress_health_check=list(HealthCheck), phases=[Phase.generate]
    )
    run_state_machine_as_test(Moves, settings=limits)
    assert all(seen[outcome] for outcome in ("bought", "advanced", "voided", "compared after a knock-on effect")), seen
