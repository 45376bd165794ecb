import pytest
from playwright.sync_api import expect

from minesweeper.service.hold_times import HoldTimes
from minesweeper.service.moderation import rulings
from minesweeper.storage.games.stored_game import WinStatus
from minesweeper.storage.moderation.log import RulingAction
from tests.support.api.moderator import set_banned
from tests.support.web.world import winning_clicks

pytestmark = pytest.mark.xdist_group("web-screens")


@pytest.fixture
def hold_under():
    return HoldTimes(beginner=600_000)


def test_a_held_win_is_congratulated_and_its_result_follows_the_rulings(tab, world):
    first, *others = winning_clicks()
    tab.open().click(*first)
    game_id = tab.settle()
    world.skipped_ms += 30_000
    tab.click_all(others)
    result = tab.page.locator("#result")
    expect(result.get_by_role("heading")).to_have_text("You won")
    for place in (result, tab.page.locator("#announcer")):
        expect(place).to_contain_text("Congratulations! This win waits for a moderator")
        expect(place).not_to_contain_text("Not ranked")

    rulings.rule_on(world.server.backend, game_id, WinStatus.APPROVED)
    expect(result).to_contain_text("rank 1 of 1")
    tab.go("Games")
    rulings.rule_on(world.server.backend, game_id, WinStatus.REMOVED)
    tab.go("Play")
    expect(result).to_contain_text("a moderator removed it")
    expect(result).not_to_contain_text("rank 1")


def test_a_player_is_told_of_a_ban_and_of_a_replaced_name(tab, world):
    backend, player_id = world.server.backend, tab.open().session()["player"]["id"]
    tab.settle()
    set_banned(backend, player_id, True)
    rulings.rule_on_player(backend, player_id, RulingAction.RENAME)
    tab.page.reload()
    expect(tab.notice()).to_contain_text("has banned you")
    expect(tab.page.locator("#practice-note")).to_contain_text("You are banned")
    for screen in ("Games", "Settings"):
        tab.go(screen)
        expect(tab.page.locator("#page-body")).to_contain_text("has replaced your name")
    set_banned(backend, player_id, False)
    tab.go("Play")
    tab.page.keyboard.press("2")
    expect(tab.page.locator("#practice-note")).to_be_hidden()
