import random
from collections import Counter
from itertools import combinations, permutations

import pytest

from leagues.rules import knockout
from leagues.rules.schedule import catch_up, double_round_robin, round_robin, share_out
from leagues.rules.standings import rank
from leagues.rules.swiss import Contender, pair


def test_five_teams_play_five_rounds_and_ten_matches_with_one_bye_each():
    rounds = round_robin("ABCDE")
    assert (len(rounds), sum(map(len, rounds))) == (5, 10)
    byes = [team for pairs in rounds for team in "ABCDE" if not any(team in pair for pair in pairs)]
    assert sorted(byes) == list("ABCDE")


def test_sixteen_teams_each_have_seven_or_eight_home_matches():
    homes = Counter(home for pairs in round_robin(range(16)) for home, _away in pairs)
    assert {homes[team] for team in range(16)} == {7, 8}


def test_every_size_is_complete_and_balanced():
    for size in range(2, 65):
        rounds = round_robin(range(size))
        matches = [pair for pairs in rounds for pair in pairs]
        assert len(rounds) == size - 1 + size % 2
        assert sorted(tuple(sorted(pair)) for pair in matches) == list(combinations(range(size), 2))
        assert all(len({team for pair in pairs for team in pair}) == 2 * len(pairs) for pairs in rounds)
        homes = Counter(home for home, _away in matches)
        assert all(abs(2 * homes[team] - (size - 1)) <= 1 for team in range(size))


def test_a_double_round_robin_gives_everyone_every_opponent_at_home_once():
    for size in range(2, 65):
        rounds = double_round_robin(range(size))
        assert sorted(pair for pairs in rounds for pair in pairs) == list(permutations(range(size), 2))
        assert all(len({team for pair in pairs for team in pair}) == 2 * len(pairs) for pairs in rounds)


def test_divisions_are_dealt_back_and_forth():
    assert share_out("ABCDEFG", 3) == [["A", "F", "G"], ["B", "E"], ["C", "D"]]


def test_a_late_entrant_takes_each_opponents_free_round_before_any_other():
    assert catch_up("ABC", [{"A", "B"}, {"B", "C"}]) == [1, 2, 0]


@pytest.mark.parametrize("size", range(2, 65))
def test_swiss_rounds_have_no_rematch_and_no_second_bye_to_the_last(size):
    luck, rounds = random.Random(size), min(size - 1, 12)
    points, met, byes, balance = Counter(), {team: set() for team in range(size)}, Counter(), Counter()
    for left in reversed(range(rounds)):
        table = sorted(range(size), key=lambda team: -points[team])
        pairing = pair([Contender(t, points[t], frozenset(met[t]), byes[t], balance[t]) for t in table], left)
        resting = [pairing.bye] * (size % 2)
        assert sorted([*(team for match in pairing.matches for team in match), *resting]) == list(range(size))
        for home, away in pairing.matches:
            assert away not in met[home]
            met[home].add(away)
            met[away].add(home)
            balance.update({home: 1, away: -1})
            points.update(luck.choice([{home: 3}, {away: 3}, {home: 1, away: 1}]))
        byes.update(resting)
    assert max(byes.values(), default=0) <= 1
    assert max(map(abs, balance.values())) <= 3


def test_swiss_pairs_neighbours_and_rests_the_lowest_that_has_not_rested():
    table = [Contender(1, 9, frozenset({2})), Contender(2, 9, frozenset({1})), Contender(3, 9), Contender(4, 3)]
    pairing = pair([*table, Contender(5, 3), Contender(6, 0), Contender(7, 0, byes=1)])
    assert pairing.bye == 6
    assert (1, 2) not in pairing.matches
    assert (5, 7) in pairing.matches
    assert pair(table[:2]) is None


@pytest.mark.parametrize("size", range(2, 65))
def test_a_knock_out_won_by_its_best_seeds_takes_one_match_less_than_it_has_teams(size):
    ties, verdicts, matches = knockout.draw(range(1, size + 1)), {}, []
    for slot, places in ties.items():
        places = [verdicts[slot.feeder(side)].winner if place is None else place for side, place in enumerate(places)]
        verdicts[slot] = knockout.walkover(places, ()) or knockout.Verdict(min(places), max(places))
        matches += [places] if knockout.NOBODY not in places else []
        assert knockout.NOBODY in places or max(places) + min(places) == 2 ** (slot.to_final + 1) + 1
    rested = sorted(verdict.winner for verdict in verdicts.values() if verdict.loser == knockout.NOBODY)
    assert len(matches) == size - 1
    assert rested == list(range(1, 2 ** knockout.rounds_for(size) - size + 1))
    assert verdicts[knockout.FINAL] == knockout.Verdict(1, 2)


def test_rows_that_nothing_splits_share_a_place():
    rows = [("a", 3, 0), ("b", 3, 2), ("c", 3, 0), ("d", 0, 9)]
    ranked = rank(rows, [lambda row: row[1], lambda row: row[2]])
    assert [(place, row[0]) for place, row in ranked] == [(1, "b"), (2, "a"), (2, "c"), (4, "d")]
