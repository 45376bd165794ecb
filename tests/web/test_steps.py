"""Stepping through the proof of a hint, a verdict and a seat's analysis."""

import pytest
from playwright.sync_api import expect

from tests.support.web.layout import in_view
from tests.support.web.learn import notes
from tests.support.web.page import PHONE
from tests.support.web.race import Opponent, race_board
from tests.support.web.world import SMALL

pytestmark = pytest.mark.xdist_group("web-learn")


def proof(tab):
    return tab.page.get_by_role("group", name="Proof")


def test_a_hint_is_stepped_through_by_keys_and_its_steps_go_with_it(tab, unbundled):
    tab.open_layout(["..*.", "....", "..**", "....", "....", "...."]).click(5, 0)
    tab.settle()
    tab.page.keyboard.press("h")
    tab.button("Why?").press("Enter")
    expect(proof(tab)).to_contain_text("Step 1 of")
    said = tab.page.locator("#announcer")
    (number,) = notes(tab, "step-number")
    expect(said).to_contain_text(f"Numbers: {', '.join(number.lower().split(', ')[:2])}.")
    mines = notes(tab, "step-mine")
    assert mines
    assert notes(tab, "safest") == []
    assert tab.violations() == []

    tab.page.keyboard.press("ArrowRight")
    expect(said).to_contain_text("Step 2 of")
    assert notes(tab, "settled") == [one.replace("this step", "an earlier step") for one in mines]
    tab.click(0, 0, "right")
    expect(proof(tab)).to_contain_text("Step 2 of")
    proof(tab).get_by_role("button").last.press("Escape")
    expect(tab.button("Why?")).to_be_focused()
    assert len(notes(tab, "safest")) == 1

    tab.page.keyboard.press("Enter")
    expect(proof(tab)).to_be_visible()
    tab.page.keyboard.press("r")
    expect(proof(tab)).to_be_hidden()
    expect(tab.page.locator("[data-note]")).to_have_count(0)


def test_a_mistake_is_proved_in_the_result_and_before_its_move_in_the_replay(new_tab):
    tab = new_tab(reduced_motion="reduce")
    tab.open_layout(SMALL).click(3, 0)
    tab.click(0, 3)
    tab.button("Why?").click()
    expect(proof(tab)).to_be_visible()
    while tab.button("Next step").is_visible():
        tab.button("Next step").click()
    assert notes(tab, "step-mine") == ["Row 1, column 4, exploded mine; a mine, by this step"]

    tab.go("Watch replay")
    tab.button("Show why").click()
    expect(proof(tab)).to_be_visible()
    assert tab.board()[0] == "######"
    assert notes(tab, "step-number")
    assert tab.violations() == []
    tab.button("Previous move").click()
    expect(proof(tab)).to_be_hidden()
    assert notes(tab, "step-number") == []


def test_a_step_is_in_view_and_names_its_cells_as_a_turned_board_draws_them(new_tab):
    # A wall of 1s, far from where it is opened.
    wall = ["." * 58 + "*.", "." * 59 + "*", "." * 60, "." * 58 + "*.", "." * 59 + "*"]
    tab = new_tab(PHONE).open_layout(wall)
    tab.cell(0, 0).tap()
    tab.settle()
    tab.button("Hint").tap()
    expect(tab.button("Why?")).to_be_visible()
    tab.cell(0, 0).scroll_into_view_if_needed()
    tab.button("Why?").tap()
    expect(proof(tab)).to_contain_text("The 1 at row 58, column 1")
    assert all(note.startswith("Row 58,") for note in notes(tab, "step-number"))
    assert in_view(tab.page.locator("[data-note]"))
    tab.page.set_viewport_size({"width": 844, "height": 390})
    expect(proof(tab)).to_contain_text("The 1 at row 1, column 58")
    assert all("column 58," in note for note in notes(tab, "step-number"))


def test_each_seat_of_an_ended_race_has_its_analysis(new_tab, world):
    mines, clicks = race_board()
    host, other = Opponent(world, "Ann"), Opponent(world, "Bo")
    match_id = host.post("", seats=2)["id"]
    other.post(f"/{match_id}/join")
    world.skipped_ms += 10_000
    host.reveal(match_id, clicks[:1])
    other.reveal(match_id, mines[:1])
    tab = new_tab(reduced_motion="reduce").open(f"#/race/{match_id}?view=replays")
    tab.page.get_by_role("link", name="Analysis of").last.click()
    expect(tab.page.get_by_role("heading", name="Bo")).to_be_visible()
    tab.button("Show why").click()
    expect(proof(tab)).to_be_visible()
    proof(tab).get_by_role("button").last.press("Escape")
    tab.page.get_by_label("Probabilities").check()
    expect(tab.page.locator("[data-note=risk]").first).to_be_visible()
    assert tab.violations() == []
