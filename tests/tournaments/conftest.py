import pytest

from tests.tournaments.driver import TournamentDriver


@pytest.fixture
def tournament(db):
    return TournamentDriver()
