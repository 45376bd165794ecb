"""Racing the computer, and challenge links."""

import re

import pytest
from playwright.sync_api import expect

from tests.support.api.client import TWO_MINES, Guest
from tests.support.local.server import eventually
from tests.support.web.race import Opponent, Racer, race_board
from tests.support.web.world import SEED, mine_cells, winning_clicks

pytestmark = pytest.mark.xdist_group("web-race")


def test_the_computer_is_raced_through_a_reload_and_then_compared(tab, world, unbundled):
    _, clicks = race_board()
    tab = Racer(tab).open(f"#/race?computer=newcomer&difficulty=beginner&seed={SEED}")
    tab.says("about 100")
    tab.button("Start").press("Enter")
    tab.reaches("playing")
    expect(tab.cell(4, 4)).to_have_attribute("data-shows", "0")
    tab.click_all(clicks[:2])
    tab.page.reload()
    tab.reaches("playing")
    expect(tab.cell(*clicks[1])).to_have_attribute("data-shows", re.compile(r"\d"))
    expect(tab.standings().locator(".who")).to_have_text(["You", "Computer (newcomer)"])
    tab.click_all(clicks[2:])
    tab.says(re.compile("You beat the computer.*No rating changes"))

    tab.go("Compare")
    captions = tab.page.locator("figcaption")
    expect(captions).to_have_text([re.compile("^1st"), "2nd Computer (newcomer)"])
    tab.go("Result")
    tab.button("New board").click()
    tab.reaches("ready")
    assert SEED not in tab.page.url
    me = world.call("GET", "/me", tab.session())
    assert me["ratings"] == []
    assert world.call("GET", "/leaderboards/beginner")["total"] == 0


def test_choosing_the_computer_ends_a_search(tab, world):
    tab = Racer(tab).open("#/race")
    tab.button("Find an opponent").click()
    tab.says("Looking for an opponent")
    searching = tab.match_id()
    tab.page.get_by_label("Pace").select_option("skilled")
    tab.button("Race the computer").click()
    expect(tab.standings().last).to_contain_text("Computer (skilled)")
    eventually(lambda: world.call("GET", f"/matches/{searching}")["status"] == "cancelled")
    assert Opponent(world).post("/quick")["status"] == "waiting"


def test_a_duel_that_begins_as_the_computer_is_chosen_takes_over(tab, world):
    tab, rival = Racer(tab).open("#/race"), Opponent(world)
    tab.button("Find an opponent").click()
    tab.says("Looking for an opponent")
    searching = tab.match_id()

    def arrive_first(route):
        assert rival.post("/quick")["id"] == searching
        route.continue_()

    tab.page.route("**/leave", arrive_first)
    tab.button("Race the computer").click()
    tab.says("Beginner rated duel")
    seats = world.call("GET", f"/matches/{searching}")["players"]
    assert [seat["state"] for seat in seats] == ["playing", "playing"]


def test_a_lost_game_becomes_a_challenge_until_it_is_private_again(
    new_tab, open_as, world, http, expected_failures
):
    expected_failures.append("404")
    first, *others = winning_clicks()
    ada = Guest(http, "Ada")
    game = world.reveal(ada.session, ada.start(), [first])
    world.skipped_ms += 600_000
    world.reveal(ada.session, game, [others[0], mine_cells()[0]])
    address = f"#/race?challenge={game['id']}"
    friend = Racer(new_tab()).open(address)
    closed = friend.page.get_by_text("This challenge is not open")
    expect(closed).to_be_visible()

    sender = open_as(ada, f"#/replay/{game['id']}")
    sender.go("Challenge a friend")
    expect(sender.page.get_by_text("Making the link makes this game public")).to_be_visible()
    link = sender.page.get_by_label("Challenge link")
    expect(link).to_be_hidden()
    sender.button("Make it public and get the link").click()
    expect(link).to_be_visible()
    assert link.input_value() == friend.page.url

    friend.page.reload()
    friend.says(re.compile(r"Ada. opened \d+% of this board, then hit a mine"))
    shown = "(cells) => new Set(cells.map((cell) => cell.dataset.shows)).size"
    assert friend.page.get_by_role("gridcell").evaluate_all(shown) == 1
    expect(friend.page.locator("a[href*='replay/']")).to_have_count(0)
    friend.button("Start").click()
    friend.reaches("playing")
    expect(friend.cell(*first)).to_have_attribute("data-shows", re.compile(r"\d"))
    friend.click_all(others)
    friend.says(re.compile("You beat .Ada.*hit a mine"))
    expect(friend.standings().last).to_have_attribute("data-state", "exploded")
    friend.go("Compare")
    expect(friend.page.locator("figure .remark")).to_have_text(
        [re.compile("^Cleared in"), re.compile(r"^Mine at \d+% after 60\d.*3 clicks")]
    )

    sender.go("Race it yourself")
    Racer(sender).says("Race yourself")
    sender.page.go_back()
    sender.button("Make private").click()
    expect(link).to_be_hidden()
    friend.page.reload()
    expect(closed).to_be_visible()


def test_a_win_offers_a_challenge_whose_link_is_ready_as_it_ranks(tab, world):
    first, *others = winning_clicks()
    tab.open().click(*first)
    game_id = tab.settle()
    world.skipped_ms += 9000
    tab.click_all(others)
    tab.go("Challenge a friend")
    expect(tab.page.get_by_text("A ranked win is always public")).to_be_visible()
    assert tab.page.get_by_label("Challenge link").input_value().endswith(f"challenge={game_id}")


def test_an_erased_players_challenge_is_closed(tab, world, expected_failures):
    expected_failures.append("404")
    ada = world.guest("Ada")
    address = f"#/race?challenge={world.win(ada, 5)['id']}"
    Racer(tab).open(address).says("cleared this board in 5.")
    world.call("DELETE", "/me", ada)
    tab.page.reload()
    expect(tab.page.get_by_text("This challenge is not open")).to_be_visible()


def test_a_retry_is_not_raced_as_if_it_had_begun_with_the_first_click(open_as, http):
    ada = Guest(http, "Ada")
    moves = ("reveal", 2, 0), ("reveal", 0, 1), ("reveal", 0, 2)
    retry = ada.play(ada.start(layout=TWO_MINES, copied_moves=2), *moves)
    tab = open_as(ada, f"#/race?replay={retry['id']}")
    expect(tab.page.get_by_text("A retry cannot be raced")).to_be_visible()
