import re

import pytest
from playwright.sync_api import expect

from minesweeper.service.hold_times import HoldTimes
from tests.support.api.site import ms
from tests.support.local.server import eventually
from tests.support.web.daily import (
    DAY_MS,
    a_mine,
    press_start,
    safe_cells,
    win_daily,
    win_with_a_click,
)
from tests.support.web.network import Loss

pytestmark = pytest.mark.xdist_group("web-daily")


@pytest.fixture(autouse=True)
def _at_noon(world):
    """Of a fixed day, since the date decides the board."""
    world.skipped_ms += ms("2040-06-15T12:00:00Z") - world.server.backend.clock()


@pytest.fixture
def expected_failures():
    """Tokens expire as the server's days pass."""
    return ["401"]


def says(tab, text):
    expect(tab.page.locator("#page-body")).to_contain_text(text)


def shared(tab):
    return tab.page.get_by_role("textbox", name="To share")


def test_the_day_is_given_by_the_players_clock(new_tab, world):
    world.skipped_ms += DAY_MS * 13 // 24
    tab = new_tab(timezone_id="America/Los_Angeles").open("#/daily")
    expect(tab.page.get_by_role("heading", name=re.compile("^Today.s challenge"))).to_be_visible()
    says(tab, "Jun 16 in UTC. By your clock: Fri, Jun 15, 5:00 PM to Sat, Jun 16, 5:00 PM.")
    tab.go("Previous day")
    says(tab, "By your clock: Thu, Jun 14, 5:00 PM to Fri, Jun 15, 5:00 PM.")


@pytest.mark.usefixtures("unbundled")
def test_a_win_from_the_rules_to_the_shared_line_keeps_the_solo_game(tab, world):
    me = tab.open().session()
    win_daily(world, me)
    world.skipped_ms += DAY_MS
    win_daily(world, world.guest("Quick"))
    tab.click(4, 4)
    solo = tab.settle()

    tab.go("Daily")
    says(tab, "One attempt.")
    says(tab, "Next challenge in 11:5")
    assert len(world.games()) == 3
    game_id = press_start(tab)
    expect(tab.notice()).to_have_text("Your unfinished game is kept under Games.")
    expect(tab.button("Hint")).to_be_hidden()
    expect(tab.button("Expert")).to_be_hidden()
    for key in ("r", "F2", "3", "Control+z", "h"):
        tab.page.keyboard.press(key)
    tab.button("Leave the daily challenge").click()
    tab.button("Keep playing").click()
    tab.page.reload()
    assert tab.settle() == game_id
    expect(tab.page.locator("#daily-name")).to_contain_text("Daily challenge")

    win_with_a_click(tab, world, game_id)
    result = tab.page.locator("#result")
    expect(result).to_contain_text("Daily challenge: rank 2 of 2 so far.")
    expect(result).not_to_contain_text("Intermediate")
    result.get_by_role("link", name="Back to Daily").click()
    says(tab, "You are ranked 2 of 2 players")
    line = r"Minesweeper daily [\d-]{10}: won in 2\d\d\.\d{3} s, rank 2 of 2, 2 days in a row\. "
    expect(shared(tab)).to_have_value(re.compile(f"^{line}{tab.url}/#/daily$"))
    today = tab.page.locator(".month [aria-current=date]")
    expect(today).to_contain_text("won")
    tab.page.evaluate("delete Navigator.prototype.clipboard")
    tab.button("Copy").click()
    expect(tab.notice()).to_have_text("Selected: copy it from the field.")
    tab.go("Previous day")
    says(tab, "You are ranked 1 of 1 player")
    tab.page.get_by_role("combobox", name="Day").select_option("Jun 14 (UTC)")
    says(tab, "Nobody had a ranked win that day.")
    tab.open("#/daily?on=2026-02-31")
    says(tab, "names none of the last 92 days")

    tab.go("Games")
    expect(tab.page.get_by_role("table", name="History").get_by_text("Daily chal")).to_have_count(2)
    assert world.moves(solo) == ["reveal 4,4"]
    tab.go("Play")
    tab.button("New game").click()
    expect(tab.button("Beginner")).to_have_attribute("aria-current", "true")


def test_a_double_click_and_a_lost_reply_give_one_attempt_that_is_playable_at_once(
    tab, world, network, expected_failures
):
    expected_failures.append("net::ERR")
    tab.open("#/daily")
    eventually(lambda: any(b"warm_up" in request.body for request in network.requests))
    losses = [Loss.CUT]

    def answer(request):
        reply = network.forward(request)
        if (request.method, request.path) == ("POST", "/v1/daily") and losses:
            return losses.pop()
        # The board must not wait to be loaded again.
        return Loss.SILENCE if request.method == "GET" and "/games/" in request.path else reply

    network.answer = answer
    tab.button("Start").dblclick()
    expect(tab.page.locator("#daily-name")).to_be_visible()
    game_id = tab.settle()
    assert losses == []
    assert [one for one, game in world.games().items() if game.moves] == [game_id]
    row, col = a_mine(world, game_id)
    tab.click(row, col, "right")
    tab.settle()
    assert world.moves(game_id) == ["reveal 8,8", f"flag {row},{col}"]


