import pytest
from playwright.sync_api import expect

from tests.support.web.world import SMALL, UNDER_THE_TOP

pytestmark = pytest.mark.xdist_group("web-play")


@pytest.fixture
def game_id(tab):
    """SMALL, with all but its top row open."""
    tab.open_layout(SMALL).click(3, 0)
    tab.shows("######", *UNDER_THE_TOP)
    return tab.settle()


def pressed(tab):
    cells = tab.page.locator('.pressed[data-shows="#"]').all()
    return [cell.get_attribute("aria-label").removesuffix(", hidden") for cell in cells]


def test_a_cell_looks_pressed_and_opens_where_the_button_is_released(tab, world, game_id):
    mouse = tab.page.mouse
    tab.point_at(0, 0)
    mouse.down()
    assert pressed(tab) == ["Row 1, column 1"]
    tab.point_at(0, 1)
    assert pressed(tab) == ["Row 1, column 2"]
    assert tab.board()[0] == "######"
    mouse.up()
    tab.shows("#1####", *UNDER_THE_TOP)

    tab.point_at(0, 0)
    mouse.down()
    mouse.move(5, 600)
    assert pressed(tab) == []
    mouse.up()

    # A press that began off the board opens nothing either.
    mouse.down()
    tab.point_at(0, 0)
    mouse.up()
    assert world.moves(tab.settle()) == ["reveal 3,0", "reveal 0,1"]


def test_the_right_button_flags_on_the_press_and_the_counter_follows(tab, world, game_id):
    tab.point_at(0, 0)
    tab.page.mouse.down(button="right")
    assert tab.board()[0] == "F#####"
    tab.page.mouse.up(button="right")
    for col in (1, 2, 3):
        tab.click(0, col, "right")
    expect(tab.page.locator("#mines-left")).to_have_text("-1")
    tab.click(0, 1, "right")
    tab.click(2, 2, "right")
    tab.shows("F#FF##", *UNDER_THE_TOP)
    assert world.moves(tab.settle())[1:] == [*(f"flag 0,{n}" for n in range(4)), "unflag 0,1"]


def test_every_way_to_chord_makes_exactly_one_move(tab, world, game_id):
    ways = [
        "+left -left",
        "+middle -middle",
        "+left +right -left -right",
        "+left +right -right -left",
        "+right +left -left -right",
        "+right +left -right -left",
    ]
    tab.point_at(1, 1)
    for count, way in enumerate(ways, 1):
        for step in way.split():
            if step[0] == "+":
                tab.page.mouse.down(button=step[1:])
                preview = pressed(tab)
            else:
                tab.page.mouse.up(button=step[1:])
        assert preview == [f"Row 1, column {n}" for n in (1, 2, 3)], way
        assert world.moves(tab.settle())[1:] == ["chord 1,1"] * count, way
    assert tab.board()[0] == "######"


def test_a_flag_runs_into_chords_without_releasing_the_right_button(tab, world, game_id):
    mouse = tab.page.mouse
    tab.point_at(0, 3)
    mouse.down(button="right")
    tab.click(1, 2)
    tab.shows("#11F##", *UNDER_THE_TOP)
    tab.click(1, 3)
    mouse.up(button="right")
    expect(tab.page.get_by_role("heading", name="You won")).to_be_visible()
    assert world.moves(game_id)[1:] == ["flag 0,3", "chord 1,2", "chord 1,3"]


def test_both_buttons_on_a_hidden_cell_neither_flag_nor_open_it(tab, game_id):
    tab.point_at(0, 0)
    tab.page.mouse.down()
    tab.page.mouse.down(button="right")
    tab.page.mouse.up(button="right")
    tab.page.mouse.up()
    tab.settle()
    assert tab.board() == ["######", *UNDER_THE_TOP]


def test_chording_by_a_plain_click_can_be_turned_off(tab, world, game_id):
    tab.go("Settings")
    tab.page.get_by_label("on a number chords").uncheck()
    tab.go("Play")
    tab.click(0, 0, "right")
    tab.click(1, 1)
    assert world.moves(tab.settle())[-1] == "reveal 1,1"
    assert tab.board()[0] == "F#####"


def test_a_right_press_that_ends_off_the_board_opens_no_menu(tab, game_id):
    # As on Windows, where the menu opens at the release.
    menu_opens = """document.body.dispatchEvent(
        new MouseEvent("contextmenu", {button: 2, bubbles: true, cancelable: true}))"""
    tab.point_at(0, 0)
    tab.page.mouse.down(button="right")
    tab.page.mouse.move(5, 600)
    tab.page.mouse.up(button="right")
    assert not tab.page.evaluate(menu_opens)
    tab.page.mouse.click(5, 600)
    assert tab.page.evaluate(menu_opens)
