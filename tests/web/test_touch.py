import time

import pytest
from playwright.sync_api import expect

from minesweeper.engine.rules import Difficulty
from tests.support.web.page import PHONE
from tests.support.web.world import SMALL, UNDER_THE_TOP, opened

pytestmark = pytest.mark.xdist_group("web-play")


class Fingers:
    """Real touches, which the browser may turn into a scroll."""

    def __init__(self, tab):
        self.tab = tab
        self.devtools = tab.page.context.new_cdp_session(tab.page)

    def send(self, kind, *points):
        touches = [{"x": x, "y": y, "id": n} for n, (x, y) in enumerate(points)]
        # One stamp for a whole gesture, so that its length does not depend on this machine.
        if kind == "touchStart":
            self.began = time.time()
        event = {"type": kind, "touchPoints": touches, "timestamp": self.began}
        self.devtools.send("Input.dispatchTouchEvent", event)

    def tap(self, row, col):
        self.send("touchStart", self.tab.centre(row, col))
        self.send("touchEnd")

    def drag(self, x, y, right, down):
        self.send("touchStart", (x, y))
        for step in range(1, 5):
            self.send("touchMove", (x + right * step / 4, y + down * step / 4))
        self.send("touchEnd")


@pytest.fixture
def tab(new_tab):
    """Only the test makes a press long, so that a slow machine cannot stretch a tap."""
    tab = new_tab(PHONE)
    tab.page.add_init_script(
        """window.held = new Map();
        const [set, clear] = [setTimeout, clearTimeout];
        window.setTimeout = (act, ms) => {
            const id = set(ms === 350 ? () => {} : act, ms);
            if (ms === 350) held.set(id, act);
            return id;
        };
        window.clearTimeout = (id) => held.delete(id) || clear(id);
        addEventListener("contextmenu", (event) => {
            if (!event.isTrusted) return;
            event.preventDefault();
            event.stopImmediatePropagation();
        }, true);"""
    )
    return tab


@pytest.fixture
def fingers(tab):
    return Fingers(tab)


def test_taps_open_and_chord_and_in_flag_mode_they_flag(tab, fingers, world):
    tab.open_layout(SMALL)
    fingers.tap(3, 0)
    tab.shows("######", *UNDER_THE_TOP)
    tab.button("Flag mode").tap()
    expect(tab.button("Flag mode")).to_have_attribute("aria-pressed", "true")
    for cell in [(0, 0), (0, 4), (0, 4), (1, 1)]:
        fingers.tap(*cell)
    tab.shows("F11###", *UNDER_THE_TOP)
    assert world.moves(tab.settle())[1:] == ["flag 0,0", "flag 0,4", "unflag 0,4", "chord 1,1"]


def test_a_long_press_gives_one_flag_and_no_reveal_with_or_without_contextmenu(tab, fingers, world):
    tab.open_layout(SMALL)
    orders = ["timer lift", "timer menu lift", "menu timer lift", "timer lift menu", "menu cancel"]
    for col, order in enumerate(orders):
        fingers.send("touchStart", tab.centre(0, col))
        tab.until("() => held.size")
        for step in order.split():
            if step == "timer":
                tab.page.evaluate("[...held.values()].forEach((act) => act())")
            elif step == "menu":
                tab.cell(0, col).dispatch_event("contextmenu")
            else:
                fingers.send("touchEnd" if step == "lift" else "touchCancel")
            assert tab.board()[0][col] == "F", order
    assert world.moves(tab.settle()) == [f"flag 0,{col}" for col in range(len(orders))]


def test_a_real_hold_flags_before_the_finger_lifts(new_tab, world):
    tab = new_tab(PHONE).open_layout(SMALL)
    fingers = Fingers(tab)
    fingers.send("touchStart", tab.centre(0, 1))
    tab.shows("#F####", *["######"] * 3)
    fingers.send("touchEnd")
    assert world.moves(tab.settle()) == ["flag 0,1"]


def test_two_thumbs_that_overlap_make_two_moves(tab, fingers):
    tab.open_layout(SMALL)
    fingers.send("touchStart", tab.centre(0, 1), tab.centre(0, 4))
    fingers.send("touchEnd")
    tab.shows("#1##2#", *["######"] * 3)


def test_a_drag_scrolls_a_large_board_and_makes_no_move(tab, fingers, world):
    tab.open_layout(["*" + "." * 39] * 40)
    fingers.drag(300, 500, -150, -120)
    tab.until("() => document.querySelector('.scroller').scrollLeft > 50")
    assert world.moves(tab.settle()) == []
    assert not tab.page.locator(".pressed").count()


def test_expert_is_turned_upright_to_fit_390_pixels(tab, fingers):
    tab.open().button("Expert").tap()
    expect(tab.page.get_by_text("Tap the face")).to_be_visible()
    expect(tab.page.get_by_role("row")).to_have_count(30)
    first, last = (tab.cell(0, col).bounding_box() for col in (0, 15))
    assert first["width"] >= 24
    assert first["x"] >= 0
    assert last["x"] + last["width"] <= 390
    assert tab.page.evaluate("document.documentElement.scrollWidth") == 390

    fingers.tap(20, 3)
    rows = opened(Difficulty.EXPERT, (3, 20)).board.rows_as_text()
    tab.shows(*map("".join, zip(*rows, strict=True)))

    tab.page.set_viewport_size({"width": 844, "height": 390})
    tab.shows(*rows)


@pytest.mark.parametrize("gesture", ["scroll", "menu scroll", "pinch"])
def test_a_finger_that_rests_and_then_scrolls_or_pinches_leaves_no_flag(
    tab, fingers, world, gesture
):
    tab.open_layout(["*" + "." * 39] * 40)
    x, y = tab.centre(8, 8)
    fingers.send("touchStart", (x, y))
    tab.until("() => held.size")
    tab.page.evaluate("[...held.values()].forEach((act) => act())")
    assert tab.board()[8][8] == "F"
    if "menu" in gesture:
        tab.cell(8, 8).dispatch_event("contextmenu")
    if gesture == "pinch":
        fingers.send("touchStart", (x, y), (x - 30, y - 30))
    for step in range(2, 6):
        resting = [(x, y)] if gesture == "pinch" else []
        fingers.send("touchMove", *resting, (x - 25 * step, y - 25 * step))
    fingers.send("touchEnd")
    tab.shows(*["#" * 40] * 40)
    assert world.moves(tab.settle()) == []
