"""The routes for reports and for moderators."""

from minesweeper.api.grants import allow, allow_index_query
from minesweeper.api.moderation import replies, requests
from minesweeper.api.requests import Nothing
from minesweeper.api.route import Access, Route
from minesweeper.storage.dynamo.schema import GAMES, PLAYERS, SCORES

_RULING_GRANTS = (
    allow(GAMES, "GetItem", "PutItem", "DeleteItem"),
    allow(
        PLAYERS, "GetItem", "BatchGetItem", "Query", "PutItem", "UpdateItem", "ConditionCheckItem"
    ),
    allow(SCORES, "GetItem", "BatchGetItem", "Query", "PutItem", "DeleteItem"),
)
_RULING_REFUSALS = ("not_found", "ruling_conflict")

# fmt: off
REPORT = Route(
    "moderation.report", "POST /v1/reports",
    "Report a win, a player's play or a name",
    Access.PLAYER, requests.NewReport, None,
    (allow(PLAYERS, "GetItem", "PutItem", "ConditionCheckItem"), allow(GAMES, "GetItem")),
    status=202, refusals=("not_found", "rate_limited"), max_rate=20,
    # Any guest may call it, so it must not run under the moderators' role.
    own_function=True,
)
QUEUE = Route(
    "moderation.moderation_queue", "GET /v1/moderation/queue",
    "Held wins, flagged wins and reports",
    Access.MODERATOR, requests.QueueQuery, replies.Queue,
    (
        allow(PLAYERS, "GetItem", "BatchGetItem"), allow_index_query(PLAYERS),
        allow(GAMES, "BatchGetItem"), allow_index_query(SCORES),
    ),
)
INSPECT_GAME = Route(
    "moderation.inspect_game", "GET /v1/moderation/games/{id}",
    "Any finished game's replay, with evidence",
    Access.MODERATOR, Nothing, replies.GameDetails,
    (
        allow(PLAYERS, "GetItem", "BatchGetItem", "Query"),
        allow(GAMES, "GetItem"), allow(SCORES, "GetItem", "Query"),
    ),
    refusals=("not_found", "game_in_progress"),
)
FIND_PLAYERS = Route(
    "moderation.find_players", "GET /v1/moderation/players",
    "Find players by id or the start of their name",
    Access.MODERATOR, requests.PlayerSearch, replies.PlayerPage,
    (allow(PLAYERS, "GetItem", "BatchGetItem"), allow_index_query(PLAYERS)),
)
INSPECT_PLAYER = Route(
    "moderation.inspect_player", "GET /v1/moderation/players/{id}",
    "A player's games, reports and rulings",
    Access.MODERATOR, requests.PlayerGamesQuery, replies.PlayerDetails,
    (
        allow(PLAYERS, "GetItem", "BatchGetItem", "Query"), allow(SCORES, "GetItem"),
        allow(GAMES, "BatchGetItem"), allow_index_query(GAMES),
    ),
    refusals=("not_found",), id_name="subject_id",
)
LIST_RULINGS = Route(
    "moderation.list_rulings", "GET /v1/moderation/rulings",
    "The log of rulings, newest first",
    Access.MODERATOR, requests.LogQuery, replies.LogPage,
    (allow(PLAYERS, "GetItem", "BatchGetItem", "Query"), allow_index_query(PLAYERS)),
    refusals=("not_found",),
)
RULE = Route(
    "moderation.rule", "POST /v1/moderation/rulings",
    "Rule on wins or on a player",
    Access.MODERATOR, requests.NewRuling, replies.Rulings, _RULING_GRANTS,
    refusals=_RULING_REFUSALS,
)
UNDO = Route(
    "moderation.undo_ruling", "POST /v1/moderation/rulings/{id}/undo",
    "Undo a ruling",
    Access.MODERATOR, requests.Undo, replies.LogEntry, _RULING_GRANTS,
    refusals=_RULING_REFUSALS, id_name="subject_id",
)
# fmt: on
