"""Who may be treated, and by whom. Each medic serves once a match."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from enum import StrEnum
from itertools import combinations
from typing import NamedTuple

from teams.rules.casualties import REGENERATES_ON
from teams.rules.editions import Edition, Patient
from teams.rules.events import REGENERATED, Given, Hire
from teams.rules.hires import Does


class Treatment(StrEnum):
    """Each is the name of a field of `Given`."""

    APOTHECARY = "apothecary"
    REGENERATION = "reroll_regeneration"


DIE_OF = {Treatment.APOTHECARY: "casualty_again", Treatment.REGENERATION: "regeneration_again"}


class Need(NamedTuple):
    treatment: Treatment
    patient: Patient


Medic = frozenset[Need]  # He meets any one of them.


def _medic(treatment: Treatment, patients: Iterable[Patient]) -> Medic:
    return frozenset(Need(treatment, patient) for patient in patients)


def hired_medic(edition: Edition, does: Does) -> Medic:
    treats = _medic(Treatment.APOTHECARY, edition.medics.hired)
    rerolls = _medic(Treatment.REGENERATION, edition.medics.regeneration)
    roles = {Does.APOTHECARY: treats, Does.REGENERATION: rerolls, Does.REGENERATION_OR_APOTHECARY: treats | rerolls}
    return roles.get(does, frozenset())


def medics_of(edition: Edition, hires: Iterable[Hire], *, has_apothecary: bool) -> list[Medic]:
    own = [_medic(Treatment.APOTHECARY, edition.medics.own)] * has_apothecary
    return own + [medic for hire in hires if (medic := hired_medic(edition, hire.does))]


def can_meet(medics: Sequence[Medic], needs: Sequence[Need]) -> bool:
    """Each need gets a medic of its own, unless some of them together outnumber the medics who can meet any."""
    distinct = set(needs)
    groups = (set(group) for size in range(1, len(distinct) + 1) for group in combinations(distinct, size))
    return all(
        sum(need in group for need in needs) <= sum(not medic.isdisjoint(group) for medic in medics) for group in groups
    )


def has_room(medics: Sequence[Medic], earlier: Iterable[Need], need: Need) -> bool:
    """No medic is tied to an earlier need while another could take it over. One that none could meet takes none."""
    met: list[Need] = []
    for other in earlier:
        if can_meet(medics, [*met, other]):
            met.append(other)
    return can_meet(medics, [*met, need])


def asked_for(given: Given) -> list[Treatment]:
    return [treatment for treatment in Treatment if getattr(given, treatment)]


def with_treatments(given: Given, treatments: Iterable[Treatment]) -> Given:
    """Replace its treatments with these."""
    wanted = set(treatments)
    return replace(
        given, apothecary=Treatment.APOTHECARY in wanted, reroll_regeneration=Treatment.REGENERATION in wanted
    )


def used(edition: Edition, given: Given, rolled: Mapping[str, int]) -> list[Treatment]:
    """List the treatments asked for, less those that Regeneration made needless. `rolled` has the server's dice."""
    dice = {**given.dice, **rolled}
    at_once = dice.get("regeneration", 0) >= REGENERATES_ON
    at_last = given.reroll_regeneration and dice.get("regeneration_again", 0) >= REGENERATES_ON
    regenerates = at_once or at_last or (given.result == REGENERATED and not rolled)
    needless = {Treatment.APOTHECARY: regenerates and edition.medics.regenerates_first, Treatment.REGENERATION: at_once}
    return [treatment for treatment in asked_for(given) if not needless[treatment]]
