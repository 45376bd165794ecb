"""Rated duels, the ladder, and racing a replay."""

import re

import pytest
from playwright.sync_api import expect

from minesweeper.engine.match import COUNTDOWN_MS
from minesweeper.service.matches.pairing import ANYONE_AFTER_MS
from tests.support.local.server import eventually
from tests.support.web.race import Opponent, Racer, race_board
from tests.support.web.world import mine_cells, winning_clicks

pytestmark = pytest.mark.xdist_group("web-race")

MINES, CLICKS = race_board()


def test_a_search_keeps_its_place_during_practice_and_the_duel_takes_over(tab, world):
    tab, rival = Racer(tab), Opponent(world)
    world.win(world.guest("Champion"), 5)
    world.await_leaders(1)
    tab.open("#/race").button("Find an opponent").click()
    tab.says("Looking for an opponent")
    match_id = tab.match_id()

    # The next screen finds that a renewal is due.
    world.skipped_ms += 10_000
    with tab.page.expect_response("**/quick"):
        tab.go("Race this replay")
    tab.says("Still looking for an opponent")
    with tab.page.expect_response("**/quick"):
        tab.page.evaluate("dispatchEvent(new Event('online'))")
    assert rival.post("/quick")["id"] == match_id

    tab.skip_countdown(world)
    tab.says("Beginner rated duel")
    tab.click_all(CLICKS[:1])
    eventually(lambda: tab.unanswered() == 0)
    rival.reveal(match_id, MINES[:1])
    tab.says(re.compile(r"You won.*hit a mine\. Your rating: \+\d+"))
    own, other = (s["rating_change"] for s in world.call("GET", f"/matches/{match_id}")["players"])
    expect(tab.page.locator(".change")).to_have_text([f"+{own}", f"\N{MINUS SIGN}{-other}"])

    tab.go("Race")
    expect(tab.page.get_by_text(f"Your rating is {1500 + own}, after 1 duel.")).to_be_visible()
    past = tab.page.get_by_role("table", name="Your matches")
    expect(past.locator("tbody tr")).to_have_text([re.compile(rf"Rival.*Won\+{own}")])
    tab.go("Open match")
    tab.button("New opponent").click()
    tab.says("Looking for an opponent")
    searching = tab.match_id()
    tab.go("Play")
    expect(tab.notice()).to_have_text("You are no longer looking for an opponent.")
    assert world.call("GET", f"/matches/{searching}")["status"] == "cancelled"


def test_the_ladder_lists_those_with_five_duels(tab, world):
    winner, loser = Opponent(world, "Winner"), Opponent(world, "Loser")
    for _ in range(5):
        winner.post("/quick")
        world.skipped_ms += ANYONE_AFTER_MS
        match_id = loser.post("/quick")["id"]
        world.skipped_ms += COUNTDOWN_MS
        winner.reveal(match_id, CLICKS[:1])
        loser.reveal(match_id, MINES[:1])

    def ladder():
        entries = world.call("GET", "/ratings/beginner")["entries"]
        return len(entries) == 2 and entries

    top, bottom = (entry["rating"] for entry in eventually(ladder))
    tab.open("#/race")
    expect(tab.page.get_by_role("table", name="Ladder").locator("tbody tr")).to_have_text(
        [re.compile(f"^1Winner.*{top}5$"), re.compile(f"^2Loser.*{bottom}5$")]
    )
    tab.go("Expert")
    expect(tab.page.get_by_text("Nobody is on this ladder yet")).to_be_visible()


def test_racing_a_replay_from_a_leaderboard_survives_a_reload_and_spares_the_solo_game(tab, world):
    first, *others = winning_clicks()
    world.win(world.guest("Champion"), 600)
    world.await_leaders(1)
    tab.open().click(*first)
    tab.click(*mine_cells()[0], "right")
    solo_id, solo_board = tab.settle(), tab.board()
    solo_moves = world.moves(solo_id)

    racer = Racer(tab)
    racer.go("Leaderboards")
    racer.go("Race this replay")
    racer.button("Start").click()
    racer.reaches("playing")
    racer.shows(*(row.replace("F", "#") for row in solo_board))
    share = sum(cell.isdigit() for cell in "".join(solo_board)) * 100 // 71
    expect(racer.standings()).to_contain_text([f" {share}%", f" {share}%"])
    racer.click_all(others[:2])
    racer.page.reload()
    racer.reaches("playing")
    expect(racer.cell(*others[1])).to_have_attribute("data-shows", re.compile(r"\d"))
    racer.click_all(others[2:])
    racer.says(re.compile(r"You beat the replay.*faster"))

    racer.button("Race it again").click()
    racer.reaches("playing")
    expect(racer.cell(*first)).to_have_attribute("data-shows", re.compile(r"\d"))
    world.skipped_ms += 700_000
    racer.click(*others[0])
    expect(racer.standings().last).to_have_attribute("data-state", "cleared")
    racer.click_all(others[1:])
    racer.says(re.compile(r"Board cleared.*slower"))

    tab.go("Play")
    assert tab.settle() == solo_id
    tab.shows(*solo_board)
    assert world.moves(solo_id) == solo_moves
    assert world.call("GET", "/leaderboards/beginner")["total"] == 1
