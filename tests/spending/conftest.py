import pytest

from benchmarks.spending.days import EVERYTHING
from benchmarks.spending.site import Site


@pytest.fixture
def quiet():
    site = Site(seed=0, hour=23)
    site.run(1)
    return site


@pytest.fixture
def flooded(quiet):
    """Closed at its limit, with all its metrics in, and over half an hour to midnight."""
    quiet.run_until_closed(EVERYTHING)
    quiet.run(6)
    assert quiet.closed
    return quiet
