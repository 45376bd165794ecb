"""The routes for reports and for moderators."""

from minesweeper.api.grants import allow, allow_index_query
from minesweeper.api.moderation import replies, requests
from minesweeper.api.requests import Nothing
from minesweeper.api.route import Access, Route
from minesweeper.storage.dynamo.schema import GAMES, MATCHES, PLAYERS, SCORES

_RULING_GRANTS = (
    allow(GAMES, "GetItem", "PutItem", "DeleteItem"),
    allow_index_query(GAMES),
    allow(
        PLAYERS, "GetItem", "BatchGetItem", "Query", "PutItem", "UpdateItem", "ConditionCheckItem"
    ),
    allow(SCORES, "GetItem", "BatchGetItem", "Query", "PutItem", "DeleteItem"),
    allow(MATCHES, "GetItem", "PutItem"),
)
_RULING_REFUSALS = ("not_found", "ruling_conflict")

# fmt: off
REPORT = Route(
    "moderation.report", "POST /v1/reports",
    "Report a win, a player's play or a name",
    Access.PLAYER, requests.NewReport, None,
    (
        allow(PLAYERS, "GetItem", "PutItem", "ConditionCheckItem"),
        allow(GAMES, "GetItem"), allow(MATCHES, "GetItem"),
    ),
    status=202, refusals=("not_found", "rate_limited"), max_rate=20,
    # Any guest may call it, so it must not run under the moderators' role.
    own_function=True,
)
"""Puts it before the moderators, and changes no rank. A player may make 20 reports in the 24 hours
from their first. A repeat of one that awaits a ruling gets 202, changes nothing and does not count.
After a ruling, or once a name has changed, it is a new report."""
QUEUE = Route(
    "moderation.moderation_queue", "GET /v1/moderation/queue",
    "Held and flagged wins, held duels and ratings, and reports",
    Access.MODERATOR, requests.QueueQuery, replies.Queue,
    (
        allow(PLAYERS, "GetItem", "BatchGetItem"), allow_index_query(PLAYERS),
        allow(GAMES, "BatchGetItem"), allow_index_query(SCORES),
        allow(MATCHES, "BatchGetItem"), allow_index_query(MATCHES),
    ),
    needs_hold_times=True,
)
"""What waits for a moderator, the most doubtful first. It follows a change after a short delay."""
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
"""The replay beside its pace by both clocks, the review's measures, the reports and the player's
other times. Not even a moderator can see a game in progress."""
INSPECT_MATCH = Route(
    "moderation.inspect_match", "GET /v1/moderation/matches/{id}",
    "Any ended match, with each seat's replay and evidence",
    Access.MODERATOR, Nothing, replies.MatchDetails,
    (
        allow(PLAYERS, "GetItem", "BatchGetItem", "Query"),
        allow(MATCHES, "GetItem", "PutItem", "Query"),
    ),
    refusals=("not_found", "game_in_progress"), id_name="match_id", needs_hold_times=True,
)
"""For a duel or a private match. Not even a moderator can see one in progress."""
FIND_PLAYERS = Route(
    "moderation.find_players", "GET /v1/moderation/players",
    "Find players by id or the start of their name",
    Access.MODERATOR, requests.PlayerSearch, replies.PlayerPage,
    (allow(PLAYERS, "GetItem", "BatchGetItem"), allow_index_query(PLAYERS)),
)
"""It follows a change of name after a short delay. Players from release 1.0 are found by name only
after a rebuild."""
INSPECT_PLAYER = Route(
    "moderation.inspect_player", "GET /v1/moderation/players/{id}",
    "A player's games, reports and rulings",
    Access.MODERATOR, requests.PlayerGamesQuery, replies.PlayerDetails,
    (
        allow(PLAYERS, "GetItem", "BatchGetItem", "Query"), allow(SCORES, "GetItem"),
        allow(GAMES, "BatchGetItem", "PutItem"), allow_index_query(GAMES),
        allow(MATCHES, "Query", "BatchGetItem"),
    ),
    refusals=("not_found",), id_name="subject_id", needs_hold_times=True,
)
"""Their standing, stats, games, ratings and duels, and the reports and rulings about them. A
moderator is shown no report about themselves, here or on any other route."""
LIST_RULINGS = Route(
    "moderation.list_rulings", "GET /v1/moderation/rulings",
    "The log of rulings, newest first",
    Access.MODERATOR, requests.LogQuery, replies.LogPage,
    (allow(PLAYERS, "GetItem", "BatchGetItem", "Query"), allow_index_query(PLAYERS)),
    refusals=("not_found",),
)
"""Every ruling, with who made it, when and on what grounds. One that would have changed nothing is
not logged."""
RULE = Route(
    "moderation.rule", "POST /v1/moderation/rulings",
    "Rule on wins, a duel, a rating or a player",
    Access.MODERATOR, requests.NewRuling, replies.Rulings, _RULING_GRANTS,
    refusals=_RULING_REFUSALS, needs_hold_times=True,
)
"""A moderator cannot rule on themselves or their own wins and duels (403). If two rule differently
on one thing, the second gets `ruling_conflict`, and can then `overrule`. A void duel gets
`ruling_conflict` too. One that is rated already has its rating changes taken back and made anew.

A win that cannot be ruled on is listed in `skipped`. If all are, the first one's error is the
answer.
"""
UNDO = Route(
    "moderation.undo_ruling", "POST /v1/moderation/rulings/{id}/undo",
    "Undo a ruling",
    Access.MODERATOR, requests.Undo, replies.LogEntry, _RULING_GRANTS,
    refusals=_RULING_REFUSALS, id_name="subject_id",
)
"""Puts back what the ruling changed, and reopens the reports that it closed. It answers with the
undo's own entry in the log, also when repeated. While a later ruling on the same thing
stands, the answer is `ruling_conflict`: undo that one first."""
# fmt: on
