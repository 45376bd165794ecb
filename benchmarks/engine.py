"""The engine beside a plain one on lists (plain_engine.py), and beside ms-toollib's 3BV.

Each figure is the median CPU time of passes that take turns with the baseline's. Moves come from
whole seeded games by a simulated player who flags, chords and never errs; the dealing first move
is timed apart. Before anything is timed, both engines must reach the same boards.
"""

from __future__ import annotations

import random
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from statistics import mean

import ms_toollib

from benchmarks import plain_engine
from benchmarks.meter import item_bytes
from benchmarks.plain_engine import PlainGame
from benchmarks.report import Line, duration, faster, interleaved, within
from minesweeper.engine.bbbv import bbbv
from minesweeper.engine.game import Game, Status
from minesweeper.engine.moves import Action, Move
from minesweeper.engine.rules import BBBV_FLOORS, PRESETS, Difficulty, Size
from minesweeper.service.ids import new_id
from minesweeper.storage.games.game_bytes import decode, encode
from minesweeper.storage.games.last_request import LastRequest
from minesweeper.storage.games.stored_game import StoredGame, to_item

EXPERT = PRESETS[Difficulty.EXPERT]
TEN_EXPERTS = Size(48, 100, 990)
FIRST_MOVE = Move(Action.REVEAL, 8, 15, 0)
SEEDS = [f"{number:032x}" for number in range(200)]
ID = new_id()
NOW = 1_801_234_567_891

# A game, and the move that is made on it.
MoveResult = tuple[Game, Move]


def run() -> Iterator[Line]:
    turns = [turn for seed in SEEDS[:8] for turn in _whole_game(EXPERT, seed)]
    # Short passes, so that a change in the machine's load hits both engines alike.
    yield from _stored_move(turns[::7])
    yield from _ten_times_expert(turns)
    yield _dealing()
    sparse = [_dealt(Size(100, 100, 10), seed) for seed in SEEDS[:10]]
    yield _opening("opening 100x100 with 10 mines", sparse, FIRST_MOVE, at_least=40)
    corridor = [Game.from_layout(serpentine(100))]
    corner = Move(Action.REVEAL, 0, 0)
    yield _opening("opening a serpentine corridor, 100x100", corridor, corner, at_least=0.8)
    yield _bbbv()


def serpentine(side: int) -> list[str]:
    """Walls of mines round a winding path of zeros one cell wide: a flood's worst case."""
    walls = {3: "*" * (side - 3) + "...", 7: "..." + "*" * (side - 3)}
    return [walls.get(row % 8, "." * side) for row in range(side)]


def _stored_move(turns: list[MoveResult]) -> Iterator[Line]:
    def plain_pass(stored: list[tuple[bytes, Move]], packed: bool) -> None:
        for data, (action, row, col, _) in stored:
            game = plain_engine.decode(data, packed=packed)
            game.play(action, row, col)
            plain_engine.encode(game, packed=packed)

    plain_games = [(_as_plain(game), move) for game, move in turns]
    passes = [
        partial(
            plain_pass,
            [(plain_engine.encode(game, packed=packed), move) for game, move in plain_games],
            packed,
        )
        for packed in (True, False)
    ]
    for (game, move), (plain, _) in zip(turns, plain_games, strict=True):
        restored = plain_engine.decode(plain_engine.encode(plain))
        _check_same(decode(encode(game)), restored, move)
    ours, packed, loose = _each(len(turns), _stored_pass(turns), *passes)
    yield faster("decode, one Expert move, encode", ours, packed, at_least=4)
    yield Line(
        "the same, beside lists stored unpacked (1,440 bytes a board)",
        duration(ours),
        duration(loose),
        f"{loose / ours:.2f}x as fast",
    )


def _ten_times_expert(turns: list[MoveResult]) -> Iterator[Line]:
    long_turns = list(_whole_game(TEN_EXPERTS, SEEDS[0]))
    large, small = interleaved(_stored_pass(long_turns), _stored_pass(turns))
    what = "a move on a board and a game ten times Expert's"
    yield within(f"engine CPU for {what}", large / len(long_turns), small / len(turns), at_most=10)
    large, small = (mean(map(_item_bytes, played)) for played in (long_turns, turns))
    yield within(f"bytes written for {what}", large, small, at_most=10, show="{:.0f} B".format)
    large, small = (
        mean(len(encode(game.play(move, 0))) for game, move in played)
        for played in (long_turns, turns)
    )
    yield Line(
        "of those bytes, the game itself",
        f"{large:.0f} B",
        f"{small:.0f} B",
        f"{large / small:.2f}x",
    )


