
import pytest
from playwright.sync_api import expect

from tests.support.web.network import json_reply
from tests.support.web.world import SMALL, UNDER_THE_TOP, opened

pytestmark = pytest.mark.xdist_group("web-analysis")

# After (0, 0), opening (0, 1) is a forced guess, and it shows that (0, 2) is safe.
GUESSED = ["....*", "*....", "..*..", "....*"]


def notes(tab, style):
    """What a screen reader says of each cell with this annotation."""
    cells = tab.page.locator(f"[role=grid]:visible [data-note={style}]")
    return cells.evaluate_all("(cells) => cells.map((cell) => cell.ariaLabel)")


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
    network.answer = lambda request: (
        json_reply(503, {}) if request.path.endswith("/analysis") else network.forward(request)
    )
    tab.open_layout(SMALL).click(0, 0)
    expect(tab.page.locator("#result")).to_contain_text("No analysis just now")
    tab.page.keyboard.press("r")
    tab.settle()
    tab.click(4, 4)
    tab.shows(*opened().board.rows_as_text())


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
    tab.click(0, 4)
    expect(tab.page.locator("#result")).to_contain_text("A needless guess")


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
    expect(tab.page.locator(".sharing")).to_contain_text("Only you can watch this game")
    stranger.page.reload()
    expect(stranger.page.get_by_role("alert")).to_contain_text("There is no such replay")
