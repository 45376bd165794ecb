import re

import pytest
from playwright.sync_api import expect

from tests.support.local.server import eventually
from tests.support.web.learn import notes
from tests.support.web.network import Loss, json_reply
from tests.support.web.page import PHONE
from tests.support.web.world import SMALL, UNDER_THE_TOP, mine_cells, opened, winning_clicks

pytestmark = pytest.mark.xdist_group("web-analysis")

# After (0, 0), opening (0, 1) is a forced guess, and it shows that (0, 2) is safe.
GUESSED = ["....*", "*....", "..*..", "....*"]


def test_the_result_gives_the_verdict_and_marks_its_cell_until_the_next_game(tab):
    tab.open_layout(SMALL).click(3, 0)
    tab.click(0, 3)
    expect(tab.page.locator("#result")).to_contain_text(
        "A mistake: that move was certain to hit a mine, while row 1, column 3 was certainly safe."
    )
    assert notes(tab, "safest") == ["Row 1, column 3, hidden; a safest cell"]
    assert tab.violations() == []
    tab.button("Play this board again").click()
    tab.shows(*["######"] * 4)
    expect(tab.cell(0, 2)).to_have_accessible_name("Row 1, column 3, hidden")


def test_the_next_game_waits_for_no_analysis_and_a_failed_one_says_so(
    tab, network, expected_failures
):
    expected_failures.append("503")
    failure = Loss.SILENCE
    network.answer = lambda request: (
        failure if request.path.endswith("/analysis") else network.forward(request)
    )
    tab.open_layout(SMALL).click(0, 0)
    expect(tab.page.locator("#result")).to_contain_text("Analysing…")
    tab.page.keyboard.press("r")
    tab.settle()
    tab.click(4, 4)
    tab.shows(*opened().board.rows_as_text())

    failure = json_reply(503, {})
    tab.click(*mine_cells()[0])
    expect(tab.page.locator("#result")).to_contain_text("No analysis just now")


def test_a_sentence_names_the_cell_as_a_turned_board_draws_it(new_tab):
    tab = new_tab(PHONE).open_layout(["*" + "." * 29, *["." * 30] * 2, "." * 28 + "*."])
    assert len(tab.board()) == 30
    tab.cell(9, 0).tap()
    tab.settle()
    tab.button("Hint").tap()
    expect(tab.page.locator("#hint-text")).to_contain_text("Row 30, column 4 is safe")
    assert notes(tab, "safest") == ["Row 30, column 4, hidden; a safest cell"]
    tab.page.set_viewport_size({"width": 844, "height": 390})
    expect(tab.page.locator("#hint-text")).to_contain_text("Row 4, column 30 is safe")
    assert notes(tab, "safest") == ["Row 4, column 30, hidden; a safest cell"]


def test_a_hint_warns_once_then_shows_a_safe_cell_and_the_win_does_not_rank(tab, world):
    first, *rest = winning_clicks()
    game_id = tab.open().settle()
    tab.click(*first)
    tab.settle()
    tab.page.keyboard.press("h")
    expect(tab.page.get_by_role("dialog")).to_contain_text("this game will not rank")
    assert tab.violations() == []
    tab.page.keyboard.press("r")
    tab.button("No hint").click()
    assert world.call("GET", f"/games/{game_id}", tab.session())["version"] == 1
    assert tab.board() == opened().board.rows_as_text()

    tab.button("Hint").click()
    tab.button("Show hint").click()
    text = tab.page.locator("#hint-text")
    for _ in range(2):
        expect(text).to_contain_text("is safe")
        row, col = map(int, re.findall(r"\d+", text.inner_text())[:2])
        assert notes(tab, "safest") == [f"Row {row}, column {col}, hidden; a safest cell"]
        assert notes(tab, "proof")
        tab.click(row - 1, col - 1)
        expect(text).to_be_hidden()
        assert notes(tab, "proof") == []
        tab.settle()
        tab.page.reload()
        tab.settle()
        tab.button("Hint").click()
    expect(text).to_be_visible()
    expect(tab.page.locator("#practice-note")).to_contain_text("You took a hint")
    tab.click_all(rest)
    expect(tab.page.locator("#result")).to_contain_text("Not ranked: you took a hint")


def test_a_hint_waits_for_earlier_moves_and_loses_no_later_one(
    tab, network, world, expected_failures
):
    expected_failures.append("409")
    game_id = tab.open_layout(SMALL).settle()
    network.flowing.clear()
    tab.click(3, 0)
    tab.button("Hint").click()
    assert not any(request.path.endswith("/hint") for request in network.requests)

    def move_meanwhile(request):
        reply = network.forward(request)
        if request.path.endswith("/hint"):
            network.flowing.clear()
        return reply

    network.answer = move_meanwhile
    with tab.page.expect_request("**/hint"):
        network.flowing.set()
    eventually(lambda: not network.flowing.is_set())
    tab.click(0, 0, "right")
    network.flowing.set()
    expect(tab.page.locator("#hint-text")).to_contain_text("is safe")
    tab.settle()
    assert world.moves(game_id) == ["reveal 3,0", "flag 0,0"]


