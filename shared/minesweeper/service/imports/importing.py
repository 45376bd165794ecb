"""Keeping a recording as one of a player's games."""

from __future__ import annotations

import hashlib

from minesweeper.engine.clicks import count_clicks
from minesweeper.engine.rules import Difficulty
from minesweeper.engine.timer import Timer
from minesweeper.service.backend import Backend
from minesweeper.service.callers import Caller
from minesweeper.service.errors import Invalid
from minesweeper.service.imports.parsing import BadRecording
from minesweeper.service.imports.recordings import read_recording
from minesweeper.service.players import shares
from minesweeper.service.players.lookup import load_caller
from minesweeper.service.players.own_ids import load_with_id_secret, own_id
from minesweeper.storage.games import games
from minesweeper.storage.games.stored_game import POSITIONS_PER_MS, Imported, Moderation, StoredGame
from minesweeper.storage.imports import imports

MAX_IMPORTS = 10_000


def import_recording(
    backend: Backend, player_id: str, address: str, data: bytes
) -> tuple[StoredGame, bool]:
    """The game, and whether it is new."""
    db = backend.db
    owner = load_with_id_secret(backend, player_id)
    game_id = own_id(owner, "import", hashlib.sha256(data).hexdigest())
    if earlier := games.load(db, game_id):
        return earlier, False
    began = backend.clock()
    try:
        found, program, game = read_recording(data)
    except BadRecording as error:
        raise Invalid(("data", str(error))) from None
    finally:
        # The route's own meter does not see the parser's process.
        shares.charge(backend, Caller.of(player_id, address), backend.clock() - began)

    def attempt() -> tuple[StoredGame, bool]:
        # The count first: a twin request that takes the last place has stored the game with it.
        count = imports.count(db, player_id)
        if twin := games.load(db, game_id):
            return twin, False
        if count >= MAX_IMPORTS:
            raise Invalid(("data", f"cannot be added: a player may keep {MAX_IMPORTS:,} imports"))
        player, now = load_caller(backend, player_id), backend.clock()
        stored = StoredGame(
            game_id,
            player_id,
            now * POSITIONS_PER_MS + count % POSITIONS_PER_MS,
            Difficulty.CUSTOM,
            practice=True,
            game=game._replace(timer=Timer(now - game.time_ms, now)),
            touched_at=now,
            moderation=Moderation(banned=player.banned, trusted=player.trusted),
            counted_clicks=count_clicks(game),
            imported=Imported(found.value, program),
        )
        imports.add(db, player, stored, count)
        return stored, True

    return db.retry_on_conflict(attempt)
