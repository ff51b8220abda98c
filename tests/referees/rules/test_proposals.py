from dataclasses import replace
from datetime import date, timedelta
from itertools import product

from hypothesis import given, settings
from hypothesis import strategies as st

from referees.rules.board import Bar, BoardSituation, Engagement, Merits, Official, Stakes, Weights
from referees.rules.proposals import propose

DAY = date(2030, 1, 1)
RACES = st.sampled_from(["orc", "elf", "dwarf"])
DAYS = st.integers(0, 3).map(lambda days: DAY + timedelta(days=days))


@st.composite
def situations(draw):
    """Round 1 is history, and rounds 2 and 3 are to fill."""
    officials = {
        key: Official(
            key,
            draw(RACES),
            draw(st.integers(0, 6)),
            draw(st.sampled_from([None] * 6 + [Bar.DEAD, Bar.STRUCK_OFF])),
            tuple((day, day) for day in draw(st.lists(DAYS, max_size=1))),
            frozenset(draw(st.lists(st.integers(1, 8), max_size=1))),
            own_teams=frozenset(draw(st.lists(st.integers(1, 12), max_size=1))),
            declined=frozenset(draw(st.lists(st.integers(0, 8), max_size=1))),
        )
        for key in range(1, draw(st.integers(1, 4)) + 1)
    }
    rounds = [1] * draw(st.integers(0, 5)) + [2] * draw(st.integers(1, 4)) + [3] * draw(st.integers(0, 2))
    fixtures = tuple(
        Engagement(
            key,
            number,
            draw(DAYS),
            (2 * key % 12 + 1, 2 * key % 12 + 2) if number > 1 else tuple(draw(st.permutations(range(1, 13)))[:2]),
            (draw(RACES), draw(RACES)),
            draw(st.sampled_from(Stakes)),
            draw(st.sampled_from([None, *officials])),
            pinned=draw(st.integers(0, 3)) == 0,
            fixed=number == 1,
        )
        for key, number in enumerate(rounds)
    )
    weights = Weights(*(draw(st.integers(0, 10)) for _aim in range(4)))
    return BoardSituation(officials, fixtures, weights, draw(st.sampled_from([1, 1, 2, None])))


def worth(situation, settled, fixtures, referees):
    """Fixtures left empty, then cost, taking them one at a time. None if a hard limit is broken."""
    workload, cost = replace(situation, fixtures=settled).workload(), 0
    for fixture, key in zip(fixtures, referees, strict=True):
        if key is not None:
            if situation.bar(situation.officials[key], fixture, workload):
                return None
            cost += Merits.of(situation.officials[key], fixture, workload).cost(situation.weights)
            workload.add(fixture, key)
    return referees.count(None), cost


@settings(max_examples=400)
@given(situations())
def test_a_proposal_is_as_good_as_the_best_found_by_brute_force(situation):
    picks = propose(situation, [2])
    free = [pick for pick in picks if not pick.stays]
    fixtures = [pick.fixture for pick in free]
    settled = tuple(fixture for fixture in situation.fixtures if fixture not in fixtures)
    every = product([None, *situation.officials], repeat=len(free))
    best = min(found for choice in every if (found := worth(situation, settled, fixtures, choice)))
    assert worth(situation, settled, fixtures, [pick.referee for pick in free]) == best


@given(situations())
def test_the_rest_of_a_season_breaks_no_hard_limit_and_is_the_same_once_accepted(situation):
    picks = propose(situation, [2, 3])
    chosen = {pick.fixture.key: pick for pick in picks}
    history = tuple(fixture for fixture in situation.fixtures if fixture.fixed)
    assert worth(situation, history, [pick.fixture for pick in picks], [pick.referee for pick in picks])
    for pick in picks:
        assert pick.stays == (pick.fixture.pinned and pick.fixture.referee is not None and not pick.unpinned)
        assert pick.referee == pick.fixture.referee or not pick.stays
        assert pick.referee is not None or all(pick.barred[key] for key in situation.officials)
    accepted = history + tuple(replace(pick.fixture, referee=pick.referee, pinned=pick.stays) for pick in picks)
    again = propose(replace(situation, fixtures=accepted), [2, 3])
    assert {pick.fixture.key: pick.referee for pick in again} == {key: pick.referee for key, pick in chosen.items()}


def picks_of(officials, *fixtures, **rules):
    situation = BoardSituation({official.key: official for official in officials}, fixtures, **rules)
    return [pick.referee for pick in propose(situation, [2])]


def test_each_soft_aim_decides_when_all_else_is_equal_and_a_weight_of_zero_ignores_it():
    match = Engagement(9, 2, DAY, (1, 2), ("orc", "elf"))
    plain, other = Official(1, "dwarf"), Official(2, "dwarf")

    def past(referee, *teams):
        return Engagement(referee, 1, DAY, teams, referee=referee, fixed=True)

    cases = {
        "workload": ([plain, other], [past(1, 3, 4), match]),
        "variety": ([plain, other], [past(1, 1, 4), past(2, 5, 6), match]),
        "race": ([replace(plain, race="orc"), other], [match]),
        "seniority": ([plain, replace(other, level=3)], [replace(match, stakes=Stakes.GREAT)]),
    }
    for aim, (officials, fixtures) in cases.items():
        assert picks_of(officials, *fixtures) == [2], aim
        assert picks_of(officials, *fixtures, weights=Weights(**{aim: 0})) == [1], aim


def test_when_referees_are_short_the_lesser_match_goes_without_and_says_why():
    officials = {1: Official(1), 2: Official(2, gone=Bar.DEAD), 3: Official(3, away=((DAY, DAY),))}
    fixtures = (Engagement(1, 2, DAY, (1, 2)), Engagement(2, 2, DAY, (3, 4), stakes=Stakes.GREAT))
    lesser, final = propose(BoardSituation(officials, fixtures), [2])
    assert (final.referee, lesser.referee) == (1, None)
    assert lesser.barred == {1: Bar.BUSY, 2: Bar.DEAD, 3: Bar.AWAY}
