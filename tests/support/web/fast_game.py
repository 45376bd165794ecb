"""A very fast Expert win, played in the web client as real mouse events at its own pace."""

from __future__ import annotations

import os
import time
from pathlib import Path
from typing import Any, NamedTuple

from minesweeper.engine.moves import Action, Move
from minesweeper.engine.rules import PRESETS, Difficulty
from tests.support.games.simulated_players import HONEST, Win, recorded_wins
from tests.support.web.page import Tab

EXPERT = PRESETS[Difficulty.EXPERT]
SIMULATED_MS = 27_500
SIMULATED_SEED = 3


class FastGame(NamedTuple):
    origin: str
    layout: list[str]
    moves: list[Move]


def fast_game() -> FastGame:
    return fast_games(1)[0]


def fast_games(count: int) -> list[FastGame]:
    """The fastest of the recorded games, or where there are none simulated ones at that pace."""
    if path := os.environ.get("MINESWEEPER_HUMAN_GAMES"):
        wins = [w for w in recorded_wins(Path(path).read_bytes()) if w.start.setup.size == EXPERT]
        wins.sort(key=lambda win: win.moves[-1].t_ms or 0)
        return [_laid_out("recorded", win) for win in wins[:count]]
    return [_laid_out("simulated", _simulated(SIMULATED_SEED + more)) for more in range(count)]


def _simulated(seed: int) -> Win:
    start, moves = HONEST["mouse, flag and chord at once"].win(EXPERT, seed)
    scale = SIMULATED_MS / (moves[-1].t_ms or 1)
    return Win(start, [move._replace(t_ms=round((move.t_ms or 0) * scale)) for move in moves])


def _laid_out(origin: str, win: Win) -> FastGame:
    start, moves = win
    board = start.play_all(moves, 0).board
    layout = [
        "".join("*" if board.mines & board.grid.at(row, col) else "." for col in range(EXPERT.cols))
        for row in range(EXPERT.rows)
    ]
    return FastGame(origin, layout, list(moves))


def play_at_pace(tab: Tab, game: FastGame) -> tuple[Any, list[float]]:
    """Play without ever waiting for the server. Gives the server's Replay, and when the browser
    stamped each click, in ms from the first."""
    # The recordings come from programs where a plain click on a number does nothing.
    game_id = tab.open_layout(game.layout, clickChords=False).settle()
    (left, top), (right, _) = tab.centre(0, 0), tab.centre(0, 1)
    mouse, pitch = tab.page.mouse, right - left
    tab.page.evaluate(
        """() => {
            window.clicks = [];
            addEventListener("mouseup", (e) => e.button === 0 && clicks.push(e.timeStamp));
            addEventListener("mousedown", (e) => e.buttons === 2 && clicks.push(e.timeStamp));
        }"""
    )
    began, right_is_down = None, False
    for move, following in zip(game.moves, [*game.moves[1:], None], strict=True):
        mouse.move(left + move.col * pitch, top + move.row * pitch)
        if move.action is not Action.FLAG:
            mouse.down()
        if move.action is Action.CHORD and not right_is_down:
            mouse.down(button="right")
        began = began or time.monotonic()
        time.sleep(max(0, began + (move.t_ms or 0) / 1000 - time.monotonic()))
        if move.action is Action.FLAG:
            mouse.down(button="right")
        else:
            mouse.up()
        # A flag and the chord after it share one press of the right button.
        chord_follows = following is not None and following.action is Action.CHORD
        right_is_down = move.action is Action.FLAG and chord_follows
        if move.action is not Action.REVEAL and not right_is_down:
            mouse.up(button="right")
    tab.page.get_by_role("heading", name="You won").wait_for()
    # From the page's own origin, where no reply is delayed or lost.
    replay = tab.page.evaluate(
        "([path, headers]) => fetch(path, { headers }).then((reply) => reply.json())",
        [
            f"v1/games/{game_id}/replay",
            {"Authorization": f"Bearer {tab.session()['access_token']}"},
        ],
    )
    clicks = tab.page.evaluate("clicks")
    return replay, [at - clicks[0] for at in clicks]
