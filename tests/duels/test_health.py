"""Healing, on the calendar."""

from datetime import datetime, timedelta

import pytest

from duels.rules.health import Ailment, BodilyHarm, BoutHurt, DatedAilment, FighterHealth, Unit

BOUT = datetime.fromisoformat("2026-03-01T20:00")


def day(number, hour=0):
    return datetime.fromisoformat("2026-02-28") + timedelta(days=number, hours=hour)


def test_each_night_heals_its_die():
    health = FighterHealth([BoutHurt(BOUT, 10, 29, (4, 1, 6))])
    assert [health.on(moment).lost for moment in (day(1, 19), BOUT, day(1, 23), day(2), day(3), day(4))] == [
        0,
        10,
        10,
        6,
        5,
        0,
    ]
    assert (health.fit_at(BOUT), health.fit_at(day(4))) == (day(4), None)


def test_fever_stops_healing_for_its_days_even_after_a_later_bout():
    health = FighterHealth(
        [BoutHurt(BOUT, 5, 29, (3, 3))], [DatedAilment(BOUT, Ailment(BodilyHarm.FEVER, Unit.DAY, 2))]
    )
    assert [health.on(day(date, 12)).lost for date in (2, 3, 4, 5)] == [5, 5, 2, 0]
    health.hurts.append(BoutHurt(day(2, 20), 4, 29, (6, 6)))
    assert [health.on(day(date, 12)).lost for date in (2, 3, 4, 5)] == [5, 9, 3, 0]


def test_a_wound_of_007_heals_a_level_a_week():
    health = FighterHealth([BoutHurt(BOUT, 3, 4)])
    assert [health.on(day(date, 12)).lost for date in (7, 8, 14, 15, 21, 22)] == [3, 2, 2, 1, 1, 0]
    assert health.fit_at(BOUT) == day(22)


@pytest.mark.parametrize(
    ("unit", "until"),
    [(Unit.TURN, BOUT + timedelta(minutes=10)), (Unit.DAY, day(3)), (Unit.WEEK, day(15)), (Unit.LASTING, None)],
)
def test_how_long_an_ailment_lasts(unit, until):
    health = FighterHealth(ailments=[DatedAilment(BOUT, Ailment(BodilyHarm.ARM, unit, 2, "left"))])
    last = (until or day(9999)) - timedelta(minutes=1)
    assert (health.fit_at(BOUT), len(health.on(last).ailments)) == (until, 1)
    assert until is None or health.on(until).ailments == ()


def test_he_is_alive_until_the_bout_that_kills_him():
    assert [FighterHealth(died=BOUT).on(moment).dead for moment in (day(1), BOUT)] == [False, True]


def test_a_later_bout_adds_to_what_he_really_lacked_short_of_death():
    health = FighterHealth([BoutHurt(day(2, 20), 5, 29, (6,)), BoutHurt(BOUT, 27, 29, (1, 1))])
    assert [health.on(day(date, 21)).lost for date in (1, 2, 3, 7)] == [27, 29, 23, 0]
