from collections import Counter
from itertools import combinations

from leagues.rules.schedule import round_robin
from leagues.rules.standings import rank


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


def test_rows_that_nothing_splits_share_a_place():
    rows = [("a", 3, 0), ("b", 3, 2), ("c", 3, 0), ("d", 0, 9)]
    ranked = rank(rows, [lambda row: row[1], lambda row: row[2]])
    assert [(place, row[0]) for place, row in ranked] == [(1, "b"), (2, "a"), (2, "c"), (4, "d")]
