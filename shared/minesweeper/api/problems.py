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
    message: str


class Problem(TypedDict):
    """An RFC 9457 problem document."""

    status: int
    code: str
    title: str
    detail: str
    errors: NotRequired[list[FieldError]]
    game: NotRequired[Game]
    # A Match. OpenAPI adds its type, which here would lengthen every function's cold start.
    match: NotRequired[object]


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
    return problem, headers
