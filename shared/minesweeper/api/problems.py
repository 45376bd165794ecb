"""The one map from errors to problem documents."""

from typing import NamedTuple, NotRequired

from typing_extensions import TypedDict

from minesweeper.api.body import InvalidJson, TooLarge
from minesweeper.api.games.replies import Game
from minesweeper.api.games.views import game_view
from minesweeper.service import errors
from minesweeper.service.games import conflicts as game_conflicts
from minesweeper.service.matches import conflicts as match_conflicts
from minesweeper.storage.errors import NewerFormat, Unavailable


class FieldError(TypedDict):
    field: str
    """The path of the field, such as `moves.0.row`."""
    message: str
    """What is wrong with it, in English."""


class Problem(TypedDict):
    """An RFC 9457 problem document. Except for a 5xx, nothing was changed."""

    status: int
    """The HTTP status."""
    code: str
    """The cause, for programs. Later releases may add codes.

    - `invalid_json` (400): not UTF-8 JSON, or nested more than 20 deep.
    - `unauthorized` (401): no token, a bad or expired one, or an erased player.
    - `forbidden` (403): it is not this player's to do.
    - `not_found` (404): it is unknown, expired, abandoned or not yours.
    - `version_conflict` (409): the `version` is stale, or the moves do not continue the log from
      `after`. Carry on from `game` or `match.me`.
    - `game_over` (409): the game has ended.
    - `game_in_progress` (409): there is no replay, analysis, sharing or rematch before the end.
    - `move_limit` (409): a game holds 5,000 moves, or three a cell if that is more. The whole batch
      must fit.
    - `already_played` (409): the day's challenge was abandoned.
    - `already_linked` (409): that guest has another account.
    - `match_full` (409): the match has started without the caller.
    - `not_started` (409): a move before `starts_at`, or a start with one player.
    - `match_over` (409): the match has ended, or the caller is out.
    - `ruling_conflict` (409): another ruling came first.
    - `too_large` (413): a body of over 64 KiB, a recording of over 1 MiB, or a socket's message of
      over 32 KiB.
    - `invalid_request` (422): see `errors`.
    - `deal_failed` (422): no board was found. In a no-guess game, try another first cell.
    - `rate_limited` (429): wait for `Retry-After`.
    - `internal` (500): a bug.
    - `unavailable` (503): storage failed, or holds a newer release's format. The write may have
      landed: wait for `Retry-After` and send the same request.
    """
    title: str
    """The code in a few words."""
    detail: str
    """The cause in English. For `internal` it is the request's id, to find it in the logs."""
    errors: NotRequired[list[FieldError]]
    """With `invalid_request`: up to 20 fields that were refused."""
    game: NotRequired[Game]
    """With a 409 about a game: the game as it now stands."""
    # A Match. OpenAPI adds its type, which here would lengthen every function's cold start.
    match: NotRequired[object]
    """With a 409 about a match: the match as the caller may see it."""
    matched: NotRequired[int]
    """With `version_conflict` for a batch with `after`: how many of its first moves the log has.
    Those were made, and the others were not."""


class ProblemType(NamedTuple):
    status: int
    code: str
    title: str


INTERNAL = ProblemType(500, "internal", "Internal error")
UNAVAILABLE = ProblemType(503, "unavailable", "Temporarily unavailable")
PROBLEM_TYPES: dict[type[Exception], ProblemType] = {
    InvalidJson: ProblemType(400, "invalid_json", "Invalid JSON"),
    errors.Unauthorized: ProblemType(401, "unauthorized", "Unauthorized"),
    errors.Forbidden: ProblemType(403, "forbidden", "Forbidden"),
    errors.NotFound: ProblemType(404, "not_found", "Not found"),
    game_conflicts.VersionConflict: ProblemType(409, "version_conflict", "Version conflict"),
    game_conflicts.GameOver: ProblemType(409, "game_over", "Game over"),
    errors.GameInProgress: ProblemType(409, "game_in_progress", "Game in progress"),
    errors.MoveLimit: ProblemType(409, "move_limit", "Too many moves"),
    errors.AlreadyLinked: ProblemType(409, "already_linked", "Already linked"),
    errors.AlreadyPlayed: ProblemType(409, "already_played", "Already played"),
    match_conflicts.MatchFull: ProblemType(409, "match_full", "Match full"),
    match_conflicts.NotStarted: ProblemType(409, "not_started", "Not started"),
    match_conflicts.MatchOver: ProblemType(409, "match_over", "Match over"),
    match_conflicts.MatchInProgress: ProblemType(409, "game_in_progress", "Game in progress"),
    match_conflicts.SeatVersionConflict: ProblemType(409, "version_conflict", "Version conflict"),
    errors.RulingConflict: ProblemType(409, "ruling_conflict", "Ruling conflict"),
    TooLarge: ProblemType(413, "too_large", "Body too large"),
    errors.Invalid: ProblemType(422, "invalid_request", "Invalid request"),
    errors.NoBoardFound: ProblemType(422, "deal_failed", "No board found"),
    errors.RateLimited: ProblemType(429, "rate_limited", "Too many requests"),
    Unavailable: UNAVAILABLE,
    # It passes once the upgrade has reached every function.
    NewerFormat: UNAVAILABLE,
}


def problem_of(error: Exception, request_id: str) -> tuple[Problem, dict[str, str]]:
    """The document and its headers."""
    problem_type = PROBLEM_TYPES.get(type(error), INTERNAL)
    problem = Problem(
        status=problem_type.status,
        code=problem_type.code,
        title=problem_type.title,
        detail=request_id if problem_type is INTERNAL else str(error),
    )
    headers = {"content-type": "application/problem+json"}
    match error:
        case errors.Invalid():
            problem["errors"] = [{"field": field, "message": why} for field, why in error.errors]
        case game_conflicts.GameConflict():
            problem["game"] = game_view(error.current, error.now)
        case match_conflicts.MatchConflict():
            from minesweeper.api.matches.views import match_view

            problem["match"] = match_view(error.current, error.player_id)
        case errors.Unauthorized():
            headers["www-authenticate"] = "Bearer"
        case errors.RateLimited():
            headers["retry-after"] = str(max(1, -(-error.wait_ms // 1000)))
        case Unavailable():
            # The same words whatever failed, so that a failed move tells nothing about its cell.
            problem["detail"] = "Storage is down or throttled. Send the same request again."
            headers["retry-after"] = "1"
        case NewerFormat():
            problem["detail"] = f"The server needs an upgrade: {error}."
            headers["retry-after"] = "30"
    if (matched := getattr(error, "matched", None)) is not None:
        problem["matched"] = matched
    return problem, headers
