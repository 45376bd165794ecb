"""The routes for players' public pages."""

from minesweeper.api.grants import allow, allow_index_query
from minesweeper.api.player_pages import replies, requests
from minesweeper.api.requests import Nothing
from minesweeper.api.route import Access, Route
from minesweeper.storage.dynamo.schema import GAMES, MATCHES, PLAYERS, SCORES

# fmt: off
PLAYER_PAGE = Route(
    "player_pages.player_page", "GET /v1/players/{id}",
    "A player's best times, stats, ratings and streak",
    Access.PUBLIC, Nothing, replies.PublicProfile,
    (
        allow(PLAYERS, "GetItem"), allow(SCORES, "GetItem", "BatchGetItem"),
        allow(GAMES, "GetItem"), allow(MATCHES, "Query"),
    ),
    refusals=("not_found",), id_name="subject_id", needs_hold_times=True,
)
"""What anyone may see of a player. It is `not_found` once they are erased."""
PLAYER_WINS = Route(
    "player_pages.player_wins", "GET /v1/players/{id}/wins",
    "A player's ranked wins, newest first",
    Access.PUBLIC, requests.WinsQuery, replies.WinPage,
    (allow(PLAYERS, "GetItem"), allow_index_query(SCORES)),
    refusals=("not_found",), id_name="subject_id",
)
"""For one preset and mode. Wins that release 1.0 stored are listed only after a rebuild."""
# fmt: on
