"""The seats of a finished match as Replays."""

from __future__ import annotations

from minesweeper.api.games.replay_view import replay_record
from minesweeper.api.matches import replies
from minesweeper.api.replies import PlayerName
from minesweeper.storage.matches.stored_match import StoredMatch


def replays_view(stored: StoredMatch) -> replies.MatchReplays:
    """A match without a result has none, and nor has an erased player."""
    found = (replay_of_seat(stored, index) for index in range(len(stored.entrants)))
    return {"replays": [replay for replay in found if replay]}


def replay_of_seat(stored: StoredMatch, index: int) -> replies.MatchReplay | None:
    match, entrant = stored.match, stored.entrants[index]
    if match.result is None or not entrant.player_id:
        return None
    game = match.stopped_game(index)
    player: PlayerName = {"id": entrant.player_id, "name": entrant.name}
    finished_at = game.timer.stopped_at or 0
    return {
        **replay_record(f"{stored.id}-{index}", player, match.difficulty, game, finished_at),
        "status": match.seats[index].game.status.value,
    }
