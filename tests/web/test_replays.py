import json

import pytest
from playwright.sync_api import expect

from minesweeper.engine.moves import Action, Move
from tests.support.web.world import SMALL, UNDER_THE_TOP, opened, winning_clicks

pytestmark = pytest.mark.xdist_group("web-screens")


def test_a_shared_win_plays_scrubs_steps_and_can_be_tried(new_tab, world):
    game = world.win(world.guest("Ada"), 9)
    tab = new_tab(permissions=["clipboard-read", "clipboard-write"])
    tab.open(f"#/replay/{game['id']}")
    expect(tab.page.get_by_role("heading", name="Ada")).to_be_visible()
    tab.page.get_by_label("Speed").select_option("16x")
    tab.shows(*(row.replace("#", "F") for row in game["board"]))
    expect(tab.button("Play")).to_be_visible()

    clicks = [Move(Action.REVEAL, *at) for at in winning_clicks()]
    scrubber = tab.page.get_by_role("slider", name="Position")
    # All but the first move arrived together at the end, made 400 ms apart.
    third_ms = game["result"]["time_ms"] - (len(clicks) - 3) * 400
    for move, count in [
        (lambda: scrubber.fill(str(third_ms + 200)), 3),
        (tab.button("Next move").click, 4),
        (lambda: scrubber.press("ArrowRight"), 5),
        (tab.button("Previous move").click, 4),
    ]:
        move()
        assert tab.board() == opened().play_all(clicks[:count], 0).board.rows_as_text()
        expect(scrubber).to_have_attribute("aria-valuetext", f"Move {count} of {len(clicks)}")

    tab.button("Copy link").click()
    expect(tab.page.locator("#notice")).to_have_text("Copied.")
    assert tab.page.evaluate("navigator.clipboard.readText()") == tab.page.url
    with tab.page.expect_download() as download:
        tab.go("Download")
    saved = json.loads(download.value.path().read_text())
    assert saved == world.call("GET", f"/games/{game['id']}/replay")

    tab.button("Play this board").click()
    tab.settle()
    tab.click(4, 4)
    tab.shows(*opened().board.rows_as_text())


def test_a_loss_is_replayed_for_its_owner_alone(tab, new_tab, expected_failures):
    expected_failures.append("404")
    tab.open_layout(SMALL).click(3, 0)
    tab.click(0, 3)
    tab.go("Watch replay")
    expect(tab.page.get_by_text("Only you and the moderators can watch")).to_be_visible()
    tab.shows("*##X#*", *UNDER_THE_TOP)

    stranger = new_tab()
    stranger.page.goto(tab.page.url)
    expect(stranger.page.get_by_role("alert")).to_contain_text("There is no such replay")


def test_the_stopwatch_ends_on_the_games_time_whatever_the_client_claimed(tab, world):
    me = tab.open("#/games").session()
    game = world.reveal(me, world.call("POST", "/games", me, layout=SMALL), [(3, 0)])
    world.skipped_ms += 21_000
    game = world.reveal(me, game, [(0, 0)], gap_ms=2**53 - 1)
    tab.open(f"#/replay/{game['id']}")
    tab.page.get_by_label("Speed").select_option("16x")
    tab.shows("X##*#*", *UNDER_THE_TOP)
    seconds = f"{game['result']['time_ms'] // 10 / 100:.2f}"
    expect(tab.page.locator(".replay-player .counter").last).to_have_text(f"Time{seconds}")


@pytest.mark.usefixtures("unbundled")
def test_two_players_on_one_page_keep_their_own_positions(tab, world):
    replay = world.call("GET", f"/games/{world.win(world.guest('Ada'), 9)['id']}/replay")
    expect(tab.open("#/leaderboards").page.get_by_role("table")).to_be_visible()
    tab.page.evaluate(
        """async (replay) => {
            const { replayPlayer } = await import("./js/replay/player.js");
            const { signal } = new AbortController();
            const players = [0, 1].map(() => replayPlayer(replay, signal, { autoplay: false }));
            document.getElementById("page-body").append(...players.map((one) => one.element));
        }""",
        replay,
    )
    tab.button("Next move").last.click()
    tab.shows(*["#" * 9] * 9, *opened().board.rows_as_text())
