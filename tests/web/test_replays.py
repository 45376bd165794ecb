import json
import random

import pytest
from playwright.sync_api import expect

from minesweeper.engine.game import Game
from minesweeper.engine.moves import Action, Move
from minesweeper.engine.rules import Size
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


def random_game(seed):
    """Flags go anywhere, to stop floods and mislead chords. Gives the game after each move."""
    rng = random.Random(seed)
    size = Size(rng.randint(2, 9), rng.randint(2, 9), 1)
    size = size._replace(mines=1 + size.rows * size.cols // 9)
    games = [Game.seeded(size, str(seed))]
    while not games[-1].finished:
        action = rng.choices(list(Action), [2, 3, 3, 6])[0]
        move = Move(action, rng.randrange(size.rows), rng.randrange(size.cols), len(games))
        games.append(games[-1].play(move, 0))
    return games


def test_the_replay_players_rules_agree_with_the_engine_on_random_games(tab):
    played = [random_game(seed) for seed in range(200)]
    replays = [
        {
            **last.setup.size._asdict(),
            "mine_cells": last.board.grid.positions(last.board.mines),
            "moves": [move._asdict() for move in last.moves],
        }
        for *_, last in played
    ]
    shown = tab.open("#/leaderboards").page.evaluate(
        """async (text) => {
            const { Timeline } = await import("./js/replay/timeline.js");
            return JSON.stringify(JSON.parse(text).map((replay) => {
                const timeline = new Timeline(replay);
                return [0, ...replay.moves].map((_, count) => timeline.after(count).join(""));
            }));
        }""",
        json.dumps(replays),
    )
    for (*games, last), (*boards, ending) in zip(played, json.loads(shown), strict=True):
        assert boards == ["".join(game.board.rows_as_text()) for game in games]
        hit = [divmod(at, last.setup.size.cols) for at, cell in enumerate(ending) if cell == "X"]
        assert hit == last.board.grid.positions(last.board.exploded)
        assert sum(map(str.isdigit, ending)) == last.board.opened.bit_count()


def test_moves_are_played_by_the_servers_clock(tab):
    script = "async (replay) => (await import('./js/replay/timeline.js')).moveTimes(replay)"
    tab.open("#/leaderboards")
    for stamps, arrivals, times in [
        ([0, 100, 200], [0, 5000, 9000], [0, 5000, 9000]),
        ([0, 100, 400], [0, 9000, 9000], [0, 8700, 9000]),
        ([0, 100, 2**53 - 1], [0, 9000, 9000], [0, 0, 9000]),
        ([0, 1000, 4000], [None] * 3, [0, 2250, 9000]),
        ([0, 2**53 - 1, 5], [None] * 3, [0, 9000, 9000]),
        ([0, 0, 0], [None] * 3, [9000] * 3),
    ]:
        moves = [{"t_ms": t, "at_ms": at} for t, at in zip(stamps, arrivals, strict=True)]
        assert tab.page.evaluate(script, {"time_ms": 9000, "moves": moves}) == times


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
