"""What the routes for players answer."""

from typing_extensions import TypedDict

from minesweeper.api.replies import DifficultyName, PlayerName


class Session(TypedDict):
    """`expires_in` is the access token's life in seconds. The refresh token does not expire."""

    player: PlayerName
    access_token: str
    expires_in: int
    refresh_token: str


class AccountSession(Session):
    """`linked` is true when the account's player is the guest whose refresh token was given."""

    linked: bool


class Stat(TypedDict):
    difficulty: DifficultyName
    mode: str
    played: int
    won: int
    best_ms: int | None
    best_bbbv_per_s: float | None


class PlayerRating(TypedDict):
    """Listed once the player has had a rated match. Until then a rating is 1500."""

    difficulty: DifficultyName
    rating: int
    matches: int


class Profile(TypedDict):
    id: str
    name: str
    created_at: str
    moderator: bool
    stats: list[Stat]
    ratings: list[PlayerRating]
