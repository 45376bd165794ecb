"""A change to thousands of cells is drawn over several frames."""

from tests.support.web.page import PHONE

# The first click opens all but the last three rows.
LAYOUT = [*["." * 100] * 37, "*" * 100, *["." * 100] * 2]
OPENED = [*["0" * 100] * 36, "2" + "3" * 98 + "2", *["#" * 100] * 3]

FIRST_DRAWING = """() => {
    const grid = document.getElementById("board");
    const area = grid.parentElement.getBoundingClientRect();
    const cells = [...grid.querySelectorAll("[role=gridcell]")];
    const inView = cells.filter((cell) => {
        const { top, right, bottom, left } = cell.getBoundingClientRect();
        return bottom > area.top && top < area.bottom && right > area.left && left < area.right;
    });
    const open = (some) => some.filter((cell) => cell.dataset.shows === "0").length;
    window.firstDrawing = new Promise((resolve) => {
        new MutationObserver(() => {
            const all = open(cells);
            if (all) resolve({ inView: inView.length, open: open(inView), all });
        }).observe(grid, { attributes: true, subtree: true });
    });
}"""


def test_a_wide_opening_is_drawn_in_view_at_once_and_elsewhere_soon_after(new_tab):
    tab = new_tab(PHONE).open_layout(LAYOUT)
    tab.page.evaluate("document.querySelector('.scroller').scrollTo(45, 1000)")
    tab.page.evaluate(FIRST_DRAWING)
    # Turned to fit, so the board's rows are drawn as columns.
    tab.cell(45, 5).tap()
    first = tab.page.evaluate("firstDrawing")
    assert first["all"] == first["open"] == first["inView"] > 100
    tab.shows(*map("".join, zip(*OPENED, strict=True)))
    assert tab.cell(99, 36).get_attribute("aria-label") == "Row 100, column 37, 2 mines nearby"
    assert tab.cell(99, 36).text_content() == "2"
