"""No slip of the hand destroys a game, and what was cancelled does not happen."""

import pytest
from playwright.sync_api import expect

from tests.support.web.page import DESKTOP, PHONE
from tests.support.web.world import SMALL, UNDER_THE_TOP, mine_cells, opened

pytestmark = pytest.mark.xdist_group("web-tabs")

OPENED = opened().board.rows_as_text()


def unfinished_games(tab, world, count):
    tab.open().settle()
    session = tab.session()
    games = [world.call("POST", "/games", session) for _ in range(count)]
    ids = [world.reveal(session, game, [(4, 4)])["id"] for game in games]
    tab.go("Games")
    expect(tab.button("Resume")).to_have_count(count)
    return ids


def centre_of(element):
    element.scroll_into_view_if_needed()
    box = element.bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


def press(tab, point, count):
    """One half of a double click, so that the page can change before the other."""
    tab.page.mouse.move(*point)
    tab.page.mouse.down(click_count=count)
    tab.page.mouse.up(click_count=count)


def test_a_double_click_abandons_one_game_and_that_can_be_undone(tab, world):
    ids = unfinished_games(tab, world, 3)
    point = centre_of(tab.button("Abandon").first)
    press(tab, point, 1)
    expect(tab.button("Resume")).to_have_count(2)
    assert centre_of(tab.button("Abandon").first) == pytest.approx(point, abs=10)
    press(tab, point, 2)
    tab.button("Undo").click()
    expect(tab.button("Resume")).to_have_count(3)

    tab.button("Abandon").first.click()
    tab.page.reload()
    expect(tab.button("Resume")).to_have_count(2)
    tab.let_undo_expire()
    assert [one in world.games() for one in ids].count(True) == 2


@pytest.mark.parametrize("device", [DESKTOP, PHONE], ids=["mouse", "finger"])
def test_the_second_half_of_a_double_click_makes_no_move_on_a_board_that_appears(
    new_tab, world, device
):
    tab = new_tab(device)
    (game_id,) = unfinished_games(tab, world, 1)
    tab.button("Resume").click()
    tab.shows(*OPENED)
    x, y = tab.centre(*mine_cells()[0])
    tab.go("Games")
    # Whatever the layout, the button lies where a mine will be.
    tab.button("Resume").evaluate(
        """(button, [x, y]) => Object.assign(button.style,
            {position: "fixed", left: `${x - 15}px`, top: `${y - 15}px`, zIndex: 9})""",
        [x, y],
    )
    devtools = tab.page.context.new_cdp_session(tab.page)
    began = tab.page.evaluate("Date.now() / 1000")
    for count in (1, 2):
        if device is DESKTOP:
            press(tab, (x, y), count)
        else:
            for kind, points in (("touchStart", [{"x": x, "y": y}]), ("touchEnd", [])):
                touch = {"type": kind, "touchPoints": points, "timestamp": began + count / 10}
                devtools.send("Input.dispatchTouchEvent", touch)
        expect(tab.page.locator("#board")).to_be_visible()
    assert tab.settle() == game_id
    assert world.moves(game_id) == ["reveal 4,4"]


def test_a_double_click_on_the_board_opens_and_chords(tab, world):
    tab.open_layout(SMALL).click(3, 0)
    tab.settle()
    point = tab.centre(0, 1)
    press(tab, point, 1)
    tab.shows("#1####", *UNDER_THE_TOP)
    press(tab, point, 2)
    assert world.moves(tab.settle())[1:] == ["reveal 0,1", "chord 0,1"]


def test_the_results_buttons_take_no_click_as_they_appear(tab):
    tab.open_layout(SMALL)
    tab.page.evaluate(
        """new MutationObserver(() => {
            const button = document.querySelector("#result .primary");
            if (!button) return;
            const {x, y, width, height} = button.getBoundingClientRect();
            const hit = document.elementFromPoint(x + width / 2, y + height / 2);
            window.reachable ??= hit === button;
        }).observe(document.querySelector("#result"), {childList: true})"""
    )
    tab.click(0, 0)
    tab.button("New game").click()
    assert tab.page.evaluate("reachable") is False
    tab.shows(*["#" * 9] * 9)
    expect(tab.page.locator("#board")).to_be_focused()


def test_a_restart_and_a_change_of_size_are_undone_with_their_flag_mode(tab, world):
    tab.open().click(4, 4)
    game_id = tab.settle()
    tab.button("Flag mode").click()
    for key, told in (("r", "Game abandoned."), ("3", "kept under Games")):
        tab.page.keyboard.press(key)
        expect(tab.notice()).to_contain_text(told)
        expect(tab.button("Flag mode")).to_have_attribute("aria-pressed", "false")
        tab.page.keyboard.press("Control+z")
        tab.shows(*OPENED)
        expect(tab.button("Flag mode")).to_have_attribute("aria-pressed", "true")
    assert tab.settle() == game_id
    tab.let_undo_expire()
    assert world.moves(game_id) == ["reveal 4,4"]


