"""`minesweeper verify`: play replays again and say whether they are what they claim."""

from __future__ import annotations

import json
import sys
from collections import Counter
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from minesweeper.engine.bbbv import bbbv
from minesweeper.engine.replay import Verdict, check
from minesweeper_app.terminal_text import escape_for_terminal

if TYPE_CHECKING:
    from minesweeper_app.replays.replay_file import Entry

LARGEST_FILE_MIB = 256
OK, NOT_OK, UNREADABLE = 0, 1, 2


def verify(
    file: Annotated[
        str, typer.Argument(metavar="FILE", help="A replay, or many; - is standard input.")
    ],
    as_json: Annotated[bool, typer.Option("--json", help="Print a line of JSON a game.")] = False,
) -> None:
    """Check that replays lead where they claim, on the mines that their seeds deal.

    Exits 0 when all are ok, 1 when one is not, and 2 when one cannot be read.
    """
    from minesweeper_app.replays.replay_file import Entry, read_replays

    name = "standard input" if file == "-" else file
    try:
        data = _read(file)
    except OSError as error:
        _say(f"{escape_for_terminal(name)}: {error.strerror or error}", err=True)
        raise typer.Exit(UNREADABLE) from None
    outcomes: Counter[int] = Counter()
    for entry in read_replays(data):
        if isinstance(entry, Entry):
            verdict = check(entry.replay)
            _say(_as_json(entry, verdict) if as_json else _as_words(entry, verdict))
            outcomes[OK if verdict.ok else NOT_OK] += 1
        else:
            _say(f"{escape_for_terminal(name)}, {entry}", err=True)
            outcomes[UNREADABLE] += 1
    if outcomes.total() > 1 and not as_json:
        _say(f"{outcomes[OK]} ok, {outcomes[NOT_OK]} not ok, {outcomes[UNREADABLE]} unreadable")
    raise typer.Exit(max(outcomes))


def _read(file: str) -> bytes:
    limit = LARGEST_FILE_MIB << 20
    if file == "-":
        data = sys.stdin.buffer.read(limit + 1)
    else:
        with Path(file).open("rb") as stream:
            data = stream.read(limit + 1)
    if len(data) > limit:
        raise OSError(f"larger than {LARGEST_FILE_MIB} MiB: split it")
    return data


def _say(text: str, *, err: bool = False) -> None:
    # A redirected console on Windows cannot hold every name.
    encoding = (sys.stderr if err else sys.stdout).encoding or "utf-8"
    typer.echo(text.encode(encoding, "backslashreplace").decode(encoding), err=err)


def _as_json(entry: Entry, verdict: Verdict) -> str:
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


def _as_words(entry: Entry, verdict: Verdict) -> str:
    replay, game = entry.replay, verdict.game
    rows, cols, mines = replay.size
    label = f"line {entry.line}" if entry.id is None else escape_for_terminal(str(entry.id), 64)
    if entry.player:
        label += f" by {escape_for_terminal(entry.player, 24)}"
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
    return "\n        ".join([f"{'ok' if verdict.ok else 'NOT OK':8}{label}", *details])
