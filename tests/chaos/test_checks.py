"""The fault run's final checks find what is planted for them."""

from collections import Counter

import pytest

from chaos import checks
from chaos.outcome import Fault, Outcome
from chaos.plans import FULL, SHORT
from leagues import tasks
from leagues.models import Report, Settlement
from leagues.services.writing import writing
from ledger import seal
from ledger.models import Cause, Roll
from ledger.posting import post
from referees.models import Referee


@pytest.fixture
def match(world, no_dispatch):
    played = world.match("AB").scores("A1").hurt("B1").play(referee=world.referee, turns_near=30)
    tasks.sweep()
    assert checks.rolled_at_settlement().exists()
    assert checks.audit([played.pk], checks.stored_rolls()) == []
    return played


def found(*matches, seen=()):
    return "\n".join(checks.audit([match.pk for match in matches], seen))


def test_a_confirmation_that_was_not_kept_or_not_settled_is_lost(world, match):
    other = world.match("CD").file()
    assert found(match, other) == f"Lost: match {other.pk} was acknowledged, and has no settlement."
    other.confirm()
    assert found(match, other) == f"Lost: match {other.pk} is confirmed, and its settlement waiting."
    Settlement.objects.update(state="done")
    Report.objects.filter(fixture=other.pk).update(status="settled")
    assert f"Lost: match {other.pk} lacks" in found(match, other)


def test_one_effect_posted_twice_is_doubled_though_the_caches_agree(world, match):
    again = world.league.entries.filter(revision__fixture=match.pk, subject_type="referee").first()
    again.pk = None
    with writing(world.league):
        post(world.league.pk, [again], Cause.REPORT, None)
    assert found(match) == f"Doubled: match {match.pk} has too many of {again}."


def test_a_report_filed_and_settled_a_second_time_is_doubled(world, no_dispatch):
    match = world.match("AB").play()
    tasks.sweep()
    Report.objects.filter(fixture=match.pk).update(status="draft")
    match.play()
    tasks.sweep()
    assert f"Doubled: match {match.pk} has 2 settlements." in found(match)


def test_a_die_rolled_again_is_found_even_if_it_shows_the_same_face(match):
    seen, roll = checks.stored_rolls(), Roll.objects.get(question="casualty")
    with seal.lifted():
        roll.delete()
    assert f"Lost: the die of {roll.occasion} casualty." in found(match, seen=seen)
    roll.save()
    assert f"Rolled twice: {roll.occasion} casualty gave {roll.value}, then {roll.value}." in found(match, seen=seen)


def test_a_die_rolled_again_under_another_name_is_found(match):
    roll = Roll.objects.get(question="casualty")
    roll.pk, roll.occasion = None, f"{roll.occasion}0"
    roll.save()
    assert found(match) == f"Rolled twice: no entry uses {roll}."


def test_what_verify_finds_is_passed_on(match):
    Referee.objects.update(xp=99)
    assert "verify: test-league: Whistler: xp is 99" in found(match)


def test_a_run_fails_on_a_problem_or_on_a_fault_that_never_happened():
    assert Outcome(FULL.due, Counter(Fault)).status == 0
    assert Outcome(SHORT.due, Counter(SHORT.due)).status == 0
    assert Outcome(FULL.due, Counter(Fault), problems=["Lost: match 1."]).status == 1
    for missed in Fault:
        outcome = Outcome(FULL.due, Counter(set(Fault) - {missed}))
        assert (outcome.status, f"Never happened: {missed.value}." in str(outcome)) == (1, True)
