import re

import pytest
from playwright.sync_api import expect

from minesweeper.engine.rules import Difficulty
from tests.support.local.server import eventually
from tests.support.web.daily import reveal_unevenly
from tests.support.web.page import PHONE
from tests.support.web.world import winning_clicks

pytestmark = pytest.mark.xdist_group("web-daily")


def win(world, session, difficulty, seconds):
    first, *others = winning_clicks(difficulty)
    game = world.call("POST", "/games", session, difficulty=difficulty.value)
    game = world.reveal(session, game, [first])
    world.skipped_ms += seconds * 1000
    game = reveal_unevenly(world, session, game, others)
    assert game["result"]["ranked"]
    path = f"/players/{session['player']['id']}"
    wins = f"{path}/wins?difficulty={difficulty.value}"
    eventually(lambda: game["id"] in str(world.call("GET", wins)))
    eventually(lambda: difficulty.value in str(world.call("GET", path)["bests"]))
    return game


def seconds(ms):
    return f"{ms / 1000:.3f}\u00a0s"


def rows(tab, name):
    return tab.page.get_by_role("table", name=name).locator("tbody tr")


def dots(tab, kind):
    return tab.page.locator(f".plot .dots.{kind}").get_attribute("d").count("M")


@pytest.mark.usefixtures("unbundled")
def test_a_name_leads_a_visitor_to_best_times_their_sum_and_a_report(tab, world, expected_failures):
    name = "<b>Ada</b>"
    ada = world.guest(name)
    levels = {Difficulty.BEGINNER: 20, Difficulty.INTERMEDIATE: 90, Difficulty.EXPERT: 300}
    games = [win(world, ada, level, time) for level, time in levels.items()]
    win(world, world.guest("Quick"), Difficulty.BEGINNER, 8)
    world.await_leaders(2)

    tab.open("#/leaderboards")
    bbbv, time_ms = games[0]["result"]["bbbv"], games[0]["result"]["time_ms"]
    own_row = rows(tab, "Best times").last
    expect(own_row.locator("[data-title='3BV']")).to_have_text(str(bbbv))
    expect(own_row.locator("[data-title='3BV/s']")).to_have_text(f"{bbbv * 1000 / time_ms:.2f}")
    tab.page.get_by_role("link", name=name).click()
    bests = rows(tab, "Best times, classic")
    expect(bests.locator(".rank-link small")).to_have_text(["#2 of 2", "#1 of 1", "#1 of 1"])
    body = tab.page.locator("#page-body")
    total = sum(game["result"]["time_ms"] for game in games)
    expect(body).to_contain_text(f"Sum of the three levels: {seconds(total)}")
    expect(body).not_to_contain_text(re.compile("Average of|Best 3BV/s"))
    assert tab.page.evaluate("localStorage['minesweeper.session']") is None

    bests.first.get_by_role("link", name="Watch replay").click()
    tab.page.get_by_role("link", name=name).click()
    tab.page.locator("[data-screen=players]").get_by_role("button", name="Report").click()
    tab.button("Send report").press("Enter")
    expect(tab.notice()).to_contain_text("The moderators have your report")

    expected_failures.append("404")
    world.call("DELETE", "/me", ada)
    tab.page.reload()
    expect(body).to_contain_text("This player has been erased")


def test_ones_own_page_adds_averages_and_fits(new_tab, world):
    tab = new_tab(PHONE | {"device_scale_factor": 1})
    me = tab.open("#/players").session()
    body = tab.page.locator("#page-body")
    expect(body).to_contain_text("No ranked wins.")
    assert tab.page.url.endswith(f"#/players/{me['player']['id']}")
    world.call("PATCH", "/me", me, name="W" * 24)
    results = [win(world, me, Difficulty.BEGINNER, time)["result"] for time in (60, 90, 20)]

    tab.go("Games")
    tab.page.get_by_role("link", name="Your page").click()
    mean = round(sum(result["time_ms"] for result in results) / 3)
    expect(rows(tab, "Recent averages")).to_contain_text([f"Last 3 wins{seconds(mean)}"])
    fastest = results[-1]["bbbv"] * 1000 / results[-1]["time_ms"]
    best_speed = body.locator("[data-title='Best 3BV/s']").inner_text()
    assert best_speed == f"{fastest:.2f}"
    expect(body).to_contain_text("needs a ranked win on Intermediate and Expert")
    expect(tab.button("Report")).to_be_hidden()
    assert (dots(tab, "win"), dots(tab, "record")) == (3, 2)
    tab.page.get_by_text("Wins as a table").click()
    marked = ["Personal best" in text for text in rows(tab, "Ranked wins").all_inner_texts()]
    assert marked == [True, False, True]
    for scheme in ("light", "dark"):
        tab.page.emulate_media(color_scheme=scheme)
        assert tab.violations() == []
    tab.go("No-guess")
    expect(body).to_contain_text("No ranked wins to show on this level.")


def test_no_personal_best_is_drawn_that_older_wins_could_make_untrue(tab, world, network):
    player = world.guest("Ada")
    # The second page shows that the wins of 90 and 70 s were never the best.
    for time in (50, 110, 90, 70, 20, 130):
        win(world, player, Difficulty.BEGINNER, time)
    network.answer = lambda request: network.forward(
        request._replace(path=request.path.replace("limit=200", "limit=4"))
    )
    tab.open(f"#/players/{player['player']['id']}")
    tab.page.get_by_text("Wins as a table").click()
    records = rows(tab, "Ranked wins").filter(has_text="Personal best").locator(".strong")
    expect(records).to_have_text([re.compile(r"^[23]\d\.")])
    assert (dots(tab, "win"), dots(tab, "record")) == (4, 1)

    tab.button("Load older wins").click()
    expect(records).to_have_text([re.compile(r"^[23]\d\."), re.compile(r"^[56]\d\.")])
    assert (dots(tab, "win"), dots(tab, "record")) == (6, 2)
    expect(tab.button("Load older wins")).to_be_hidden()
    rows(tab, "Ranked wins").last.get_by_role("link").click()
    expect(tab.button("Play this board")).to_be_visible()
    tab.page.go_back()
    expect(rows(tab, "Ranked wins")).to_have_count(6)
