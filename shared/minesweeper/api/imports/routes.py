"""The route for desktop programs' recordings."""

from minesweeper.api.games import replies
from minesweeper.api.grants import allow
from minesweeper.api.imports import requests
from minesweeper.api.route import Access, Route
from minesweeper.storage.dynamo.schema import GAMES, PLAYERS

# fmt: off
IMPORT = Route(
    "imports.import_recording", "POST /v1/imports",
    "Import a desktop program's recording",
    Access.PLAYER, requests.NewImport, replies.Game,
    (
        allow(GAMES, "GetItem", "PutItem"),
        allow(PLAYERS, "GetItem", "PutItem", "UpdateItem", "ConditionCheckItem"),
    ),
    status=201, repeat_status=200, max_rate=2, costly=True, own_function=True, tag="games",
    # 1 MiB in base64, with room for line breaks.
    max_body_bytes=1536 * 1024,
)
"""The format is told by the content. The answer is a finished, private practice game with the
recording's time, which ends at the moment of the import. It has a replay and an analysis and can be
shared, but never ranks or counts in stats. The same file again gives 200 and the same game.

A file that is unreadable, unfinished or does not play out to its own result gives `invalid_request`
with the cause, as does a player's 10,001st import."""
# fmt: on
