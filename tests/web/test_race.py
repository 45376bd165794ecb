"""Private races, from the invitation to the rematch."""

import re

import pytest
from playwright.sync_api import expect

from tests.support.web.page import PHONE
from tests.support.web.race import Opponent, Racer, Wire, race_board, stored_moves

pytestmark = pytest.mark.xdist_group("web-race")

MINES, CLICKS = race_board()
TEN_MINUTES_FAST = """{
    const Real = Date;
    window.Date = class extends Real {
        constructor(...given) { super(...(given.length ? given : [Date.now()])); }
        static now() { return Real.now() + 600_000; }
    };
}"""


def reveals(cells):
    return [("reveal", *cell) for cell in cells]


@pytest.mark.usefixtures("unbundled")
def test_two_browsers_race_from_invitation_to_rematch_while_a_third_watches(new_tab, world):
    host, guest, watcher = Racer(new_tab()), Racer(new_tab(PHONE)), Racer(new_tab())
    wire = Wire(host)
    guest.page.add_init_script(TEN_MINUTES_FAST)
    host.open("#/race").button("Invite by link").click()
    link = host.page.get_by_role("textbox", name="Invitation link").input_value()
    match_id = host.match_id()
    assert link == f"{host.url}/#/race/{match_id}"
    watcher.page.goto(link)
    watcher.says("invites you")
    guest.page.goto(link)
    assert guest.page.evaluate("Date.now()") - host.page.evaluate("Date.now()") > 500_000

    guest.button("Join the race").tap()
    expect(guest.page.locator(".count")).to_have_text(re.compile("^[1-5]$"))
    assert set("".join(guest.board())) == {"#"}
    host.reaches("playing")
    guest.reaches("playing")
    assert 0 <= float(guest.page.get_by_role("timer").inner_text()) < 180
    assert host.board() == guest.board()

    def agree(*tabs):
        seats = world.call("GET", f"/matches/{match_id}")["players"]
        for tab in tabs:
            for seat in seats:
                own = tab is not watcher and tab.session()["player"] == seat["player"]
                row = tab.standings().filter(has_text="You" if own else seat["player"]["id"][:5])
                expect(row).to_contain_text(f" {seat['opened'] * 100 // 71}%")

    def answered(tab):
        tab.until("() => !document.querySelector('[data-shows=\"?\"]')")

    half = len(CLICKS) // 2
    host.click_all(CLICKS[:half])
    answered(host)
    agree(guest, watcher)
    assert len(wire.moves()) == half
    assert watcher.board() == []

    wire.cut()
    guest.cell(*CLICKS[0]).tap()
    answered(guest)
    agree(host, watcher)
    host.click_all(CLICKS[half:])
    host.says("You won")
    guest.says("You lost")
    watcher.says("cleared the board in")
    expect(guest.standings()).to_have_text(
        [re.compile(r"1st .*\d\ss"), re.compile(r"2nd You\s+\d+%")]
    )
    assert stored_moves(world, match_id, host.session()["player"]["id"]) == reveals(CLICKS)
    assert stored_moves(world, match_id, guest.session()["player"]["id"]) == reveals(CLICKS[:1])
    assert watcher.page.evaluate("localStorage['minesweeper.session']") is None

    watcher.go("Replays")
    watcher.page.get_by_label("Position").press("End")
    expect(watcher.page.locator(".progress")).to_have_text(
        [f"Move {len(CLICKS) + 1} of {len(CLICKS) + 1}", "Move 2 of 2"]
    )
    watcher.go("Result")

    guest.button("Rematch").tap()
    guest.says("1 of 2 seats")
    watcher.go("Watch the rematch")
    host.button("Join the rematch").click()
    host.skip_countdown(world)
    guest.catch_up()
    guest.reaches("playing")
    watcher.says("You are watching")
    assert host.match_id() == guest.match_id() == watcher.match_id() != match_id


def join(tab, world, seats=2, **settings):
    """The tab takes the last seat, and its race begins."""
    host, *others = (Opponent(world, f"Rival {n}") for n in range(seats - 1))
    match_id = host.post("", seats=seats, **settings)["id"]
    for other in others:
        other.post(f"/{match_id}/join")
    tab.open(f"#/race/{match_id}").button("Join the race").click()
    tab.skip_countdown(world)
    return match_id, host


def test_a_lost_reply_or_a_gateways_refusal_on_the_socket_loses_and_doubles_no_move(tab, world):
    tab = Racer(tab)
    wire = Wire(tab)
    match_id, _ = join(tab, world)
    for state, cell in zip(["open", "throttled", "deaf"], CLICKS, strict=False):
        wire.state = state
        tab.click(*cell)
        expect(tab.cell(*cell)).to_have_attribute("data-shows", re.compile(r"\d"))
    assert len(wire.moves()) == 3
    tab.click_all(CLICKS[3:])
    tab.says("You won")
    assert stored_moves(world, match_id, tab.session()["player"]["id"]) == reveals(CLICKS)


