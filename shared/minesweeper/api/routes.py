"""The route table. CDK, the local server and the OpenAPI document are all made from it."""

from __future__ import annotations

from dataclasses import dataclass
from enum import Enum, auto
from typing import Any, Generic

from minesweeper.api import replies, requests
from minesweeper.api.grants import Grant, allow_actions, allow_index_query
from minesweeper.api.requests import InputT, Nothing
from minesweeper.storage.dynamo.schema import GAMES, PLAYERS, SCORES


class Access(Enum):
    PUBLIC = auto()
    OPTIONAL = auto()
    """Public, but a good access token may show more."""
    PLAYER = auto()
    ACCOUNT = auto()
    """The identity provider's JWT, which the gateway checks."""


@dataclass(frozen=True)
class Route(Generic[InputT]):
    name: str
    """Its module in `minesweeper_functions`."""
    key: str
    summary: str
    access: Access
    takes: type[InputT]
    reply: type | None
    grants: tuple[Grant, ...] = ()
    status: int = 200
    refusals: tuple[str, ...] = ()
    """Error codes besides those that follow from its access and its input."""
    needs_sign_in: bool = False

    @property
    def method(self) -> str:
        return self.key.partition(" ")[0]

    @property
    def path(self) -> str:
        return self.key.partition(" ")[2]

    @property
    def has_body(self) -> bool:
        return self.key.startswith(("POST", "PATCH"))

    @property
    def needs_key(self) -> bool:
        return self.access is not Access.PUBLIC or self.reply is replies.Session


_MOVE_GRANTS = (allow_actions(GAMES, "GetItem", "PutItem"),)
_MOVE_REFUSALS = ("not_found", "version_conflict", "game_over", "move_limit", "deal_failed")
_LEADERBOARD_GRANTS = (
    allow_actions(SCORES, "BatchGetItem"),
    allow_index_query(SCORES),
    allow_actions(PLAYERS, "BatchGetItem"),
)

# fmt: off
CREATE_GUEST = Route(
    "create_guest", "POST /v1/players", "Create a guest",
    Access.PUBLIC, requests.NewGuest, replies.Session,
    (allow_actions(PLAYERS, "GetItem", "UpdateItem", "PutItem"),),
    status=201, refusals=("rate_limited",),
)
REFRESH = Route(
    "refresh", "POST /v1/tokens", "Get a fresh access token",
    Access.PUBLIC, requests.Refresh, replies.Session,
    (allow_actions(PLAYERS, "GetItem"),),
    refusals=("unauthorized",),
)
SIGN_IN = Route(
    "sign_in", "POST /v1/accounts", "Sign in, and bind a guest to a new account",
    Access.ACCOUNT, requests.Link, replies.AccountSession,
    (allow_actions(PLAYERS, "GetItem", "PutItem", "UpdateItem", "ConditionCheckItem"),),
    refusals=("already_linked",),
)
PROFILE = Route(
    "profile", "GET /v1/me", "Your profile and stats",
    Access.PLAYER, Nothing, replies.Profile,
    (allow_actions(PLAYERS, "GetItem"), allow_actions(SCORES, "GetItem")),
)
RENAME = Route(
    "rename", "PATCH /v1/me", "Change your name",
    Access.PLAYER, requests.Rename, replies.Profile,
    (allow_actions(PLAYERS, "UpdateItem"), allow_actions(SCORES, "GetItem")),
)
ERASE = Route(
    "erase", "DELETE /v1/me", "Erase yourself, with all your games and scores",
    Access.PLAYER, Nothing, None,
    (allow_actions(PLAYERS, "UpdateItem"),),
    status=202,
)
START = Route(
    "start", "POST /v1/games", "Start a game",
    Access.PLAYER, requests.NewGame, replies.Game,
    (allow_actions(GAMES, "GetItem", "PutItem"), allow_actions(PLAYERS, "GetItem", "UpdateItem")),
    status=201, refusals=("rate_limited",),
)
LIST_GAMES = Route(
    "list_games", "GET /v1/games", "List your games, newest first",
    Access.PLAYER, requests.GameListQuery, replies.GamePage,
    (allow_actions(GAMES, "BatchGetItem"), allow_index_query(GAMES)),
)
RESUME = Route(
    "resume", "GET /v1/games/{id}", "Resume a game",
    Access.PLAYER, Nothing, replies.Game,
    (allow_actions(GAMES, "GetItem"),),
    refusals=("not_found",),
)
ABANDON = Route(
    "abandon", "DELETE /v1/games/{id}", "Abandon an unfinished game",
    Access.PLAYER, Nothing, None,
    (allow_actions(GAMES, "GetItem", "DeleteItem"),),
    status=204, refusals=("not_found", "game_over"),
)
REVEAL = Route(
    "reveal", "POST /v1/games/{id}/reveal", "Reveal a cell",
    Access.PLAYER, requests.Reveal, replies.PlayedGame, _MOVE_GRANTS, refusals=_MOVE_REFUSALS,
)
FLAG = Route(
    "flag", "POST /v1/games/{id}/flag", "Set or clear a flag",
    Access.PLAYER, requests.Flag, replies.PlayedGame, _MOVE_GRANTS, refusals=_MOVE_REFUSALS[:-1],
)
MOVES = Route(
    "moves", "POST /v1/games/{id}/moves", "Make a batch of moves, whole or not at all",
    Access.PLAYER, requests.Batch, replies.PlayedGame, _MOVE_GRANTS, refusals=_MOVE_REFUSALS,
)
REPLAY = Route(
    "replay", "GET /v1/games/{id}/replay", "The replay of your finished game, or of a ranked win",
    Access.OPTIONAL, Nothing, replies.Replay,
    (allow_actions(GAMES, "GetItem"), allow_actions(PLAYERS, "GetItem")),
    refusals=("not_found", "game_in_progress"),
)
LEADERBOARD = Route(
    "leaderboard", "GET /v1/leaderboards/{difficulty}", "A page of a leaderboard",
    Access.PUBLIC, requests.LeaderboardPageQuery, replies.Leaderboard, _LEADERBOARD_GRANTS,
)
MY_RANK = Route(
    "my_rank", "GET /v1/leaderboards/{difficulty}/me", "Your place, and the players around you",
    Access.PLAYER, requests.LeaderboardAroundQuery, replies.MyLeaderboard, _LEADERBOARD_GRANTS,
)
CONFIG = Route(
    "config", "GET /v1/config", "Presets, modes, limits and the identity provider",
    Access.PUBLIC, Nothing, replies.Config, needs_sign_in=True,
)
# fmt: on

ROUTES: tuple[Route[Any], ...] = tuple(
    route for route in globals().values() if isinstance(route, Route)
)
