"""Hints, verdicts, the daily challenge, leaderboards and stats."""

import asyncio

import httpx
import pytest
from rich.console import Console
from rich.table import Table

from minesweeper.engine.daily import DIFFICULTY, MODE
from minesweeper.engine.moves import Action
from minesweeper.engine.rules import PRESETS
from minesweeper.storage.games import games
from minesweeper_app.terminal.app import MinesweeperApp
from minesweeper_app.terminal.dialogs import Confirm
from minesweeper_app.terminal.game_client import GameOptions
from minesweeper_app.terminal.offline import OfflineClient
from minesweeper_app.terminal.session import SoloSession
from tests.support.api.client import Guest, clearing
from tests.support.api.moderator import set_banned
from tests.support.local.server import eventually
from tests.support.terminal import Screen, drawn_as, on_screen, running, until

pytestmark = pytest.mark.anyio

DAILY = GameOptions(DIFFICULTY, PRESETS[DIFFICULTY], MODE, daily=True)


@pytest.mark.parametrize("online", [False, True])
async def test_a_hint_and_a_verdict_name_and_mark_their_cell(world, online):
    board = drawn_as("*..*", "....", "....")
    session = world.session(board)[0] if online else SoloSession(OfflineClient(), board)
    async with on_screen(session) as screen:
        await screen.click(2, 0)
        await screen.press("i")
        assert "Row 1, column 2 is safe: the 2 marked numbers prove it." in screen.text
        assert (screen.marks(0), screen.marks(1)) == ("·◎··", "111!1!")
        await screen.click(0, 0)
        await until(lambda: session.state.advice)
        assert "A mistake: that move was certain to hit a mine, while row 1, col" in screen.text
        assert screen.marks(0) == "✹◎·●"


@pytest.mark.parametrize("online", [False, True])
async def test_y_steps_through_the_proof_of_a_hint_and_of_a_verdict(world, online):
    board = drawn_as(".*...*", "......", "......")
    session = world.session(board)[0] if online else SoloSession(OfflineClient(), board)
    async with on_screen(session) as screen:
        await screen.click(2, 0)
        await screen.press("y", "i")
        assert "(y: why)" in screen.text
        await screen.press("y")
        assert "1/2: This 1 touches only one hidden cell, so that is a mine." in screen.text
        assert "◆" in screen.marks(0)
        await screen.press("y")
        assert "2/2: This 1 has its mine, so its other neighbour is safe." in screen.text
        assert (screen.marks(0)[:2], (screen.marks(0) + screen.marks(1)).count("!")) == ("◎◆", 1)
        await screen.press("y")
        assert "Row 1, column 1 is safe" in screen.text
        await screen.click(0, 5)
        await until(lambda: session.state.over and session.state.advice)
        await screen.press("y")
        assert "1/1: This 1 touches only one hidden cell" in screen.text


async def test_a_game_that_could_rank_asks_once_before_a_hint(world):
    session, network = world.session()
    async with on_screen(session) as screen:
        await screen.press("space", "i", "i")
        assert not any(request.url.path.endswith("/hint") for request in network.requests)
        await screen.press("i", "y")
        assert session.state.advice.cell
        await screen.press("space", "i")
        assert not isinstance(screen.app.screen, Confirm)
        assert session.state.game.version == 4


@pytest.mark.parametrize("hint_arrives_first", [False, True])
async def test_a_click_does_not_wait_for_a_hint_and_outdates_it(world, hint_arrives_first):
    session, _ = world.session(drawn_as("*..*", "....", "...."))
    ask, asked, go_on = session.client.hint, asyncio.Event(), asyncio.Event()

    async def slow_hint(game):
        reply = await ask(game) if hint_arrives_first else None
        asked.set()
        await go_on.wait()
        return reply or await ask(game)

    session.client.hint = slow_hint
    async with running(session):
        state = session.state
        session.play(Action.REVEAL, (2, 0))
        session.ask_for_hint()
        await asked.wait()
        session.play(Action.FLAG, (0, 0))
        await until(lambda: not session.pending)
        go_on.set()
        await session.wait_until_idle()
        assert (state.game.moves_count, state.game.board[0]) == (2, "F###")
        assert (state.game.assisted, state.advice, state.notice) == (hint_arrives_first, None, "")


