"""No slip costs a game, and input works as people have it."""

import asyncio
import os
import pty
import select
import signal
import subprocess
import sys
import termios

import httpx
import pytest

from minesweeper.engine.moves import Action
from minesweeper_app.terminal.dialogs import Confirm
from minesweeper_app.terminal.game_client import GameOptions
from minesweeper_app.terminal.offline import OfflineClient
from minesweeper_app.terminal.session import SoloSession
from tests.support.terminal import drawn_as, on_screen, running, until

pytestmark = pytest.mark.anyio

STRIP = drawn_as("*****", ".....")


async def test_a_game_under_way_is_abandoned_only_on_a_yes(world):
    session, network = world.session(STRIP)
    async with on_screen(session) as screen:
        await screen.press("space", "right", "space")
        game_id = session.state.game.id
        for key in "n123r":
            await screen.press(key)
            assert "Abandon this game of 2 moves?" in screen.app.screen.question
            await screen.press(key)
            assert not isinstance(screen.app.screen, Confirm)
        assert (session.state.game.id, session.options.size) == (game_id, STRIP.size)
        assert "DELETE" not in [request.method for request in network.requests]
        await screen.press("3", "y")
        assert session.state.game.difficulty == "expert"
        assert "DELETE" in [request.method for request in network.requests]


async def test_a_game_that_was_played_on_elsewhere_is_kept(world):
    async with running(world.session()[0]) as first, running(world.session()[0]) as second:
        assert first.state.game.id == second.state.game.id
        second.play(Action.REVEAL, (4, 4))
        await second.wait_until_idle()
        first.new_game(STRIP)
        await first.wait_until_idle()
        second.play(Action.FLAG, (0, 0))
        await second.wait_until_idle()
        assert (second.state.over, second.state.game.version) == (False, 2)
        assert "another device" in first.client.notice


async def test_leaving_a_game_takes_one_request(world):
    session, network = world.session()
    async with running(session):
        left = session.state.game.id
        network.requests.clear()
        session.new_game(STRIP)
        await session.wait_until_idle()
    asked = [(it.method, it.url.query) for it in network.requests if left in it.url.path]
    assert asked == [("DELETE", b"version=0")]


async def test_a_move_that_comes_just_before_the_deletion_keeps_the_game(world):
    session, network = world.session()
    async with running(session) as first, running(world.session()[0]) as second:
        forward = network.handle_async_request

        async def after_a_move(request):
            if request.method == "DELETE":
                second.play(Action.REVEAL, (4, 4))
                await second.wait_until_idle()
            return await forward(request)

        network.handle_async_request = after_a_move
        first.new_game(STRIP)
        await first.wait_until_idle()
        second.play(Action.FLAG, (0, 0))
        await second.wait_until_idle()
        assert (second.state.over, second.state.game.version) == (False, 2)
        assert "another device" in first.client.notice


@pytest.mark.parametrize("keys", ["wfdf", "WFDF", "цава", "ЦАВА"])
async def test_letter_keys_work_with_caps_lock_and_on_a_russian_layout(keys):
    async with on_screen(SoloSession(OfflineClient())) as screen:
        await screen.press(*keys)
        assert screen.board[3] == "####FF###"


async def test_a_seed_deals_the_first_game_only():
    async with on_screen(SoloSession(OfflineClient(), GameOptions(seed="7"))) as screen:
        assert screen.session.state.game.practice
        await screen.press("space", "n")
        assert not screen.session.state.game.practice


async def test_errors_of_a_gateway_or_a_proxy_keep_the_queue(world):
    session, network = world.session(STRIP)
    async with running(session):
        gateway = httpx.Response(500, json={"message": "Internal Server Error"})
        network.faults = [gateway] * 6 + [httpx.Response(403, text="<html>Blocked")] * 3
        session.play(Action.REVEAL, (1, 0))
        await session.wait_until_idle()
        assert session.state.board()[1] == "2####"


async def test_a_rate_limit_says_how_long_it_lasts(world):
    session, network = world.session(STRIP)
    notices = []

    async def note(seconds):
        notices.append(session.client.notice)

    network.sleep = note
    async with running(session):
        network.faults = [httpx.Response(429, headers={"Retry-After": "42"})]
        session.play(Action.REVEAL, (1, 0))
        await session.wait_until_idle()
    assert "for 42 s" in notices[0]


async def test_a_request_that_hangs_is_repeated_beside_itself(world):
    session, network = world.session(STRIP, resend_after_s=0.5)
    async with running(session):
        network.open.clear()
        session.play(Action.REVEAL, (1, 0))
        await until(lambda: network.requests[-1].url.path.endswith("/moves"))
        network.open = asyncio.Event()
        network.open.set()
        await session.wait_until_idle()
        assert (session.state.board()[1], session.state.game.moves_count) == ("2####", 1)


def test_sigterm_leaves_the_terminal_as_it_was():
    master, terminal = pty.openpty()
    before = termios.tcgetattr(terminal)
    command = [sys.executable, "-m", "minesweeper_app", "play"]
    process = subprocess.Popen(command, stdin=terminal, stdout=terminal, stderr=terminal)
    try:
        shown = b""
        while b"Beginner" not in shown:
            shown += os.read(master, 65536)
        process.send_signal(signal.SIGTERM)
        while process.poll() is None or select.select([master], [], [], 0)[0]:
            if select.select([master], [], [], 0.1)[0]:
                shown += os.read(master, 65536)
        assert (process.returncode, termios.tcgetattr(terminal)) == (0, before)
        assert shown.rindex(b"\x1b[?1049l") > shown.rindex(b"\x1b[?1049h")
        assert shown.rindex(b"\x1b[?1000l") > shown.rindex(b"\x1b[?1000h")
    finally:
        process.kill()
        os.close(master)
        os.close(terminal)
