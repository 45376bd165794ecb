import re

import pytest
from playwright.sync_api import expect

from minesweeper.engine.rules import Difficulty
from tests.support.web.world import SMALL, UNDER_THE_TOP, opened, winning_clicks

pytestmark = pytest.mark.xdist_group("web-screens")


def figures(tab):
    names, values = (tab.page.locator(f"#result {tag}").all_text_contents() for tag in ("dt", "dd"))
    return dict(zip(names, values, strict=True))


def win_by_clicking(tab, world, seconds):
    first, *others = winning_clicks()
    tab.click(*first)
    tab.settle()
    world.skipped_ms += seconds * 1000
    tab.click_all(others)
    expect(tab.page.get_by_role("heading", name="You won")).to_be_visible()


def test_a_loss_shows_the_mines_and_the_board_can_be_played_again(tab, world):
    game_id = tab.open_layout(SMALL).settle()
    tab.click(3, 0)
    tab.shows("######", *UNDER_THE_TOP)
    tab.click(0, 5, "right")
    tab.click(0, 2, "right")
    tab.click(1, 1)
    tab.shows("X1W*#F", *UNDER_THE_TOP)
    words = ["exploded mine", "1 mine nearby", "wrong flag", "mine", "hidden", "flagged"]
    for col, word in enumerate(words):
        # The analysis, once it arrives, adds its notes after a semicolon.
        name = re.compile(f"^Row 1, column {col + 1}, {word}(;|$)")
        expect(tab.cell(0, col)).to_have_accessible_name(name)

    result = world.call("GET", f"/games/{game_id}", tab.session())["result"]
    shown = figures(tab)
    assert float(shown.pop("3BV/s")) == pytest.approx(result["bbbv_per_s"], abs=0.006)
    time = f"{result['time_ms'] / 1000:.3f}\N{NO-BREAK SPACE}s"
    assert shown.pop("Est. time") == f"{result['time_ms'] / 500:.3f}\N{NO-BREAK SPACE}s"
    assert shown == {"Time": time, "3BV solved": "2 of 4", "Efficiency": "50%"}
    expect(tab.page.locator("#result")).to_contain_text("1 reveal, 2 flags, 1 chord; 0 wasted")
    expect(tab.page.locator("#result")).to_contain_text(
        "Not ranked: only wins count; this was practice on a board known beforehand."
    )

    tab.click(0, 4)
    tab.button("Play this board again").click()
    tab.shows(*["######"] * 4)
    expect(tab.page.get_by_text("This game is not ranked")).to_be_visible()
    expect(tab.page.locator(".start")).to_have_accessible_name("Row 4, column 1, hidden")
    tab.click(3, 0)
    tab.shows("######", *UNDER_THE_TOP)
    assert len(world.moves(game_id)) == 4


def test_a_ranked_win_shows_its_rank_and_a_slower_one_the_standing_best(tab, world):
    world.win(world.guest("Ada"), 3)
    world.win(world.guest("Grace"), 900)
    world.await_leaders(2)
    result = tab.page.locator("#result")

    win_by_clicking(tab.open(), world, 30)
    best = figures(tab)["Time"]
    expect(result).to_contain_text("New personal best: rank 2 of 3.")
    expect(result.get_by_role("listitem").first).to_have_text("All time#2 of 3")
    expect(result.get_by_role("listitem")).to_have_count(3)
    expect(tab.page.locator("#announcer")).to_contain_text("New personal best: rank 2 of 3.")
    expect(tab.page.locator("#mines-left")).to_have_text("0")

    tab.button("New game").click()
    win_by_clicking(tab, world, 600)
    expect(result).to_contain_text(f"Your best is still {best}: rank 2 of 3.")


def test_a_win_that_awaits_review_says_so_in_plain_words(tab, world):
    game_id = tab.open().settle()
    session, (first, *others) = tab.session(), winning_clicks()
    world.reveal(session, {"id": game_id, "version": 0, "moves_count": 0}, [first, *others])
    tab.page.reload()
    expect(tab.page.locator("#result")).to_contain_text(
        "Not ranked: it was faster than people can play, so it awaits review."
    )


def test_unfinished_games_resume_or_are_abandoned_and_finished_ones_are_counted(tab, world):
    tab.open().click(4, 4)
    beginner = tab.settle()
    tab.button("Intermediate").click()
    tab.click(4, 4)
    tab.shows(*opened(Difficulty.INTERMEDIATE).board.rows_as_text())
    intermediate, session = tab.settle(), tab.session()
    world.win(session, 7)
    world.await_leaders(1)
    tab.button("Expert").click()
    tab.settle()

    tab.go("Games")
    unfinished, stats, history = (
        tab.page.get_by_role("table", name=name).locator("tbody tr")
        for name in ("Unfinished games", "Statistics", "History")
    )
    expect(unfinished).to_contain_text(["Intermediate", "Beginner"])
    expect(unfinished).to_have_count(2)
    expect(stats.get_by_role("cell")).to_have_text(
        ["Beginner", "1", "1", "100%", re.compile(r"\d+\.\d{3}\ss")]
    )
    expect(history).to_have_text([re.compile("Beginner.*Won.*100%")])

    tab.button("Abandon").first.click()
    expect(unfinished).to_have_count(1)
    tab.let_undo_expire()
    assert intermediate not in world.games()
    tab.button("Resume").click()
    tab.shows(*opened().board.rows_as_text())
    assert tab.settle() == beginner
    expect(tab.button("Beginner")).to_have_attribute("aria-current", "true")
