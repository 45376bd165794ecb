import pytest
from playwright.sync_api import expect

from minesweeper.service.hold_times import HoldTimes
from tests.support.web.world import winning_clicks

pytestmark = pytest.mark.xdist_group("web-screens")


@pytest.fixture
def hold_under():
    return HoldTimes(beginner=600_000)


def test_a_held_win_is_congratulated_and_waits_for_a_moderator(tab, world):
    first, *others = winning_clicks()
    tab.open().click(*first)
    tab.settle()
    world.skipped_ms += 30_000
    tab.click_all(others)
    result = tab.page.locator("#result")
    expect(result.get_by_role("heading")).to_have_text("You won")
    for place in (result, tab.page.locator("#announcer")):
        expect(place).to_contain_text("Congratulations! This win waits for a moderator")
        expect(place).not_to_contain_text("Not ranked")