def test_an_impatient_click_on_a_slow_start_makes_no_move(tab, world, network):
    tab.open("#/daily").button("Start").click(trial=True)
    # The page's clock is moved by hand, so that a busy machine cannot make the click late.
    tab.page.evaluate("""() => {
        const clock = (window.clock = { ms: performance.now() });
        performance.now = () => clock.ms;
        Object.defineProperty(Event.prototype, "timeStamp", { get: () => clock.ms });
    }""")
    network.flowing.clear()
    tab.button("Start").click()
    tab.page.evaluate("clock.ms += 1000")
    network.flowing.set()
    expect(tab.page.locator("#daily-name")).to_be_visible()
    game_id = tab.settle()
    moves = []
    for wait_ms in (100, 1000):
        tab.page.evaluate(f"clock.ms += {wait_ms}")
        tab.page.mouse.down(button="right")
        tab.page.mouse.up(button="right")
        tab.settle()
        moves.append(len(world.moves(game_id)))
    assert moves == [1, 2]


def test_a_start_that_was_cancelled_while_offline_does_not_happen(tab, world, expected_failures):
    expected_failures.append("net::ERR")
    me = tab.open("#/daily").session()
    tab.button("Start").click(trial=True)
    tab.page.context.set_offline(True)
    tab.button("Start").click()
    tab.button("Cancel").press("Enter")
    tab.page.context.set_offline(False)
    expect(tab.page.locator("#page-body")).to_have_attribute("aria-busy", "false")
    expect(tab.button("Cancel")).to_be_hidden()
    expect(tab.button("Start")).to_be_visible()
    assert not world.call("GET", "/daily", me)["played"]


def test_other_tabs_and_devices_follow_the_attempt_and_get_no_second(new_tab, tab, world):
    session = tab.open("#/daily").session()
    beside = new_tab(beside=tab).open("#/daily")
    elsewhere = new_tab(storage_state=tab.page.context.storage_state()).open("#/daily")
    for one in (beside, elsewhere):
        expect(one.button("Start")).to_be_visible()
    game_id = press_start(tab)
    tab.click(*safe_cells(world, game_id)[0])
    says(beside, "Your attempt is under way")
    beside.button("Continue").click()
    assert beside.settle() == game_id
    tab.go("Back to Daily")
    expect(tab.button("Continue")).to_be_visible()
    beside.click(*a_mine(world, game_id))
    says(tab, "You hit a mine")
    expect(shared(tab)).to_have_value(re.compile(r"hit a mine with \d+% solved"))

    elsewhere.button("Start").click()
    expect(elsewhere.notice()).to_contain_text("You have already had")
    says(elsewhere, "You hit a mine")
    assert world.call("GET", "/daily", session)["game_id"] == game_id


def test_leaving_keeps_the_attempt_and_abandoning_it_warns(tab, world):
    me = tab.open("#/daily").session()
    game_id = press_start(tab)
    tab.button("Leave the daily challenge").click()
    tab.button("Leave it").press("Enter")
    expect(tab.notice()).to_contain_text("kept under Daily")
    tab.go("Games")
    tab.button("Abandon").click()
    expect(tab.page.get_by_role("dialog")).to_contain_text("There is no second attempt")
    tab.button("Keep it").press("Enter")
    tab.let_undo_expire()
    assert world.call("GET", "/daily", me)["game_id"] == game_id

    tab.button("Abandon").press("Enter")
    tab.button("Abandon it").press("Enter")
    tab.go("Daily")
    says(tab, "You abandoned today")
    tab.let_undo_expire()
    assert world.call("GET", "/daily", me)["game_id"] is None
    tab.page.reload()
    says(tab, "You abandoned today")


def test_the_screen_rolls_over_at_the_servers_midnight_and_a_game_keeps_its_day(tab, world):
    world.skipped_ms += DAY_MS // 2 - 600_000
    me = tab.open("#/daily").session()
    game_id = press_start(tab)
    date = world.call("GET", "/daily", me)["date"]
    tab.go("Back to Daily")
    says(tab, re.compile(r"under way.*Next challenge in 0:0[5-9]"))
    world.skipped_ms += 600_000
    tab.page.clock.set_system_time(tab.page.evaluate("Date.now()") / 1000 + 600)
    says(tab, re.compile("Unfinished.*One attempt.*Next challenge in 23:5"))

    tab.page.get_by_role("button", name="Continue").click()
    expect(tab.page.locator("#board")).to_be_visible()
    assert tab.settle() == game_id
    win_with_a_click(tab, world, game_id)
    result = tab.page.locator("#result")
    expect(result).to_contain_text("rank 1 of 1")
    result.get_by_role("link", name="Back to Daily").click()
    expect(tab.page.get_by_role("combobox", name="Day")).to_have_value(date)
    says(tab, re.compile("One attempt.*Now1 day.*You are ranked 1 of 1"))


@pytest.mark.parametrize("hold_under", [HoldTimes(intermediate=600_000)])
def test_held_and_flagged_wins_are_not_called_ranked(tab, world):
    me = tab.open("#/daily").session()
    win_daily(world, me)
    tab.page.reload()
    says(tab, re.compile("waits for a moderator.*The win counts for your streak.*Now1 day"))
    expect(shared(tab)).to_have_value(re.compile(r" s, awaiting review\. "))

    world.skipped_ms += DAY_MS
    win_daily(world, me, seconds=0)
    tab.page.reload()
    says(tab, re.compile("Not ranked.*not count for your streak unless it is approved.*Now0 days"))
    expect(shared(tab)).to_have_value(re.compile(r" s, not ranked\. "))
    says(tab, "Nobody has a ranked win yet today.")
