import pytest

from leagues.services.audit import verify_league
from tests.duels.club import Club


@pytest.fixture
def club_of(loaded):
    """Whatever a test does to a club, the ledger has to agree with every cache."""
    clubs = []

    def found(*args, **options):
        clubs.append(Club(*args, **options))
        return clubs[-1]

    yield found
    assert [problem for club in clubs for problem in verify_league(club.league)] == []


@pytest.fixture
def club(club_of):
    return club_of()
