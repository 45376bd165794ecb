"""A well-used data folder, for the local benchmarks."""

from __future__ import annotations

import base64
import json
import random
from collections.abc import Sequence
from typing import NamedTuple

from minesweeper.api.streams.workers import RECORD
from minesweeper.engine.game import Game
from minesweeper.engine.moves import Move
from minesweeper.engine.rules import Difficulty
from minesweeper.service.backend import system_clock
from minesweeper.service.ids import new_id
from minesweeper.service.players.sessions import create_guest
from minesweeper.service.scores.record_game import outcome_of, record
from minesweeper.storage.dynamo.items import Item
from minesweeper.storage.dynamo.schema import GAMES, SCORES, Table
from minesweeper.storage.games import games
from minesweeper.storage.games.stored_game import POSITIONS_PER_MS, StoredGame, to_item
from minesweeper.storage.scores import outcomes
from minesweeper_app.local.dynamo.store import Store
from minesweeper_app.local.dynamo.tables import key_of
from minesweeper_app.local.embedded import EmbeddedAws
from tests.support.games.simulated_players import Win


class AlmostWon(NamedTuple):
    token: str
    game_id: str
    last_move: Move


def fill(
    store: Store, wins: Sequence[Win], *, finished: int, ranked_players: int, almost_won: int
) -> list[AlmostWon]:
    """Each ranked player's first win is recorded in full. The other finished games are copies of
    those, stored with their outcomes directly, which takes a fraction of the time."""
    aws, rng, now = EmbeddedAws(store), random.Random(1), system_clock()
    backend = aws.backend()
    sessions = [
        create_guest(backend, None, f"address {n}") for n in range(ranked_players + almost_won)
    ]
    before_the_end = [_all_but_the_last_move(win) for win in wins]

    def stored(player: int, *, won: bool) -> tuple[StoredGame, Move]:
        which, began = rng.randrange(len(wins)), now - rng.randrange(120_000, 300_000)
        game, last_move = before_the_end[which], wins[which].moves[-1]._replace(t_ms=None)
        game = game._replace(timer=game.timer._replace(started_at=began))
        game = game.play(last_move, now) if won else game
        position, owner = began * POSITIONS_PER_MS, sessions[player].player.id
        return StoredGame(new_id(), owner, position, Difficulty.EXPERT, False, game, now), last_move

    firsts = []
    for player in range(ranked_players):
        game, _ = stored(player, won=True)
        games.create(backend.db, game)
        record(backend, game.player_id, game.id)
        firsts.append((game, outcome_of(game)))
    with store.transaction():
        for n in range(ranked_players, finished):
            (game, outcome), game_id = firsts[n % ranked_players], new_id()
            _put(store, GAMES, to_item(game._replace(id=game_id, position=game.position + n)))
            _put(store, SCORES, outcomes.put_outcome(outcome._replace(game_id=game_id)).target)
    aws.take(RECORD)

    waiting = []
    for player in range(ranked_players, len(sessions)):
        game, last_move = stored(player, won=False)
        games.create(backend.db, game)
        waiting.append(AlmostWon(sessions[player].access_token, game.id, last_move))
    return waiting


def _all_but_the_last_move(win: Win) -> Game:
    """At half the player's pace, so that the win is neither flagged nor held."""
    game = win.start
    for move in win.moves[:-1]:
        game = game.play(move._replace(t_ms=None), 2 * (move.t_ms or 0))
    return game


def _put(store: Store, table: Table, item: Item) -> None:
    wire = json.dumps(item, default=lambda binary: base64.b64encode(binary).decode())
    store.put(table.name, key_of(table, item), json.loads(wire))
