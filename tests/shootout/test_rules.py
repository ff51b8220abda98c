"""The shootout's rules, and its sheet under any taps."""

from contextlib import suppress
from copy import deepcopy

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from shootout.rules.card import CardStage, Move, MoveKind, ShootoutCard, moves_of
from shootout.rules.clock import rerolls_after_preparing
from shootout.rules.play import MOST_ATTEMPTS, Duel, Fault, Formation, Illegal, Outcome, Reason, Shootout, Verdict
from shootout.rules.record import Exit, Fate

HOME, AWAY = 0, 1
TEAMS = (Formation("H1", ("H2", "H3")), Formation("A1", ("A2", "A3")))


def after(*attempts, first=HOME, teams=TEAMS):
    """An attempt is its outcome, then "out" for the Attacker, "off" for the Sweeper, and a new Sweeper's name."""
    shootout = Shootout(first, teams)
    for outcome, *rest in map(str.split, attempts):
        new = next((player for player in rest if player[0].isupper()), None)
        shootout = shootout.after(Outcome(outcome), "out" in rest, "off" in rest, new)
    return shootout


@pytest.mark.parametrize(
    ("attempts", "verdict"),
    [
        (["touchdown", "ball-lost"], Verdict(HOME, Reason.ROUND, "H2")),
        (["touchdown", "touchdown", "time-out", "touchdown"], Verdict(AWAY, Reason.ROUND, "A3")),
        (["sweeper-removed A3", "attacker-down"], Verdict(HOME, Reason.ROUND, None)),
        (["attacker-down out", "time-out"] * 2, Verdict(AWAY, Reason.OUT_OF_PLAYERS, None)),
        (["touchdown"], None),
        (["touchdown", "touchdown", "sweeper-removed A2", "ball-lost"], Verdict(HOME, Reason.ROUND, None)),
        (["time-out", "sweeper-removed"], Verdict(AWAY, Reason.ROUND, None)),
        (["attacker-down off A2", "touchdown"], Verdict(AWAY, Reason.ROUND, "A3")),
        (["attacker-down out", "time-out", "touchdown out", "ball-lost"], Verdict(HOME, Reason.ROUND, "H3")),
        (["time-out", "attacker-down out"] * 2 + ["touchdown"], Verdict(HOME, Reason.OUT_OF_PLAYERS, "H2")),
        (["time-out", "attacker-down out"] * 2, None),
    ],
)
def test_who_wins_and_who_gets_the_touchdown(attempts, verdict):
    assert after(*attempts).verdict == verdict


def test_attackers_go_to_the_back_and_the_first_team_leads_every_round():
    duels = [after(*["ball-lost"] * count, first=AWAY).next for count in range(5)]
    assert [(duel.attacker, duel.sweeper) for duel in duels] == [
        ("A2", "H1"),
        ("H2", "A1"),
        ("A3", "H1"),
        ("H3", "A1"),
        ("A2", "H1"),
    ]


def test_a_new_sweeper_leaves_the_queue_and_never_attacks():
    assert after("sweeper-removed A2").next == Duel(AWAY, "A3", "H1")
    assert after("sweeper-removed A2", "touchdown").next == Duel(HOME, "H3", "A2")
    assert after("sweeper-removed A2", "touchdown", "time-out").next == Duel(AWAY, "A3", "H1")


@pytest.mark.parametrize(
    ("attempts", "fault"),
    [
        (["touchdown", "ball-lost", "touchdown"], Fault.OVER),
        (["sweeper-removed"], Fault.SWEEPER_NEEDED),
        (["sweeper-removed H3"], Fault.NOT_IN_QUEUE),
        (["touchdown A2"], Fault.SWEEPER_STAYS),
        (["time-out"] * (MOST_ATTEMPTS + 1), Fault.TOO_LONG),
    ],
)
def test_what_is_refused(attempts, fault):
    after(*attempts[:-1])
    with pytest.raises(Illegal, match=fault):
        after(*attempts)


@pytest.mark.parametrize(
    ("left", "late", "then"),
    [
        ((2, 1), (False, False), (2, 1)),
        ((2, 1), (True, False), (1, 1)),
        ((2, 0), (False, True), (3, 0)),
        ((2, 0), (True, True), (2, 0)),
    ],
)
def test_running_over_the_minute(left, late, then):
    assert rerolls_after_preparing(left, late) == then