def test_without_sockets_a_reload_and_a_second_tab_send_unsent_moves_once(
    new_tab, world, expected_failures
):
    expected_failures += ["ERR_FAILED", "409"]
    first = Racer(new_tab())
    Wire(first, "blocked")
    match_id, _ = join(first, world)
    first.page.route("**/moves", lambda route: route.abort())
    first.click_all(CLICKS[:2])
    first.click(*MINES[0], "right")
    first.button("Flag mode").click()
    first.page.reload()
    first.reaches("playing")
    expect(first.button("Flag mode")).to_have_attribute("aria-pressed", "true")
    expect(first.cell(*MINES[0])).to_have_attribute("data-shows", "F")
    first.click(*MINES[0])
    assert first.unanswered() == 4

    second = Racer(new_tab(beside=first)).open(f"#/race/{match_id}")
    expect(second.cell(*CLICKS[1])).to_have_attribute("data-shows", re.compile(r"\d"))
    first.page.unroute("**/moves")
    first.shows(*second.board())
    first.button("Flag mode").click()
    first.click_all(CLICKS[2:])
    second.says("You won")
    flags = [("flag", *MINES[0]), ("unflag", *MINES[0])]
    made = reveals(CLICKS[:2]) + flags + reveals(CLICKS[2:])
    assert stored_moves(world, match_id, first.session()["player"]["id"]) == made


def test_by_keyboard_with_announcements_and_resigning_asks_first(tab, world):
    tab = Racer(tab)
    match_id, rival = join(tab, world, seats=3, show_boards=True)
    press, announcer = tab.page.keyboard.press, tab.page.locator("#announcer")
    press("ArrowUp")
    expect(tab.cell(4, 4)).to_be_focused()
    press("Control+Home")
    row, col = MINES[0]
    for key in ["ArrowDown"] * row + ["ArrowRight"] * col + ["f"]:
        press(key)
    expect(announcer).to_have_text("9 mines left.")
    rival.reveal(match_id, [MINES[0]])
    expect(tab.page.locator(".standings [role=status]")).to_have_text(re.compile("hit a mine"))
    press("s")
    expect(announcer).to_have_text(re.compile(r"Rival 0.* hit a mine.* You \d+%\. 9 mines left"))

    tab.button("Resign…").press("Enter")
    tab.button("Keep racing").press("Enter")
    assert world.call("GET", f"/matches/{match_id}")["status"] == "playing"
    tab.button("Resign…").press("Enter")
    tab.button("Resign").press("Enter")
    tab.says("outlasted the others")
    assert tab.page.evaluate("document.activeElement !== document.body")


def test_a_player_who_is_out_sees_no_mines_until_time_runs_out(tab, world):
    tab = Racer(tab)
    match_id, rival = join(tab, world, seats=3)
    rival.reveal(match_id, CLICKS[:1])
    tab.click_all([MINES[0], CLICKS[0]])
    tab.says("You hit a mine")
    expect(tab.cell(*MINES[0])).to_have_attribute("data-shows", "X")
    assert not set("".join(tab.board())) & set("*?")

    world.skipped_ms += 180_000
    tab.catch_up()
    tab.says("Time ran out")
    tab.says("You came 3rd")
    assert sorted(re.findall("[*X]", "".join(tab.board()))) == ["*"] * 9 + ["X"]


def test_clicks_that_an_outage_held_past_the_limit_are_said_not_to_count(
    tab, world, expected_failures
):
    expected_failures += ["ERR_FAILED", "409"]
    tab = Racer(tab)
    Wire(tab, "blocked")
    join(tab, world)
    tab.page.route("**/moves", lambda route: route.abort())
    for cell in MINES[:3]:
        tab.click(*cell, "right")
    tab.page.evaluate(
        "{ const now = performance.now.bind(performance); performance.now = () => now() + 2e5; }"
    )
    world.skipped_ms += 200_000
    tab.says("Time is up")
    expect(tab.page.get_by_role("timer")).to_have_text("180.00")
    tab.click(*MINES[3], "right")
    tab.page.unroute("**/moves")
    tab.says("Your last 3 clicks did not reach the server in time")


def test_the_lobby_can_be_left_started_early_and_cancelled(new_tab, world, expected_failures):
    expected_failures.append("404")
    tab, rival = Racer(new_tab()), Opponent(world)
    match_id = rival.post("", seats=3)["id"]
    tab.open(f"#/race/{match_id}").button("Join the race").click()
    tab.button("Leave").click()
    tab.says("invites you")
    rival.post(f"/{match_id}/leave")
    tab.says("This race was cancelled")
    tab.open(f"#/race/{match_id[:-2]}")
    expect(tab.page.get_by_role("alert")).to_contain_text("There is no such race")

    tab.go("Race")
    tab.page.get_by_label("Players").select_option("4")
    tab.button("Invite by link").click()
    tab.button("Cancel the race…").click()
    cancelled = tab.match_id()
    tab.button("Cancel it").click()
    tab.go("Back to Race")
    tab.button("Invite by link").click()
    assert world.call("GET", f"/matches/{cancelled}")["status"] == "cancelled"
    rival.post(f"/{tab.match_id()}/join")
    tab.says("2 of 4 seats")
    tab.go("Race")
    expect(tab.notice()).to_contain_text("You keep your seat")
    tab.go("Return")
    tab.button("Start now").click()
    expect(tab.standings()).to_have_count(2)
