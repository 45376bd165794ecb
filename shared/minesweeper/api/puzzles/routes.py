"""The routes for puzzles."""

from minesweeper.api.grants import allow, allow_index_query
from minesweeper.api.puzzles import replies, requests
from minesweeper.api.route import Access, Route
from minesweeper.storage.dynamo.schema import GAMES, PLAYERS

_STORE = allow(PLAYERS, "GetItem", "PutItem", "ConditionCheckItem")

# fmt: off
START_PUZZLE = Route(
    "puzzles.start_puzzle", "POST /v1/puzzles",
    "Get a new puzzle",
    Access.PLAYER, requests.NewPuzzle, replies.Puzzle,
    (_STORE, allow(GAMES, "BatchGetItem"), allow_index_query(GAMES)),
    status=201, refusals=("not_found", "deal_failed"), costly=True, max_rate=10,
)
"""It is made from a secret seed, is at most 10 by 10, and is kept for a week. One that you leave
unanswered costs nothing, so a client may fetch the next early. A player may take 60 a minute.

`my_mistakes` gives the position before your newest loss, among your last 200 finished games, at
which a cell was certainly safe. It has that game's size, is unrated, and comes back until it is
solved. Without one the answer is 404. Very large games are searched a few at a time: 429 then means
that asking again goes on from there.
"""
ANSWER_PUZZLE = Route(
    "puzzles.answer_puzzle", "POST /v1/puzzles/{id}/answer",
    "Name a cell of your puzzle that is certainly safe",
    Access.PLAYER, requests.PuzzleAnswer, replies.PuzzleResult, (_STORE,),
    refusals=("not_found",), costly=True, max_rate=10, id_name="puzzle_id",
)
"""The first answer counts, and any later one gets the same reply. A cell that is open or off the
board is refused with 422, and is no answer."""
# fmt: on
