import re

import pytest
from playwright.sync_api import expect

from minesweeper.service.moderation.rulings import rule_on
from minesweeper.storage.games.stored_game import WinStatus

pytestmark = pytest.mark.xdist_group("web-screens")

DAY_MS = 86_400_000


def names(tab, table="Best times"):
    return tab.page.get_by_role("table", name=table).locator("bdi")


def test_a_player_below_the_first_page_sees_their_own_place_and_nobody_is_listed_twice(tab, world):
    me = tab.open().session()
    world.win(me, 900)
    falling = world.guest("Falling")
    world.win(falling, 500)
    best = world.win(falling, 3)
    for number in range(20):
        world.win(world.guest(f"Player {number}"), 5 + 5 * number)
    world.await_leaders(22)

    tab.go("Leaderboards")
    expect(tab.page.get_by_text("You are ranked 22 of 22 players")).to_be_visible()
    expect(names(tab, "Your place")).to_have_count(3)
    expect(names(tab, "Your place").last).to_have_text(me["player"]["name"])
    expect(names(tab)).to_have_count(20)
    rule_on(world.server.backend, best["id"], WinStatus.REMOVED)
    tab.button("Show more").click()
    expect(names(tab)).to_have_count(22)
    expect(names(tab).nth(20)).to_have_text("Falling")
    expect(names(tab, "Your place")).to_have_count(0)
    expect(tab.button("Show more")).to_be_hidden()
    expect(tab.page.get_by_role("row").last).to_have_text(re.compile("^22.* you"))


def test_periods_modes_and_past_days_have_their_own_boards_and_names_are_only_text(tab, world):
    markup = "<img src=x onerror=f()>"
    # From noon, so that no game runs over midnight.
    world.skipped_ms += DAY_MS * 3 // 2 - world.server.backend.clock() % DAY_MS
    world.win(world.guest(markup), 5)
    world.await_leaders(1)
    world.skipped_ms += DAY_MS
    world.win(world.guest("Today"), 60)
    world.await_leaders(2, "all")
    world.await_leaders(1, "daily")

    tab.page.clock.set_fixed_time(world.server.backend.clock() / 1000)
    tab.open("#/leaderboards?difficulty=nonsense&on=never")
    expect(names(tab)).to_have_text([markup, "Today"])
    assert tab.page.locator("main img").count() == 0
    tab.page.get_by_role("group", name="period").get_by_text("Daily").click()
    expect(names(tab)).to_have_text(["Today"])
    tab.go("Previous day")
    expect(names(tab)).to_have_text([markup])
    tab.go("No-guess")
    expect(tab.page.get_by_text("Nobody had a ranked win that day")).to_be_visible()
    expect(tab.page.get_by_role("link", name="No-guess")).to_be_focused()
    tab.page.go_back()
    expect(names(tab)).to_have_text([markup])
    assert tab.page.evaluate("localStorage['minesweeper.session']") is None


def test_a_visitor_follows_a_player_and_switches_the_leaderboards_to_them(tab, world):
    friend = world.guest("Friend")
    world.win(friend, 60)
    world.win(world.guest("Stranger"), 5)
    world.await_leaders(2)
    follow, unfollow = (
        tab.page.get_by_role("button", name=re.compile(f"^{word} .Friend"))
        for word in ("Follow", "Unfollow")
    )
    tab.open("#/leaderboards?period=weekly").go("3BV/s")
    expect(names(tab, "Highest 3BV/s")).to_have_text(["Stranger", "Friend"])
    names(tab, "Highest 3BV/s").last.click()
    follow.click()
    expect(unfollow).to_be_visible()

    tab.go("Leaderboards")
    tab.go("Following")
    expect(names(tab, "You and those you follow")).to_have_text(["Friend"])
    tab.go("Players you follow")
    unfollow.click()
    expect(follow).to_be_visible()
    tab.go("Their leaderboards")
    expect(tab.page.get_by_text("Neither you nor anyone you follow")).to_be_visible()
