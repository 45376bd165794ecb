"""What the routes for players answer."""

from typing_extensions import TypedDict

from minesweeper.api.replies import Cursor, DifficultyName, ModeName, PlayerName


class Session(TypedDict):
    player: PlayerName
    access_token: str
    """Send it as `Authorization: Bearer <access_token>`, or as a socket message's `token`."""
    expires_in: int
    """The access token's life, in seconds."""
    refresh_token: str
    """Gets new access tokens until it is revoked. Keep it: a guest has no other way back in."""


class AccountSession(Session):
    linked: bool
    """The account's player is the guest whose refresh token was given."""


class Stat(TypedDict):
    """A player's finished games at one difficulty and mode, without practice games, daily
    challenges and matches. It follows a game's end after a short delay."""

    difficulty: DifficultyName
    mode: ModeName
    played: int
    """How many games they finished."""
    won: int
    """How many of those they won, ranked or not."""
    best_ms: int | None
    """The time of their fastest ranked win, in milliseconds. Null without one."""
    best_bbbv_per_s: float | None
    """The highest 3BV a second among their ranked wins. Null without one; wins that release 1.0
    stored count only after a rebuild."""


class PlayerRating(TypedDict):
    """Listed once the player has had a rated duel at this difficulty."""

    difficulty: DifficultyName
    rating: int
    """In points, starting from 1500. A newcomer's moves fast, and a regular's slowly."""
    matches: int
    """How many rated duels they have had at this difficulty."""
    held: bool
    """It is off the ladder until a moderator approves it, as is any that has reached 1800 unless
    its player is trusted. That is no accusation."""


class PuzzleStats(TypedDict):
    """Of rated puzzles, so without `my_mistakes`."""

    rating: int
    """In points, starting from 1500. It is on no leaderboard, since a solver would top it."""
    solved: int
    """How many you answered correctly."""
    tried: int
    """How many you answered."""


class Profile(TypedDict):
    id: str
    name: str
    created_at: str
    moderator: bool
    """You may call the routes under `/v1/moderation`."""
    banned: bool
    """A moderator has banned you: you can play, but nothing of yours ranks."""
    name_locked: bool
    """A moderator has replaced your name, and you cannot change it."""
    stats: list[Stat]
    """One for each difficulty and mode in which you have finished a game."""
    ratings: list[PlayerRating]
    puzzles: PuzzleStats


class FollowingPage(TypedDict):
    players: list[PlayerName]
    """In the order of their ids."""
    cursor: Cursor
