"""A well-used data folder, for the local benchmarks."""

from __future__ import annotations

import base64
import json
import random
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from minesweeper.api.streams.workers import RECORD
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
from minesweeper_app.local.dynamo.store import Change
from minesweeper_app.local.embedded import EmbeddedAws
from minesweeper_app.local.folder import DataFolder
from tests.support.games.simulated_players import Win


class AlmostWon(NamedTuple):
    token: str
    game_id: str
    last_move: Move


def fill(
    path: Path, wins: Sequence[Win], *, finished: int, ranked_players: int, almost_won: int
) -> list[AlmostWon]:
    """Each ranked player's first win is recorded in full. The other finished games are stored
    with their outcomes directly, which leaves the same items in a fraction of the time."""
    aws, rng, now = EmbeddedAws(), random.Random(1), system_clock()
    backend = aws.backend()
    sessions = [
        create_guest(backend, None, f"address {n}") for n in range(ranked_players + almost_won)
    ]
    before_the_end = [win.start.play_all(win.moves[:-1], 0) for win in wins]

    def stored(player: int, *, won: bool) -> tuple[StoredGame, Move]:
        which, began = rng.randrange(len(wins)), now - rng.randrange(60_000, 300_000)
        game, last_move = before_the_end[which], wins[which].moves[-1]
        game = game._replace(timer=game.timer._replace(started_at=began))
        game = game.play(last_move, now) if won else game
        position, owner = began * POSITIONS_PER_MS, sessions[player].player.id
        return StoredGame(new_id(), owner, position, Difficulty.EXPERT, False, game, now), last_move

    changes = []
    for n in range(finished):
        game, _ = stored(n % ranked_players, won=True)
        if n < ranked_players:
            games.create(backend.db, game)
            record(backend, game.player_id, game.id)
        else:
            changes.append(_change(GAMES, to_item(game)))
            changes.append(_change(SCORES, outcomes.saving(outcome_of(game)).target))
    aws.take(RECORD)

    waiting = []
    for player in range(ranked_players, len(sessions)):
        game, last_move = stored(player, won=False)
        games.create(backend.db, game)
        waiting.append(AlmostWon(sessions[player].access_token, game.id, last_move))

    for name, game_list in aws.store.shelves.items():
        changes += [Change(name, key, value) for key, value in game_list.items()]
    with DataFolder(path).store() as store:
        store.commit(changes)
    return waiting


def _change(table: Table, item: Item) -> Change:
    key = tuple(item[part.name]["S"] for part in (table.partition, table.sort) if part)
    wire = json.dumps(item, default=lambda binary: base64.b64encode(binary).decode())
    return Change(table.name, key, json.loads(wire))
