import pytest
from playwright.sync_api import expect

from tests.support.games.proof_checker import Seen
from tests.support.web.learn import cell, feedback, notes
from tests.support.web.network import json_reply
from tests.support.web.world import SMALL

pytestmark = pytest.mark.xdist_group("web-learn")

ASKING = "Open a cell that is certainly safe"


def goal(tab):
    return tab.page.locator(".goal")


def safe_by_single_numbers(tab):
    mines = int(tab.page.locator(".trainer .counter span").last.inner_text())
    return min(at for at, mine in Seen(tab.board(), mines).closure(1).items() if not mine)


def test_a_puzzle_is_solved_and_proved_and_the_next_needs_no_wait(tab, network, world):
    tab.open("#/learn").page.get_by_role("link", name="One number").click()
    expect(goal(tab)).to_have_text(ASKING)
    assert tab.violations() == []
    with tab.page.expect_response("**/v1/puzzles") as following:
        cell(tab, *safe_by_single_numbers(tab)).click()
    expect(goal(tab)).to_have_text("Solved")
    rating = world.call("GET", "/me", tab.session())["puzzles"]["rating"]
    expect(feedback(tab)).to_contain_text(f"Your rating: {rating} (+{rating - 1500}).")
    tab.button("Why?").click()
    expect(tab.page.get_by_role("group", name="Proof")).to_be_visible()
    assert notes(tab, "step-number")

    board = following.value.json()["board"]
    network.flowing.clear()
    tab.page.keyboard.press("n")
    expect(goal(tab)).to_have_text(ASKING)
    tab.shows(*board)
    expect(tab.page.locator("#learn-board [data-note]")).to_have_count(0)
    expect(tab.page.locator("#learn-board :focus")).to_have_count(1)
    network.flowing.set()
    tab.go("Themes")
    expect(tab.page.get_by_role("definition")).to_have_text([str(rating), "1 of 1"])


def test_a_mistake_comes_back_until_it_is_solved(tab, network, expected_failures):
    expected_failures += ["404", "409"]
    tab.open_layout(SMALL).click(3, 0)
    tab.click(0, 3)
    expect(tab.page.locator("#result")).to_contain_text("A mistake")
    tab.open("#/learn/puzzles?theme=my_mistakes")
    expect(goal(tab)).to_have_text(ASKING)
    cell(tab, 0, 3).click()
    expect(goal(tab)).to_have_text("Not solved")
    assert notes(tab, "tried") == ["Row 1, column 4, hidden; your answer"]
    assert len(notes(tab, "safe")) == 3
    assert tab.violations() == []
    tab.button("Next puzzle").click()
    expect(goal(tab)).to_have_text(ASKING)

    network.answer = lambda request: json_reply(409, {"code": "conflict", "detail": "Not now."})
    cell(tab, 0, 2).click()
    expect(feedback(tab)).to_have_text("Not now.")
    network.answer = network.forward
    cell(tab, 0, 2).click()
    expect(goal(tab)).to_have_text("Solved")
    tab.page.keyboard.press("n")
    expect(tab.page.get_by_role("heading", name="No mistakes to go over")).to_be_visible()
