"""One game, its replay and the other screens, in the engine that every iPhone uses."""

import pytest

from tests.support.web import webkit
from tests.support.web.world import mine_cells, opened

BROWSER = webkit.find()
BOARD = """[...document.querySelectorAll("{} [role=row]")]
    .map((row) => [...row.children].map((cell) => cell.dataset.shows).join("")).join()"""
IN_VIEW = """[...document.querySelectorAll("{}")].map((element) => {{
    const {{ left, top, width, height }} = element.getBoundingClientRect();
    return element.contains(document.elementFromPoint(left + width / 2, top + height / 2));
}}).join()"""


def cell(row, col):
    return f"#board > :nth-child({row + 1}) > :nth-child({col + 1})"


@pytest.mark.skipif(not BROWSER, reason=f"needs Debian's {', '.join(webkit.PACKAGES)}")
@pytest.mark.usefixtures("unbundled")
def test_a_game_is_played_reloaded_lost_and_replayed(world):
    with webkit.webkit(BROWSER) as page:
        page.command("/window/rect", width=460, height=700)
        page.command("/url", url=world.server.url)
        page.click(cell(4, 4))
        shows_opening = f"{BOARD.format('#board')} === {','.join(opened().board.rows_as_text())!r}"
        page.until(shows_opening)
        page.command("/refresh")
        page.until(shows_opening)

        page.click(cell(*mine_cells()[-1]))
        page.until(f"{IN_VIEW.format('#result .primary, [data-shows=X]')} === 'true,true'")
        (game,) = (game for game in world.games().values() if game.moves)
        assert (game.status, len(game.moves)) == ("lost", 2)

        page.click("#result a[href^='#/replay']")
        page.until(f"{BOARD.format('.replay-player')}.includes('X')")
        corner_and_scrubber = ".replay-player [role=row]:last-child > :last-child, .track input"
        assert page.evaluate(IN_VIEW.format(corner_and_scrubber)) == "true,true"
        for section, words in [
            ("games", "Lost"),
            ("leaderboards", "first place is free"),
            ("settings", "Your recovery code"),
        ]:
            page.click(f"#navigation [href='#/{section}']")
            page.until(f"document.querySelector('#page-body').textContent.includes({words!r})")
            assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")
