"""`minesweeper verify`: play replays again and say whether they are what they claim."""

from __future__ import annotations

import json
from collections import Counter

import typer

from minesweeper.engine.bbbv import bbbv
from minesweeper.engine.replay import Replay, Verdict, check, seconds
from minesweeper_app.commands.replay_input import (
    NOT_OK,
    OK,
    UNREADABLE,
    AsJson,
    Found,
    ReplayFiles,
    replays_in,
    say,
)
from minesweeper_app.terminal_text import escape_for_terminal

_DAMAGED = (
    "it cannot be checked, as some of its letters were damaged or saved in another encoding: "
    "fetch it again, and keep it as UTF-8"
)


def verify(files: ReplayFiles, as_json: AsJson = False) -> None:
    """Check that replays lead where they claim, on the mines that their seeds deal.

    Exits 0 when all are ok, 1 when one is not, and 2 when one cannot be read.
    """
    outcomes = Counter(
        _report(found, as_json) if found else UNREADABLE for found in replays_in(files)
    )
    if outcomes.total() > 1 and not as_json:
        say(f"{outcomes[OK]} ok, {outcomes[NOT_OK]} not ok, {outcomes[UNREADABLE]} unreadable")
    raise typer.Exit(max(outcomes))


def _report(found: Found, as_json: bool) -> int:
    verdict = check(found.entry.replay)
    if found.entry.damaged and not verdict.ok:
        say(f"{found.file}, line {found.entry.line}: {_DAMAGED}", err=True)
        return UNREADABLE
    say(_as_json(found, verdict) if as_json else _as_words(found, verdict))
    return OK if verdict.ok else NOT_OK


def _as_json(found: Found, verdict: Verdict) -> str:
    return json.dumps(
        {
            "id": found.entry.id,
            "ok": verdict.ok,
            "status": verdict.game.status,
            "board": verdict.game.board.rows_as_text(),
            "bbbv": bbbv(verdict.game.board),
            "board_verified": verdict.board_verified,
            "suspicions": verdict.suspicions,
        }
    )


def _as_words(found: Found, verdict: Verdict) -> str:
    replay, game = found.entry.replay, verdict.game
    rows, cols, mines = replay.size
    outcome = f"{game.status} in {seconds(replay.time_ms)}" if game.finished else "unfinished"
    details = [
        f"{outcome}; {rows} by {cols}, {mines} mines, 3BV {bbbv(game.board)}, "
        f"{game.log.length} moves",
        *verdict.faults,
    ]
    if game.copied_moves:
        details.append(
            f"a retry: its first {game.copied_moves} moves were copied, "
            "and the time and the review count from after them"
        )
    if claims := _kind_of(replay):
        details.append(f"by its own word: {escape_for_terminal('; '.join(claims))}")
    if verdict.board_verified:
        details.append(f"the seed matches the commitment and deals these mines ({replay.mode})")
    elif verdict.board_verified is None:
        details.append("no seed, so the mines are taken on trust")
        if not replay.fits_difficulty:
            details.append(f"it is called {replay.difficulty}, but that is another size")
    if game.finished and not verdict.time_checked:
        own = game.log.last_t_ms
        differs = f", but its moves end at {seconds(own)}" if own not in (0, replay.time_ms) else ""
        details.append(f"no times of arrival, so the time is taken on trust{differs}")
    if dropped := len(replay.moves) - game.log.length:
        details.append(f"moves after the end, left out: {dropped}")
    if verdict.suspicions:
        details.append(f"suspicions: {', '.join(verdict.suspicions)}")
    # The verdict comes first, so that no id or name can pose as one.
    return "\n        ".join([f"{'ok' if verdict.ok else 'NOT OK':8}{found.label}", *details])


def _kind_of(replay: Replay) -> list[str]:
    """What only the server knows, and so cannot be checked."""
    kinds = [f"the daily challenge of {replay.daily}"] if replay.daily else []
    if replay.imported_from:
        kinds.append(f"imported from a recording by {replay.imported_from}")
    elif replay.practice:
        kinds.append("practice on a board known beforehand")
    elif reasons := [reason for reason in replay.unranked_reasons if reason != "lost"]:
        kinds.append(f"not ranked ({', '.join(reasons)})")
    return kinds
