"""Any fighters, any ground, any legal moves, any dice."""

import random

import pytest
from django.utils import translation
from hypothesis import given
from hypothesis import strategies as st

from duels.display.cards import cards, distance_words
from duels.display.pad import Menu
from duels.rules.bout import Contender, Ground, Setup, System, replay
from duels.rules.health import Condition
from duels.rules.martial import sheet as martial
from duels.rules.martial.bout import Fight
from duels.rules.martial.tables import ARTS, Wound
from duels.rules.oeil_noir import sheet as oeil_noir
from duels.rules.oeil_noir.tables import TABLES
from duels.rules.script import YIELD, MoveChoice, MovePick
from duels.terms import story
from ledger.dice import Source, Throw

NAMES = ["Home", "Away"]
MOST_PICKS = 40


def figures(keys, most):
    return st.fixed_dictionaries(dict.fromkeys(keys, st.integers(1, most)))


heroes = st.builds(
    oeil_noir.Hero,
    figures(oeil_noir.STATS, 20),
    weapon=st.sampled_from(list(TABLES.weapons)),
    armour=st.sampled_from(list(TABLES.armours)),
    missile=st.sampled_from(["", *TABLES.missiles]),
    attack=st.integers(1, 20),
    parry=st.integers(1, 20),
)
agents = st.builds(
    martial.Agent,
    figures((*martial.STATS, *martial.LEVELS), 15),
    st.lists(st.sampled_from(list(ARTS)), max_size=2, unique=True).map(tuple),
    st.booleans(),
)


def setups(sheets, most_lost, system):
    contenders = st.builds(Contender, sheets, st.builds(Condition, st.integers(0, most_lost)))
    grounds = st.builds(
        Ground, st.sampled_from(system.starts), st.booleans(), st.booleans(), st.sampled_from([None, 0, 1])
    )
    return st.builds(Setup, st.tuples(contenders, contenders), grounds, st.booleans(), st.booleans())


def check_state(bout, before):
    state = bout.state
    for who, earlier in zip(state.fighters, before.state.fighters, strict=True):
        assert earlier.lost <= who.lost <= (Wound.KILLED if isinstance(state, Fight) else who.sheet.life)
        if isinstance(state, Fight):
            assert 0 <= who.actions <= max(1, who.sheet.speed)
            assert state.is_able(who) or not who.actions
            assert not (state.hold and state.apart)
        else:
            assert min(map(who.value, who.sheet.values)) >= 1
    if outcome := bout.outcome:
        assert outcome.winner is None or not state.fighters[outcome.winner].out
        assert any(toll.dead for toll in outcome.tolls) == (outcome.ending == "death")
    else:
        assert not any(fighter.out for fighter in state.fighters)


def finished(bout, supply):
    """By the quickest way: let the blow land, then yield."""
    for _pick in range(4):
        if not bout.outcome:
            choice = bout.script.waits
            pick = MovePick(choice.side, YIELD if bout.may_yield else choice.legal[-1].move)
            bout = replay(bout.setup, [*bout.script.steps, pick], supply)
    return bout.outcome


@pytest.mark.sweep
@given(setups(heroes, 20, System.OEIL_NOIR) | setups(agents, 2, System.MARTIAL), st.integers())
def test_any_legal_moves_keep_the_state_valid_and_leave_a_way_to_finish(setup, seed):
    lots = random.Random(seed)

    def supply(wanted, steps):
        faces = wanted.die.faces  # Low rolls are the eventful ones.
        return Throw(
            wanted.question, wanted.die.name, lots.choice(lots.choice([faces, faces[:2], faces[-2:]])), Source.SERVER
        )

    bout = replay(setup, [], supply)
    for _pick in range(MOST_PICKS):
        if bout.outcome:
            break
        choice, steps = bout.script.waits, bout.script.steps
        assert isinstance(choice, MoveChoice)
        assert all(0 <= offer.chance < 1 or setup.system is System.OEIL_NOIR for offer in choice.legal if offer.chance)
        assert all(button.name and (button.reason or not button.offer.bar) for button in Menu(choice, NAMES).buttons)
        assert finished(bout, supply)
        offer = lots.choice([offer for offer in choice.legal if offer.move != "flee" or lots.random() < 0.1])
        bout, before = replay(setup, [*steps, MovePick(offer.side, offer.move)], supply), bout
        check_state(bout, before)
    assert replay(setup, bout.script.steps).script.story == bout.script.story
    with translation.override("fr"):
        told = [line.text + line.working for round_ in story.rounds(bout, NAMES) for line in round_.lines]
        told += [distance_words(bout), *(mark for card in cards(bout, NAMES) for mark in card.marks)]
    assert not [words for words in told if "%(" in words or "None" in words]
