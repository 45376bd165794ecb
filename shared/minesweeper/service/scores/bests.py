"""A player's best win on each leaderboard."""

from __future__ import annotations

from collections.abc import Callable, Iterable

from minesweeper.storage.dynamo.database import Database
from minesweeper.storage.players.players import Player
from minesweeper.storage.scores import best_times
from minesweeper.storage.scores.best_times import BestTime, Change
from minesweeper.storage.scores.leaderboard import Leaderboard
from minesweeper.storage.scores.outcomes import Outcome


def bests_of(wins: Iterable[Outcome]) -> dict[Leaderboard, BestTime]:
    bests: dict[Leaderboard, BestTime] = {}
    for win in wins:
        for leaderboard, entry in win.entries.items():
            if leaderboard not in bests or entry.position < bests[leaderboard].position:
                bests[leaderboard] = entry
    return bests


def best_changes(
    db: Database,
    player: Player,
    outcome: Outcome,
    other_wins: Callable[[], list[Outcome]],
    now: int,
) -> list[Change]:
    """One for each leaderboard that takes the game, whether it ranks now or no longer does."""
    entries = {key: entry for key, entry in outcome.entries.items() if not key.expired(now)}
    current = best_times.load(db, player.id, list(entries))

    def best_on(leaderboard: Leaderboard) -> BestTime | None:
        before, entry = current.get(leaderboard), entries[leaderboard]
        if player.banned:
            return None
        if outcome.ranked:
            # The same win replaces itself, as its details may have changed.
            return before if before and before.position < entry.position else entry
        if before and before.game_id == outcome.game_id:
            return bests_of(other_wins()).get(leaderboard)
        return before

    return [Change(key, current.get(key), best_on(key)) for key in entries]
