"""Any game comes back from its item whole, and damage gives an error, never a wrong board."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from benchmarks.meter import item_bytes
from minesweeper.engine.game import Game
from minesweeper.engine.moves import Action, Move
from minesweeper.engine.rules import Difficulty, Size, move_limit
from minesweeper.storage.errors import Damaged
from minesweeper.storage.games.stored_game import (
    LIFETIME_MS,
    LastRequest,
    Moderation,
    StoredGame,
    WinStatus,
    from_item,
    to_item,
)

NOW = 1_800_000_000_000


@st.composite
def stored_games(draw):
    rows, cols = draw(st.integers(2, 100)), draw(st.integers(2, 100))
    size = Size(rows, cols, draw(st.integers(1, rows * cols - 1)))
    game = Game.seeded(size, draw(st.text(min_size=1, max_size=64)))
    before = game = game.as_retry(draw(st.integers(0, 4)))
    t_ms = st.none() | st.integers(0, 2**53)
    move = st.builds(
        Move, st.sampled_from(Action), st.integers(0, rows - 1), st.integers(0, cols - 1), t_ms
    )
    for number, made in enumerate(draw(st.lists(move, max_size=8))):
        before, game = game, game.play(made, NOW + number)
    opened = game.board.opened ^ before.board.opened
    last = draw(st.none() | st.just(LastRequest(b"8 bytes!", 100, opened)))
    moderation = Moderation(
        draw(st.sampled_from([(), ("too_fast",), ("too_fast", "bot_pattern")])),
        draw(st.none() | st.sampled_from(WinStatus)),
        draw(st.booleans()),
        draw(st.integers(0, 9)) if game.finished else 0,
        draw(st.booleans()),
        draw(st.booleans()),
    )
    difficulty, practice = draw(st.sampled_from(Difficulty)), draw(st.booleans())
    if draw(st.booleans()):
        game = game._replace(log=game.log._replace(arrivals=None))
    stored = StoredGame("g", "p", NOW * 1000, difficulty, practice, game, NOW, 8, last, moderation)
    return stored._replace(
        assisted=draw(st.booleans()),
        shared=draw(st.booleans()),
        daily=draw(st.none() | st.integers(0, 30_000)),
    )


@given(stored_games())
def test_a_game_comes_back_from_its_item_whole(stored):
    assert from_item(to_item(stored)) == stored


@given(stored_games(), st.data())
def test_damaged_bytes_give_an_error(stored, data):
    item = to_item(stored)
    field = data.draw(st.sampled_from(sorted({"b", "l"} & item.keys())))
    sound = item[field]["B"]
    at = data.draw(st.integers(0, len(sound) - 1))
    damaged = data.draw(
        st.sampled_from(
            [
                sound[:at],
                sound[at + 1 :],
                sound[:at] + bytes([sound[at] ^ data.draw(st.integers(1, 255))]) + sound[at + 1 :],
                sound + data.draw(st.binary(min_size=1, max_size=5)),
                bytes(len(sound)),
            ]
        )
    )
    with pytest.raises(Damaged):
        from_item(item | {field: {"B": damaged}})


def test_the_largest_game_that_the_limits_allow_fits_in_an_item():
    size = Size(100, 100, 5000)
    limit = move_limit(size)
    game = Game.seeded(size, "🎲" * 64).play(Move(Action.REVEAL, 0, 0, 0), NOW)
    slowest = (Move(Action.FLAG, 99, 99, n * (2**53 // limit)) for n in range(1, limit))
    for number, move in enumerate(slowest):
        game = game.play(move, NOW + number * LIFETIME_MS)
    last = LastRequest(bytes(8), 100, game.board.grid.everywhere)
    stored = StoredGame(
        "g" * 20, "p" * 20, NOW * 1000, Difficulty.CUSTOM, True, game, NOW, limit, last
    )
    assert game.log.length == limit
    assert item_bytes(to_item(stored)) < 400 * 1024
    assert from_item(to_item(stored)) == stored
