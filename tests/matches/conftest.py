import pytest


@pytest.fixture
def cy(site):
    return site.guest("Cy")
