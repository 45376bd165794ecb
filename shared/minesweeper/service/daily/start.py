"""Starting the daily challenge."""

from __future__ import annotations

from minesweeper.engine.daily import DIFFICULTY, deal_daily
from minesweeper.engine.dealing import DealFailed
from minesweeper.engine.timer import Timer
from minesweeper.service.backend import Backend
from minesweeper.service.daily.streaks import attempt_id
from minesweeper.service.errors import AlreadyPlayed, Invalid, NoBoardFound, player_erased
from minesweeper.service.games.start import count_new_game
from minesweeper.service.players.own_ids import load_with_id_secret
from minesweeper.storage.games import games
from minesweeper.storage.games.games import GameChanged
from minesweeper.storage.games.stored_game import POSITIONS_PER_MS, Moderation, StoredGame
from minesweeper.storage.scores.leaderboard import DAY_MS


def start_daily(backend: Backend, player_id: str, on: int | None = None) -> tuple[StoredGame, bool]:
    """The attempt of today, or of the day of the instant `on`, and whether this began it."""
    db, now = backend.db, backend.clock()
    day = (now if on is None else on) // DAY_MS
    player = load_with_id_secret(backend, player_id)
    stored, is_new = games.load(db, attempt_id(player, day)), False
    if day != now // DAY_MS and (stored is None or stored.expired(now)):
        raise Invalid(("on", "must be today in UTC: no other day's challenge can be started"))
    if stored is None:
        dealt = _deal(backend, player_id, now)
        try:
            games.create(db, dealt)
            stored = dealt
        except GameChanged as changed:
            # A concurrent start, or this very write sent twice.
            stored = changed.current
        is_new = stored is not None and stored.game.setup == dealt.game.setup
    if stored is None:
        raise player_erased()
    if stored.abandoned:
        raise AlreadyPlayed("You abandoned today's challenge. The next begins at midnight UTC.")
    return stored, is_new


def _deal(backend: Backend, player_id: str, now: int) -> StoredGame:
    player, count = count_new_game(backend.db, player_id, now)
    day = now // DAY_MS
    try:
        game = deal_daily(day, backend.new_seed(), now)
    except DealFailed:
        raise NoBoardFound("No board was found, and your attempt is unused. Try again.") from None
    # The search takes longer for some than for others, so it is not on the player's clock.
    started_at = min(max(now, backend.clock()), (day + 1) * DAY_MS - 1)
    game = game._replace(timer=Timer().start(started_at))
    return StoredGame(
        attempt_id(player, day),
        player_id,
        now * POSITIONS_PER_MS + count,
        DIFFICULTY,
        practice=False,
        game=game,
        touched_at=started_at,
        moderation=Moderation(banned=player.banned, trusted=player.trusted),
        daily=day,
    )
