"""What history and the leaderboards say is true, and Back returns to one's place in them."""

import json
import re
from datetime import UTC, datetime, timedelta

import pytest
from playwright.sync_api import expect

from minesweeper.service.hold_times import DEFAULT_HOLD_UNDER
from minesweeper.service.moderation.rulings import rule_on
from minesweeper.storage.games.stored_game import WinStatus
from tests.support.local.server import eventually
from tests.support.web.network import json_reply
from tests.support.web.world import SMALL, mine_cells, winning_clicks

pytestmark = pytest.mark.xdist_group("web-account")

DAY_MS = 86_400_000


def rows(tab, table):
    return tab.page.get_by_role("table", name=table).locator("tbody tr")


def lose_practice(world, session):
    return world.reveal(session, world.call("POST", "/games", session, layout=SMALL), [(0, 0)])


@pytest.mark.parametrize("hold_under", [DEFAULT_HOLD_UNDER._replace(beginner=60_000)])
def test_history_is_in_order_of_finishing_and_marks_wins_that_are_not_ranked(tab, world):
    me = tab.open("#/games").session()
    first, *others = winning_clicks()
    begun_first = world.reveal(me, world.call("POST", "/games", me), [first])
    world.reveal(
        me, world.call("POST", "/games", me, layout=["*.", ".."]), [(0, 1), (1, 0), (1, 1)]
    )
    world.win(me, 90)
    held = world.reveal(me, world.call("POST", "/games", me), [first])
    world.skipped_ms += 30_000
    world.reveal(me, held, others)
    lost = world.reveal(me, begun_first, mine_cells()[:1])["result"]
    world.await_leaders(1)

    tab.page.reload()
    expect(rows(tab, "History").locator("[data-title=Result]")).to_have_text(
        ["Lost", "WonHeld for a moderator", "Won", "WonUnranked: practice"]
    )
    cleared = rows(tab, "History").first.locator("[data-title='3BV']")
    expect(cleared).to_have_text(f"{lost['bbbv_solved']} of {lost['bbbv']}")
    expect(tab.page.get_by_role("columnheader", name="Won of finished")).to_be_visible()


def test_back_and_a_reload_return_to_the_place_in_a_list(tab, world):
    me = tab.open("#/games").session()
    for _ in range(25):
        lose_practice(world, me)
    tab.page.reload()
    tab.button("Show more").press("Enter")
    links = rows(tab, "History").get_by_role("link")
    expect(links.nth(20)).to_be_focused()
    links.nth(22).focus()
    top = links.nth(22).bounding_box()["y"]
    links.nth(22).press("Enter")
    expect(tab.button("Next move")).to_be_visible()

    for come_back in (tab.page.go_back, tab.page.reload):
        come_back()
        expect(links.nth(22)).to_be_focused()
        assert links.nth(22).bounding_box()["y"] == pytest.approx(top, abs=1)
    tab.go("Leaderboards")
    tab.go("Games")
    expect(links).to_have_count(20)
    assert tab.page.evaluate("scrollY") == 0


def test_a_repeated_enter_abandons_one_game_and_keeps_the_focus(tab, world):
    me = tab.open("#/games").session()
    for _ in range(2):
        world.reveal(me, world.call("POST", "/games", me), [(4, 4)])
    tab.page.reload()
    tab.button("Abandon").first.press("Enter")
    tab.page.keyboard.press("Enter")
    expect(tab.page.get_by_role("heading", name="Unfinished games")).to_be_focused()
    expect(rows(tab, "Unfinished games")).to_have_count(1)


def test_an_empty_leaderboard_says_why_and_a_bad_date_spoils_nothing(tab, expected_failures):
    today = datetime.now(UTC).date()
    tab.page.clock.set_fixed_time(datetime.now(UTC) + timedelta(200))
    for on, words in [
        (today - timedelta(3), "Nobody had a ranked win that day."),
        (today - timedelta(100), "This leaderboard is gone: a day’s is kept for 92 days."),  # noqa: RUF001
        (today + timedelta(3), "That day has not begun."),
        ("2026-02-31", "The date in the address does not exist"),
    ]:
        tab.open(f"#/leaderboards?period=daily&on={on}")
        expect(tab.page.get_by_text(words)).to_be_visible()
        assert tab.page.get_by_text("first place is free").is_visible() == (on == "2026-02-31")
    tab.page.get_by_role("link", name="Previous day").click()
    expect(tab.page.get_by_role("link", name="Next day")).to_be_visible()
    expected_failures.append("422")
    tab.open("#/leaderboards?period=weekly&on=9999-12-31")
    expect(tab.page.locator("#tab-weekly")).to_have_attribute("aria-current", "true")


def test_rows_tell_namesakes_apart_and_give_3bv_and_the_utc_date(new_tab, world):
    # At 18:00 UTC it is already tomorrow in Auckland.
    world.skipped_ms += DAY_MS * 7 // 4 - world.server.backend.clock() % DAY_MS
    players = [world.guest("Ada"), world.guest("Ada")]
    win = world.win(players[0], 9)
    world.win(players[1], 19)
    world.await_leaders(2, "daily")

    tab = new_tab(timezone_id="Pacific/Auckland").open("#/leaderboards?period=daily")
    names = [f"Ada #{one['player']['id'][:5]}" for one in players]
    expect(rows(tab, "Best times").locator(".player")).to_have_text(names)
    *_, bbbv, speed, date, _ = rows(tab, "Best times").first.locator("td").all_text_contents()
    assert int(bbbv) == win["result"]["bbbv"]
    assert float(speed) == pytest.approx(win["result"]["bbbv_per_s"], abs=0.006)
    day = datetime.fromisoformat(win["finished_at"])
    assert re.match(rf"{day:%b} {day.day}\b", date)


def test_verified_wins_are_marked_and_only_moderators_get_the_link(tab, network, world):
    approved = world.win(world.guest("Ada"), 9)
    world.win(world.guest("Grace"), 19)
    world.await_leaders(2)
    rule_on(world.server.backend, approved["id"], WinStatus.APPROVED)
    eventually(lambda: world.call("GET", "/leaderboards/beginner")["entries"][0]["verified"])
    link = tab.page.get_by_role("link", name="Moderation")
    expect(tab.open("#/settings").button("Save name")).to_be_visible()
    expect(link).to_have_count(0)

    def promoted(request):
        reply = network.forward(request)
        if request.path != "/v1/me":
            return reply
        return json_reply(200, json.loads(reply.body) | {"moderator": True})

    network.answer = promoted
    tab.go("Play")
    tab.page.reload()
    expect(link).to_be_visible()
    tab.go("Leaderboards")
    tab.page.reload()
    expect(rows(tab, "Best times").locator("[data-title=Time]")).to_have_text(
        [re.compile("Verified$"), re.compile(r"\ss$")]
    )
    expect(link).to_be_visible()
