from itertools import permutations

from hypothesis import given
from hypothesis import strategies as st

from teams.rules.editions import EDITIONS, Patient
from teams.rules.events import Hire, HireRole
from teams.rules.hires import Does
from teams.rules.medics import Need, Treatment, has_room, medics_of


def medics(edition, *does, own=False):
    hires = [Hire("", HireRole.INDUCEMENT, "", 0, item="item", does=one) for one in does]
    return medics_of(EDITIONS[edition], hires, has_apothecary=own)


def test_only_a_medic_treats():
    assert medics("bb2025", Does.BRIBE, Does.REFEREE, Does.NOTHING) == []


def test_the_plague_doctor_is_kept_for_what_nobody_else_can_do():
    staff = medics("bb2025", Does.REGENERATION_OR_APOTHECARY, Does.REGENERATION)
    treat, reroll = (Need(treatment, Patient.REGULAR) for treatment in Treatment)
    assert has_room(staff, [reroll], treat)
    assert not has_room(staff, [reroll, reroll], treat)


@given(
    st.sampled_from(sorted(EDITIONS)),
    st.booleans(),
    st.lists(st.sampled_from([Does.APOTHECARY, Does.REGENERATION, Does.REGENERATION_OR_APOTHECARY]), max_size=3),
    st.lists(st.builds(Need, st.sampled_from(Treatment), st.sampled_from(Patient)), max_size=6),
)
def test_a_need_is_met_exactly_when_some_sharing_out_of_the_medics_meets_it(edition, own, hired, needs):
    staff, met = medics(edition, *hired, own=own), []
    for nth, need in enumerate(needs):
        wanted = [*met, need]
        sharings = permutations(staff, len(wanted))
        is_possible = any(all(one in medic for one, medic in zip(wanted, order, strict=True)) for order in sharings)
        assert has_room(staff, needs[:nth], need) == is_possible
        met = wanted if is_possible else met
