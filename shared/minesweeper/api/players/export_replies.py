"""What the export of a player's data answers."""

from typing import Any

from typing_extensions import TypedDict

from minesweeper.api.replies import Cursor


class ExportPage(TypedDict):
    data: dict[str, list[dict[str, Any]]]
    """A list of records for each kind. A list may go on in the next page, and a kind with no
    records is left out.

    - `profile`: tokens are only counted, and an email address stays with its identity provider.
      `no_shows` is when you last resigned a duel or ran out of time without a move, as counted at
      your latest search.
    - `rulings`: those about you, without who ruled.
    - `reports_made`: your own. Other players' reports are theirs.
    - `following`: the players whom you follow. Who follows you is on their own lists.
    - `best_times`: one for each leaderboard, with its `ranking`.
    - `daily_wins`.
    - `unfinished_games`: each a Game with its `moves`, and `abandoned` for a daily challenge that
      was given up.
    - `finished_games`: each a Game with its `replay`.
    - `matches`: each a Match with your `replay`, and of `players` only yourself.
    - `lobbies`: the `match_id` of each match that kept you a seat, or removed you.
    - `puzzles`: each a Puzzle of the last week, with `created_at` and your `answer`.
    - `reviewed_games`: the `game_id` of each recent game that `my_mistakes` is done with.
    """
    cursor: Cursor