def test_a_game_that_was_played_on_elsewhere_is_not_deleted_on_a_stale_count(tab, world):
    tab.open().click(4, 4)
    game = world.call("GET", f"/games/{tab.settle()}", tab.session())
    tab.page.keyboard.press("r")
    world.reveal(tab.session(), game, [(4, 4)])
    tab.let_undo_expire()
    assert len(world.moves(game["id"])) == 2
    expect(tab.notice()).to_contain_text("stays under Games")


def test_a_move_that_comes_just_before_the_deletion_keeps_the_game(
    tab, network, world, expected_failures
):
    expected_failures.append("409")
    tab.open().click(4, 4)
    session = tab.session()
    game = world.call("GET", f"/games/{tab.settle()}", session)

    def after_a_move(request):
        if request.method == "DELETE":
            world.reveal(session, game, [(4, 4)])
        return network.forward(request)

    network.answer = after_a_move
    tab.page.keyboard.press("r")
    tab.let_undo_expire()
    assert len(world.moves(game["id"])) == 2
    expect(tab.notice()).to_contain_text("stays under Games")


def test_flag_mode_and_then_the_result_survive_a_reload(tab, new_tab, world):
    tab.open_layout(SMALL).click(3, 0)
    tab.button("Flag mode").click()
    tab.settle()
    tab.page.reload()
    tab.settle()
    tab.click(0, 0)
    tab.shows("F#####", *UNDER_THE_TOP)

    tab.button("Flag mode").click()
    tab.click(0, 3)
    expect(tab.page.get_by_role("heading", name="You hit a mine")).to_be_visible()
    dealt_in_advance = tab.settle()
    tab.page.reload()
    tab.button("Play this board again").wait_for()
    tab.shows("F##X#*", *UNDER_THE_TOP)
    assert tab.settle() == dealt_in_advance
    tab.button("Play this board again").click()
    expect(tab.page.locator(".start")).to_have_accessible_name("Row 4, column 1, hidden")


@pytest.mark.parametrize("cancel", ["Escape", "Custom"])
@pytest.mark.usefixtures("unbundled")
def test_a_custom_form_that_is_cancelled_offline_changes_nothing(
    tab, world, expected_failures, cancel
):
    expected_failures.append("ERR_INTERNET_DISCONNECTED")
    tab.open().click(4, 4)
    game_id = tab.settle()
    no_guess = tab.page.get_by_label("No-guess", exact=True)
    tab.page.context.set_offline(True)
    tab.button("Custom").click()
    no_guess.check()
    tab.page.get_by_role("spinbutton", name="Rows").fill("12")
    tab.button("Start").click()
    if cancel == "Escape":
        tab.page.keyboard.press("Escape")
    else:
        tab.button("Custom").click()
    expect(no_guess).not_to_be_checked()
    expect(tab.button("Custom")).to_be_focused()

    tab.page.context.set_offline(False)
    tab.page.evaluate("import('./js/api/routes.js').then((api) => api.getConfig())")
    assert tab.board() == list(OPENED)
    assert tab.settle() == game_id


def test_no_start_dot_marks_a_first_click_that_hit_a_mine(tab):
    tab.open_layout(SMALL).click(0, 0)
    tab.button("Play this board again").click()
    tab.shows(*["######"] * 4)
    expect(tab.page.locator(".start")).to_have_count(0)
    expect(tab.page.get_by_text("first click may not be safe")).to_be_visible()
    expect(tab.page.get_by_text("The green dot")).to_be_hidden()


def test_a_resumed_game_does_not_look_blank_where_the_board_scrolls(new_tab, world):
    tab = new_tab(PHONE).open("#/games")
    layout = ["*" * 60] * 58 + ["*" * 58 + ".."] * 2
    game = world.call("POST", "/games", tab.session(), layout=layout)
    world.reveal(tab.session(), game, [(58, 58)])
    tab.page.reload()
    tab.button("Resume").tap()
    expect(tab.page.locator("#board [data-shows='5']")).to_be_in_viewport()


def test_a_restart_never_abandons_the_daily_challenge(tab, world):
    tab.open().settle()
    daily = world.call("POST", "/daily", tab.session())
    tab.go("Games")
    tab.button("Resume").click()
    tab.shows(*daily["board"])
    tab.button("Leave the daily challenge").click()
    tab.button("Leave it").press("Enter")
    expect(tab.notice()).to_contain_text("kept under Daily")
    tab.let_undo_expire()
    assert daily["id"] in world.games()