def prepared(rerolls=(1, 1), away_ready_at=30):
    card = ShootoutCard()
    card.play(Move(MoveKind.BEGIN, rerolls=rerolls, timed=True, at=1000))
    for side, seconds in ((HOME, 20), (AWAY, away_ready_at)):
        card.play(Move(MoveKind.PICK, side, (10 * side + 1,)))
        card.play(Move(MoveKind.READY, side, (10 * side + 2, 10 * side + 3), at=1000 + seconds))
    card.play(Move(MoveKind.FIRST, HOME))
    return card


@pytest.mark.parametrize(("seconds", "rerolls"), [(60, [1, 1]), (60.5, [1, 0])])
def test_the_shared_minute_marks_the_late_team(seconds, rerolls):
    assert prepared(away_ready_at=seconds).rerolls == rerolls


def test_the_clock_stops_for_the_defender_and_each_attempt_has_a_new_minute():
    card = prepared()
    for kind, moment in ((MoveKind.START, 2000), (MoveKind.STOP, 2025), (MoveKind.START, 2300)):
        card.play(Move(kind, at=moment))
    assert card.clock.left_at(2310) == 25
    card.play(Move(MoveKind.ATTEMPT, outcome=Outcome.TOUCHDOWN))
    assert card.clock.left_at(9999) == 60


def test_a_team_uses_one_re_roll_a_turn_and_gets_no_new_ones():
    card, reroll = prepared(rerolls=(2, 0)), Move(MoveKind.REROLL, HOME)
    card.play(Move(MoveKind.START, at=2000))
    card.play(reroll)
    with pytest.raises(Illegal, match=Fault.ONE_A_TURN):
        card.play(reroll)
    for move in (Move(MoveKind.STOP, at=2001), Move(MoveKind.START, at=2002), reroll):
        card.play(move)
    card.play(Move(MoveKind.ATTEMPT, outcome=Outcome.TOUCHDOWN))
    with pytest.raises(Illegal, match=Fault.NO_REROLL):
        card.play(reroll)


SHIRTS = st.sampled_from([1, 2, 3, 11, 12, 13])
EXITS = st.sampled_from([None, None, *map(Exit, Fate)])
UNDO = None
TAPS = st.one_of(
    st.builds(Move, st.just(MoveKind.ATTEMPT), outcome=st.sampled_from(Outcome)),
    st.builds(Move, st.just(MoveKind.EXITS), attacker=EXITS, sweeper=EXITS),
    st.builds(Move, st.just(MoveKind.SWEEPER), players=st.tuples(SHIRTS)),
    st.builds(Move, st.sampled_from(MoveKind), st.integers(0, 1), st.lists(SHIRTS, max_size=2).map(tuple)),
    st.builds(Move, st.just(MoveKind.DROP), st.integers(0, 1), st.tuples(SHIRTS)),
    st.just(UNDO),
)


def winners_by_the_book(card):
    """Read off the attempts alone: the winner of each round that one team failed and the other did not."""
    first, ends = card.shootout.first, [attempt.outcome.succeeds for attempt in card.attempts]
    return [first if one else 1 - first for one, two in zip(ends[::2], ends[1::2], strict=False) if one != two]


@settings(max_examples=200)
@given(st.lists(TAPS, min_size=25, max_size=60))
def test_no_taps_give_two_winners_or_two_winning_touchdowns(taps):
    cards = [prepared()]
    for tap in taps:
        if tap is UNDO:
            cards = cards[:-1] or cards
            continue
        before, card = cards[-1], deepcopy(cards[-1])
        with suppress(Illegal):
            card.play(tap)
            cards.append(card)
        assert card is cards[-1] or card == before
        verdict, winners = card.shootout.verdict, winners_by_the_book(card)
        assert winners == ([verdict.winner] if verdict and verdict.reason is Reason.ROUND else [])
        if before.stage is CardStage.OVER:
            assert (verdict, len(card.attempts)) == (before.shootout.verdict, len(before.attempts))
        if card.stage is CardStage.OVER:
            last_round = card.shootout.played[(len(card.attempts) - 1) // 2 * 2 :]
            scorers = [duel.attacker for duel, end in last_round if (duel.side, end) == (verdict.winner, "touchdown")]
            assert verdict.scorer is None or [verdict.scorer] == scorers
            again = ShootoutCard()
            for move in moves_of(card.record):
                again.play(move)
            assert (again.record, card.record.shootout.verdict) == (card.record, verdict)
