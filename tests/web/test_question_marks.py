"""Question marks on a real page. Their logic is tested in unit/question-marks.test.js."""

from playwright.sync_api import expect

from tests.support.web.page import PHONE
from tests.support.web.race import Opponent, Racer, race_board

LAYOUT = ["*..*.*", "......", "......", "......"]
MARKS = "[data-shows=Q]"


def test_mouse_and_keys_set_a_mark_which_outlives_a_reload_and_is_never_sent(tab, world):
    game_id = tab.open_layout(LAYOUT, questionMarks=True).settle()
    tab.click(3, 0)
    for _ in range(2):
        tab.click(0, 0, "right")
    tab.cell(0, 0).focus()
    for key in ["ArrowRight", "f", "f"]:
        tab.page.keyboard.press(key)
    tab.settle()
    tab.page.reload()
    expect(tab.page.locator(MARKS)).to_have_count(2)
    expect(tab.cell(0, 1)).to_have_accessible_name("Row 1, column 2, question mark")
    tab.click(0, 1)
    expect(tab.cell(0, 1)).to_have_text("1")
    tab.click(0, 3)
    expect(tab.page.get_by_role("heading", name="You hit a mine")).to_be_visible()
    expect(tab.page.locator(MARKS)).to_have_count(0)
    assert len(world.moves(game_id)) == 7


def test_a_finger_sets_one_in_a_race(new_tab, world):
    mines, _ = race_board()
    tab = new_tab(PHONE).open("#/settings")
    tab.page.get_by_label("question mark").check()
    tab = Racer(tab).open("#/race")
    tab.button("Find an opponent").tap()
    expect(tab.page.get_by_text("While you wait")).to_be_visible()
    Opponent(world).post("/quick")
    tab.reaches("countdown")
    tab.skip_countdown(world)
    tab.page.locator(".arena").get_by_label("Flag mode").tap()
    for shown in "FQ#FQ":
        tab.cell(*mines[0]).tap()
        expect(tab.cell(*mines[0])).to_have_attribute("data-shows", shown)
    tab.catch_up()
    tab.page.reload()
    expect(tab.cell(*mines[0])).to_have_attribute("data-shows", "Q")