def _item_bytes(turn: MoveResult) -> int:
    """The size of the item that this move writes, by DynamoDB's rules."""
    before, move = turn
    game = before.play(move, NOW)
    last = LastRequest(bytes(8), 1, game.board.opened ^ before.board.opened)
    version = game.log.length
    stored = StoredGame(ID, ID, NOW * 1000 + 1, Difficulty.EXPERT, False, game, NOW, version, last)
    return item_bytes(to_item(stored))


def _dealing() -> Line:
    action, row, col, _ = FIRST_MOVE
    first, floor = row * EXPERT.cols + col, BBBV_FLOORS[EXPERT]
    ours, plain = _each(
        len(SEEDS),
        lambda: [Game.seeded(EXPERT, seed).play(FIRST_MOVE, 0) for seed in SEEDS],
        lambda: [
            PlainGame.deal(*EXPERT, seed, first, floor).play(action, row, col) for seed in SEEDS
        ],
    )
    return faster("dealing and first reveal, Expert", ours, plain, at_least=10)


def _opening(what: str, games: list[Game], move: Move, *, at_least: float) -> Line:
    rounds = 15
    for game in games:
        _check_same(game, _as_plain(game), move)
    # The plain engine changes a game in place, so each round gets new ones, made beforehand.
    fresh = [[_as_plain(game) for game in games] for _ in range(rounds)]
    unplayed = iter(fresh)
    ours, plain = interleaved(
        lambda: [game.play(move, 0) for game in games],
        lambda: [game.play(move.action, move.row, move.col) for game in next(unplayed)],
        rounds=rounds,
    )
    return faster(what, ours / len(games), plain / len(games), at_least=at_least)


def _bbbv() -> Line:
    games = [_dealt(EXPERT, seed) for seed in SEEDS]
    matrices = [_as_plain(game).number_rows() for game in games]

    def count() -> list[int]:
        return [bbbv(game.board) for game in games]

    def count_with_toollib() -> list[int]:
        return [ms_toollib.cal_bbbv(matrix) for matrix in matrices]

    assert count() == count_with_toollib()
    ours, theirs = _each(len(games), count, count_with_toollib)
    return faster("3BV, Expert", ours, theirs, at_least=1.5)


def _whole_game(size: Size, seed: str) -> Iterator[MoveResult]:
    """Every turn after the first, at three moves a second."""
    chance = random.Random(seed)
    game = Game.seeded(size, seed).play(FIRST_MOVE, 0)
    while not game.finished:
        grid, mines, opened, flags, _ = game.board
        shut = grid.everywhere ^ opened ^ flags
        chords = opened & grid.spread(shut) & ~grid.spread(mines & shut)
        frontier = shut & grid.spread(opened) or shut
        row, col = chance.choice(grid.positions(chords or frontier))
        is_mine = grid.at(row, col) & mines
        action = Action.CHORD if chords else Action.FLAG if is_mine else Action.REVEAL
        move = Move(action, row, col, game.log.length * 333)
        yield game, move
        game = game.play(move, 0)
    assert game.status is Status.WON


def _stored_pass(turns: Sequence[MoveResult]) -> Callable[[], None]:
    stored = [(encode(game), move) for game, move in turns]

    def play() -> None:
        for data, move in stored:
            encode(decode(data).play(move, 0))

    return play


def _dealt(size: Size, seed: str) -> Game:
    return Game.with_mines(size, Game.seeded(size, seed).play(FIRST_MOVE, 0).board.mines)


def _as_plain(game: Game) -> PlainGame:
    grid, mines, opened, flags, _ = game.board
    lists = [[0] * grid.size for _ in range(3)]
    for marks, cells in zip(lists, (mines, opened, flags), strict=True):
        for row, col in grid.positions(cells):
            marks[row * grid.cols + col] = 1
    safe_left = grid.size - (mines | opened).bit_count()
    return PlainGame(
        grid.rows, grid.cols, lists[0], lists[1], lists[2], safe_left, log=game.log.packed
    )


def _check_same(game: Game, plain: PlainGame, move: Move) -> None:
    plain.play(move.action, move.row, move.col)
    assert game.play(move, 0).board.rows_as_text() == plain.rows_as_text()


def _each(count: int, *passes: Callable[[], object]) -> list[float]:
    return [seconds / count for seconds in interleaved(*passes, rounds=61)]
