import pytest

from leagues.services.audit import verify_league
from tests.warbands.campaign import Campaign


@pytest.fixture
def camp(loaded):
    """Reiklanders, Undead and Possessed. Whatever a test does to them, the ledger has to agree with every cache."""
    campaign = Campaign()
    yield campaign
    assert verify_league(campaign.league) == []
