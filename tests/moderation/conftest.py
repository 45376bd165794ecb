import pytest

from tests.support.api.moderator import Moderator


@pytest.fixture
def mo(site):
    return Moderator(site.http, site.backend, "Mo")


@pytest.fixture
def mia(site):
    return Moderator(site.http, site.backend, "Mia")


@pytest.fixture
def flagged_win(site):
    def win(guest, seed="bot"):
        game = site.win(guest, 300, seed=seed, difficulty="intermediate")
        site.settle()
        return game

    return win
