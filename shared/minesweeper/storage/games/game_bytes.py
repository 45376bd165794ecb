"""A game as bytes: header, seed, bitsets, move log, arrivals, checksum."""

from __future__ import annotations

import struct

from minesweeper.engine.arrivals import Arrivals
from minesweeper.engine.board import Board
from minesweeper.engine.game import Game
from minesweeper.engine.grid import Grid
from minesweeper.engine.moves import MoveLog
from minesweeper.engine.rules import Mode, Size
from minesweeper.engine.setup import Setup
from minesweeper.engine.timer import Timer
from minesweeper.storage.dynamo.checksum import add_checksum, strip_checksum
from minesweeper.storage.errors import NewerFormat

# rows, cols, mines, mode, dealer, client timed, lost, seed length, moves, last t_ms, start, stop
_HEADER = struct.Struct("<BBHBB??HHQqq")
# After the arrivals, from format 2: their last tick, and their length in bytes
_TRAILER = struct.Struct("<qI")
_MODE_IDS = {Mode.CLASSIC: 0, Mode.NO_GUESS: 1}
_MODES = {mode_id: mode for mode, mode_id in _MODE_IDS.items()}
_NEVER = -1


def encode(game: Game) -> bytes:
    (size, mode, seed, dealer), (grid, mines, opened, flags, exploded), timer, log, _ = game
    seed_bytes = seed.encode() if seed else b""
    width = (grid.rows * grid.stride + 7) >> 3
    header = _HEADER.pack(
        *size,
        _MODE_IDS[mode],
        dealer,
        log.client_timed,
        exploded,
        len(seed_bytes),
        log.length,
        log.last_t_ms,
        _NEVER if timer.started_at is None else timer.started_at,
        _NEVER if timer.stopped_at is None else timer.stopped_at,
    )
    arrivals = log.arrivals or Arrivals(last_tick=_NEVER)
    parts = (
        header,
        seed_bytes,
        mines.to_bytes(width, "little"),
        opened.to_bytes(width, "little"),
        flags.to_bytes(width, "little"),
        exploded.to_bytes(width, "little") if exploded else b"",
        log.packed,
        arrivals.packed,
        _TRAILER.pack(arrivals.last_tick, len(arrivals.packed)),
    )
    return add_checksum(b"".join(parts))


def decode(checked: bytes, format_number: int = 2) -> Game:
    data = strip_checksum(checked)
    rows, cols, count, mode, dealer, timed, lost, seed_length, length, last_t_ms, start, stop = (
        _HEADER.unpack_from(data)
    )
    if mode not in _MODES:
        raise NewerFormat("this game is of a mode from a later release")
    grid = Grid.of(rows, cols)
    width = (rows * grid.stride + 7) >> 3
    mines_at = _HEADER.size + seed_length
    opened_at = mines_at + width
    flags_at = opened_at + width
    exploded_at = flags_at + width
    log_at = exploded_at + width if lost else exploded_at
    seed = data[_HEADER.size : mines_at].decode() or None
    if format_number >= 2:
        trailer_at = len(data) - _TRAILER.size
        last_tick, arrivals_length = _TRAILER.unpack_from(data, trailer_at)
        log_end = trailer_at - arrivals_length
        arrivals = None if last_tick == _NEVER else Arrivals(data[log_end:trailer_at], last_tick)
    else:
        log_end, arrivals = len(data), None if length else Arrivals()
    return Game(
        Setup(Size(rows, cols, count), _MODES[mode], seed, dealer),
        Board(
            grid,
            int.from_bytes(data[mines_at:opened_at], "little"),
            int.from_bytes(data[opened_at:flags_at], "little"),
            int.from_bytes(data[flags_at:exploded_at], "little"),
            int.from_bytes(data[exploded_at:log_at], "little"),
        ),
        Timer(None if start == _NEVER else start, None if stop == _NEVER else stop),
        MoveLog(data[log_at:log_end], length, last_t_ms, timed, arrivals),
    )