async def test_a_game_that_is_left_while_its_hint_is_on_its_way_is_abandoned(world):
    board = drawn_as("*..*", "....", "....")
    session, network = world.session(board)
    async with running(session):
        session.play(Action.REVEAL, (2, 0))
        await session.wait_until_idle()
        network.open.clear()
        session.ask_for_hint()
        await until(lambda: network.requests[-1].url.path.endswith("/hint"))
        session.new_game(board)
        await asyncio.sleep(0)
        network.open.set()
        await session.wait_until_idle()
        [abandon] = [request for request in network.requests if request.method == "DELETE"]
        assert (abandon.url.params["version"], session.client.notice) == ("2", "")


async def test_the_daily_challenge_starts_only_on_a_yes_and_is_resumed(world):
    ids = []
    for key in ("n", "y", None):
        session, _ = world.session(DAILY)
        async with MinesweeperApp(session).run_test() as pilot:
            if key:
                await until(lambda: isinstance(pilot.app.screen, Confirm))
                await pilot.press(key)
            if key == "n":
                await until(lambda: pilot.app.return_value)
            else:
                await session.wait_until_idle()
                assert "Daily · 2027-01-15" in Screen(pilot).text
                await pilot.press("n")
                assert "no second attempt" in pilot.app.screen.question
            ids.append(session.state.game.id)
    assert (ids[0], ids[1]) == ("", ids[2])


async def test_a_level_key_asks_first_while_the_daily_start_is_unanswered(world):
    session, network = world.session(DAILY)
    async with MinesweeperApp(session).run_test() as pilot:
        await until(lambda: isinstance(pilot.app.screen, Confirm))
        network.open.clear()
        await pilot.press("y")
        await until(lambda: network.requests[-1].method == "POST")
        await pilot.press("1")
        assert "no second attempt" in pilot.app.screen.question
        await pilot.press("n")
        network.open.set()
        await session.wait_until_idle()
        assert session.state.game.daily


async def test_a_result_follows_a_ruling_and_a_ban_is_told(world, monkeypatch):
    monkeypatch.setattr("minesweeper_app.terminal.online.games._RULING_POLL_DELAYS_S", [0.05] * 999)
    async with running(world.session(name="Ada")[0]) as session:
        state = session.state
        for _, *cell in clearing(state.game.size._asdict() | {"mode": "classic"}, world.seed):
            session.play(Action.REVEAL, tuple(cell))
            await session.wait_until_idle()
            world.now += 3000
        assert state.game.result.unranked_reasons == []
        set_banned(world.backend, games.load(world.backend.db, state.game.id).player_id, True)
        await until(lambda: state.game.result.unranked_reasons == ["removed"])
    async with running(world.session()[0]) as session:
        assert session.client.label == "banned · Ada"


async def dialog_text(screen):
    await until(lambda: isinstance(screen.app.screen.panel.content, Table))
    console = Console(width=80, color_system=None)
    with console.capture() as capture:
        console.print(screen.app.screen.panel.content)
    return " ".join(capture.get().split())


async def test_leaderboards_and_stats_are_shown(world):
    world.seed = "easy-87"
    with httpx.Client(base_url=world.url, trust_env=False) as http:
        other = Guest(http, "[b]Zoë[/]")
        game = other.start()
        first, *rest = clearing(game, world.seed)
        game = other.play(game, first)
        world.now += 5000
        other.play(game, *rest)
        session, _ = world.session(name="Ada")
        async with on_screen(session) as screen:
            await screen.click(0, 0)
            world.now += 8000
            for _, *cell in rest:
                session.play(Action.REVEAL, tuple(cell))
            await session.wait_until_idle()
            eventually(lambda: http.get("/v1/leaderboards/beginner").json()["total"] == 2)
            await screen.press("b")
            assert "1 [b]Zoë[/] 5.000 s 6 1.20 2 Ada 8.000 s 6 0.75 you" in await dialog_text(
                screen
            )
            await screen.press("3", "p")
            assert "Expert · classic · this week" in await dialog_text(screen)
            await screen.press("escape", "t")
            assert "Beginner classic 1 1 8.000 s Daily streak 0" in await dialog_text(screen)
