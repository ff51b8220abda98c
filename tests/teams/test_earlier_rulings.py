"""What was settled before a rule was put right stays as it was."""

import pytest

from leagues.reports.sheets import Sheet
from teams.entries import kinds
from teams.report import sheet as part
from teams.rules.editions import edition_under
from teams.services import lineups
from tests.teams.test_hiring import other, underdog
from tests.teams.test_medics import earlier_rulings, injuries, problems


@pytest.mark.parametrize("edition", ["bb2020", "bb2025"])
def test_low_cost_journeymen_keep_their_value_through_a_correction(site, edition):
    def filed_value():
        return part.read(Sheet.of(match.revision)).lineups[match.side("A")].value

    _world, match = underdog(edition, "snotling")
    lineups.pick(match.filer, match.fixture, match.side("A"), [])
    then = match.squad("A").value + 11 * 15_000
    with earlier_rulings():
        match.play()
    assert filed_value() == then
    match.correcting().scores("C1").correct()
    assert filed_value() == then


@pytest.mark.parametrize("edition", ["crp", "bb2020", "bb2025"])
def test_an_apothecary_who_was_only_a_name_still_treats_in_a_correction(site, edition):
    world, match = underdog(edition)
    world.set("A", apothecary=0)
    other(match, "A", "inducement", "Wanderer")
    with earlier_rulings():
        match.hurt("A1", result="badly-hurt", apothecary=True).play()
    (before,) = injuries(match)
    assert problems(match.correcting()) == []
    assert injuries(match.scores("C1").correct()) == [before]


def test_a_redraft_that_names_no_rulings_still_counts_its_friendlies_results():
    stored = kinds.RedraftBudget.model_validate({"budget": 1_040_000, "base": 1_000_000, "treasury": 0, "cap": None})
    assert edition_under("bb2020", stored.rulings).redraft.friendly_results