def test_a_hint_asks_to_take_a_flag_off_only_while_it_is_on(tab):
    tab.open_layout(["*.*", "...", "..."]).click(2, 0)
    tab.click(0, 1, "right")
    tab.button("Hint").click()
    text = tab.page.locator("#hint-text")
    expect(text).to_have_text(re.compile(r"is safe: [^.]*\. Take your flag off it first\.$"))
    tab.click(0, 1, "right")
    expect(text).to_have_text(re.compile(r"is safe: [^.]*\.$"))


def lost_replay(tab):
    tab.open_layout(GUESSED).click(0, 0)
    tab.click(0, 1)
    tab.click(1, 0, "right")
    tab.click(0, 4)
    tab.go("Watch replay")
    expect(tab.button("Try from here")).to_be_visible()


def test_a_replay_jumps_between_guesses_shows_the_risks_and_can_be_tried_from_there(new_tab):
    tab = new_tab(reduced_motion="reduce")
    lost_replay(tab)
    marks = tab.page.locator(".move-marks > *")
    kinds = marks.evaluate_all("(marks) => marks.map((mark) => mark.dataset.kind)")
    assert kinds == ["forced_guess", "needless_guess"]
    summary = tab.page.get_by_role("region", name="Analysis").get_by_role("definition")
    expect(summary).to_have_text(["52%", "1", "0", "4 / 7"])

    caption = tab.page.locator(".move-caption")
    tab.button("Next guess or mistake").click()
    expect(caption).to_have_text(
        "Next, reveal row 1, column 2: a forced guess, 33% risk; the lowest was 19%."
    )
    tab.page.get_by_label("Probabilities").check()
    cell = tab.page.get_by_role("gridcell", name="Row 1, column 2,")
    expect(cell).to_have_accessible_name("Row 1, column 2, hidden; 33% risk")
    expect(cell).to_have_attribute("data-text", "33")
    assert len(notes(tab, "lowest-risk")) == 16
    assert tab.violations() == []

    tab.button("Next guess or mistake").click()
    expect(caption).to_contain_text("row 1, column 5: a needless guess")
    expect(tab.button("Next guess or mistake")).to_be_disabled()
    expect(tab.page.get_by_role("gridcell", name="certainly safe").first).to_be_visible()
    expect(cell).to_have_accessible_name("Row 1, column 2, 1 mine nearby")
    position = tab.board()
    tab.button("Try from here").click()
    expect(tab.page.locator("#practice-note")).to_be_visible()
    tab.shows(*position)
    expect(tab.page.get_by_text("first click may not be safe")).to_be_hidden()
    tab.click(0, 4)
    expect(tab.page.locator("#result")).to_contain_text("A needless guess")


def test_a_loss_is_tried_again_from_before_its_last_move_and_its_replay_says_so(new_tab):
    tab = new_tab(reduced_motion="reduce")
    tab.open_layout(SMALL).click(3, 0)
    tab.settle()
    position = tab.board()
    tab.click(0, 3)
    tab.button("Try from here").click()
    expect(tab.page.locator("#practice-note")).to_contain_text("Retry.")
    tab.shows(*position)
    tab.click_all([(0, 1), (0, 2), (0, 4)])
    expect(tab.page.locator("#result")).to_contain_text("3BV solved3 of 4")
    tab.go("Watch replay")
    expect(tab.page.get_by_text("the player took over after 1 move")).to_be_visible()
    expect(tab.page.get_by_text("minesweeper verify")).to_be_visible()
    tab.button("Previous move").click()
    tab.shows(*position)


def test_a_game_is_not_called_private_when_only_the_reply_to_sharing_was_lost(
    tab, network, expected_failures
):
    expected_failures.append("ERR_")

    def answer(request):
        reply = network.forward(request)
        return Loss.CUT if request.path.endswith("/share") else reply

    network.answer = answer
    tab.open_layout(SMALL).click(0, 0)
    tab.go("Watch replay")
    tab.button("Share by link").click()
    expect(tab.page.locator(".sharing")).to_contain_text("Anyone with the link")


def test_a_loss_is_shared_by_link_and_made_private_again(tab, new_tab, expected_failures):
    expected_failures.append("404")
    tab.open_layout(SMALL).click(3, 0)
    tab.click(0, 3)
    tab.go("Watch replay")
    expect(tab.button("Copy link")).to_be_hidden()
    tab.button("Share by link").click()
    expect(tab.button("Copy link")).to_be_visible()

    stranger = new_tab()
    stranger.page.goto(tab.page.get_by_role("textbox", name="Link to share").input_value())
    expect(stranger.page.get_by_role("region", name="Analysis")).to_contain_text("A mistake")
    stranger.shows("*##X#*", *UNDER_THE_TOP)
    expect(stranger.button("Make private")).to_be_hidden()
    assert stranger.page.evaluate("localStorage['minesweeper.session']") is None

    tab.page.reload()
    tab.button("Make private").click()
    expect(tab.page.locator(".sharing")).to_contain_text("Only you and the moderators")
    stranger.page.reload()
    expect(stranger.page.get_by_role("alert")).to_contain_text("There is no such replay")
