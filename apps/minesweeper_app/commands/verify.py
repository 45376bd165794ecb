"""`minesweeper verify`: play replays again and say whether they are what they claim."""

from __future__ import annotations

import json
from collections import Counter
from typing import TYPE_CHECKING

import typer

from minesweeper.engine.bbbv import bbbv
from minesweeper.engine.replay import Verdict, check
from minesweeper_app.commands.replay_input import (
    NOT_OK,
    OK,
    UNREADABLE,
    AsJson,
    ReplayFile,
    entries,
    label_of,
    say,
)

if TYPE_CHECKING:
    from minesweeper_app.replays.replay_file import ReplayEntry


def verify(file: ReplayFile, as_json: AsJson = False) -> None:
    """Check that replays lead where they claim, on the mines that their seeds deal.

    Exits 0 when all are ok, 1 when one is not, and 2 when one cannot be read.
    """
    outcomes: Counter[int] = Counter()
    for entry in entries(file):
        if entry:
            verdict = check(entry.replay)
            say(_as_json(entry, verdict) if as_json else _as_words(entry, verdict))
            outcomes[OK if verdict.ok else NOT_OK] += 1
        else:
            outcomes[UNREADABLE] += 1
    if outcomes.total() > 1 and not as_json:
        say(f"{outcomes[OK]} ok, {outcomes[NOT_OK]} not ok, {outcomes[UNREADABLE]} unreadable")
    raise typer.Exit(max(outcomes))


def _as_json(entry: ReplayEntry, verdict: Verdict) -> str:
    return json.dumps(
        {
            "id": entry.id,
            "ok": verdict.ok,
            "status": verdict.game.status,
            "board": verdict.game.board.rows_as_text(),
            "bbbv": bbbv(verdict.game.board),
            "board_verified": verdict.board_verified,
            "suspicions": verdict.suspicions,
        }
    )


def _as_words(entry: ReplayEntry, verdict: Verdict) -> str:
    replay, game = entry.replay, verdict.game
    rows, cols, mines = replay.size
    seconds, ms = divmod(replay.time_ms, 1000)
    outcome = f"{game.status} in {seconds}.{ms:03} s" if game.finished else "unfinished"
    details = [
        f"{outcome}; {rows} by {cols}, {mines} mines, 3BV {bbbv(game.board)}, "
        f"{game.log.length} moves",
        *verdict.faults,
    ]
    if verdict.board_verified:
        details.append(f"the seed matches the commitment and deals these mines ({replay.mode})")
    elif verdict.board_verified is None:
        details.append("no seed, so the mines are taken on trust")
        if not replay.fits_difficulty:
            details.append(f"it is called {replay.difficulty}, but that is another size")
    if dropped := len(replay.moves) - game.log.length:
        details.append(f"moves after the end, left out: {dropped}")
    if verdict.suspicions:
        details.append(f"suspicions: {', '.join(verdict.suspicions)}")
    # The verdict comes first, so that no id or name can pose as one.
    return "\n        ".join([f"{'ok' if verdict.ok else 'NOT OK':8}{label_of(entry)}", *details])
