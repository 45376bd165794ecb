"""A recording as a finished game. It is played by our rules, and must end as it says it does."""

from __future__ import annotations

from itertools import islice
from typing import NamedTuple

from minesweeper.engine.bbbv import bbbv
from minesweeper.engine.game import Game, Status
from minesweeper.engine.mouse import moves_of
from minesweeper.engine.moves import Move
from minesweeper.engine.replay import seconds
from minesweeper.engine.rules import MAX_SIDE, MIN_SIDE, InvalidSetup, move_limit
from minesweeper.engine.timer import Timer
from minesweeper.service.imports.formats import RecordingFormat, format_of, has_question_marks
from minesweeper.service.imports.parsing import BadRecording, Parsed, parse

MAX_RECORDING_BYTES = 1 << 20
MAX_PROGRAM_LENGTH = 40
# A program may read its clock for the result a moment after it did for the last click.
_TIME_TOLERANCE_MS = 100
_MOUSE_EVENTS = {"lc", "lr", "l", "rc", "rr", "r", "mc", "mr", "m", "cc", "pf"}
# In these, a chord or a flag sets off further ones.
_RECURSIVE_MODES = range(11, 14)
_MVF_VERSION = slice(27, 28)


class Recording(NamedTuple):
    format: RecordingFormat
    program: str
    game: Game
    """Its clock runs from 0."""


def read_recording(data: bytes) -> Recording:
    """Raises BadRecording."""
    if len(data) > MAX_RECORDING_BYTES:
        raise BadRecording("is larger than 1 MiB, the limit for a recording")
    if (found := format_of(data)) is None:
        raise BadRecording("is not an AVF, EVF, RMV or Minesweeper Clone 0.97 MVF recording")
    if found is RecordingFormat.MVF and data[_MVF_VERSION] not in (b"5", b""):
        raise BadRecording("is an MVF recording, but not of Minesweeper Clone 0.97")
    parsed = parse(found, data)
    if parsed.mode in _RECURSIVE_MODES:
        raise BadRecording("is of a game with recursive chords or flags, which our rules lack")
    game = _new_game(parsed)
    game = _play(game, _moves(game, parsed, has_question_marks(found, data)), parsed.time_ms)
    # An AVF file does not state its result.
    if found is not RecordingFormat.AVF and parsed.won != (game.status is Status.WON):
        claim = "won" if parsed.won else "not won"
        raise BadRecording(f"says that the game was {claim}, but by its clicks it is {game.status}")
    program = "".join(filter(str.isprintable, parsed.program))[:MAX_PROGRAM_LENGTH].strip()
    if found is RecordingFormat.MVF:
        program = f"Minesweeper Clone {program}"
    return Recording(found, program or "Unknown", game)


def _new_game(parsed: Parsed) -> Game:
    try:
        game = Game.from_layout(parsed.layout)
    except InvalidSetup:
        raise BadRecording(
            f"has a board that we cannot play: it needs {MIN_SIDE} to {MAX_SIDE} cells a side, "
            "a mine and a safe cell"
        ) from None
    facts = [("mines", parsed.mines, game.setup.size.mines)]
    # Some RMV files state no 3BV.
    if parsed.bbbv:
        facts.append(("3BV", parsed.bbbv, bbbv(game.board)))
    for name, stated, actual in facts:
        if stated != actual:
            raise BadRecording(f"is damaged: it states {stated} {name}, but its board has {actual}")
    return game


def _moves(game: Game, parsed: Parsed, question_marks: bool) -> list[Move]:
    if any(event.kind not in _MOUSE_EVENTS for event in parsed.events):
        raise BadRecording("is damaged: it has an unknown kind of click")
    limit = move_limit(game.setup.size)
    moves = list(islice(moves_of(game.board, parsed.events, question_marks), limit + 1))
    if len(moves) > limit:
        raise BadRecording(f"has more than the {limit} moves that a game on its board may hold")
    return moves


def _play(new: Game, moves: list[Move], time_ms: int) -> Game:
    game = new
    for move in moves:
        game = game.play(move, move.t_ms or 0)
    if not game.finished:
        raise BadRecording("is of an unfinished game: its clicks neither win nor hit a mine")
    if abs(game.time_ms - time_ms) > _TIME_TOLERANCE_MS:
        raise BadRecording(
            f"states a time of {seconds(time_ms)}, but its clicks end the game "
            f"after {seconds(game.time_ms)}"
        )
    start = game.timer.started_at or 0
    times = [min(max(0, (move.t_ms or 0) - start), time_ms) for move in moves[:-1]] + [time_ms]
    timed = [move._replace(t_ms=t_ms) for move, t_ms in zip(moves, times, strict=True)]
    game = new.play_all(timed, 0)
    # No server saw these moves arrive.
    return game._replace(timer=Timer(0, time_ms), log=game.log._replace(arrivals=None))
