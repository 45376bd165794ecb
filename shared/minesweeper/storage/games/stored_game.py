"""A game as the platform keeps it, and its one item."""

from __future__ import annotations

from enum import StrEnum
from typing import NamedTuple

from minesweeper.engine import varint
from minesweeper.engine.clicks import Clicks, count_clicks
from minesweeper.engine.game import Game, Takeover
from minesweeper.engine.rules import Difficulty
from minesweeper.storage.dynamo.items import (
    FORMAT,
    TRUE,
    Format,
    Item,
    number,
    read_number,
    text,
    ttl,
)
from minesweeper.storage.dynamo.schema import EXPIRES
from minesweeper.storage.errors import Damaged
from minesweeper.storage.games import game_bytes
from minesweeper.storage.games.last_request import LastRequest, pack, unpack

GAME = Format("game", 4)

# Attribute names are short because writes are billed by the kilobyte.
ID = "i"
LIST = "p"
LIST_POSITION = "c"
POSITION = "e"
DIFFICULTY = "d"
TOUCHED_AT = "t"
VERSION = "v"
STATE = "b"
STATUS = "s"
PRACTICE = "n"
LAST_REQUEST = "l"
SUSPICIONS = "u"
WIN_STATUS = "m"
BANNED = "k"
REVISION = "r"
HELD = "h"
TRUSTED = "w"
ASSISTED = "a"
SHARED = "o"
DAILY = "y"
ABANDONED = "z"
COPIED_MOVES = "j"
COPIED_BBBV = "q"
CLICKS = "cl"
IMPORTED_FORMAT = "g"
IMPORTED_PROGRAM = "gp"

LIFETIME_MS = 7 * 24 * 60 * 60 * 1000
# A game's position counts thousandths of a millisecond, which orders games begun in the same one.
POSITIONS_PER_MS = 1000
# A finished game is listed by its finish. Formats 1 and 2 listed it by its position, in the same
# index. Finishes take fewer places a millisecond, so up to the year 2128 they lie below this and
# positions above it: the index alone shows which games have yet to be listed by their finish.
FINISHES_BELOW = 10**15
_FINISHES_PER_MS = 200


class GameList(StrEnum):
    """A player's unfinished games are indexed apart from the finished ones."""

    PLAYING = "playing"
    FINISHED = "finished"

    def key_for(self, player_id: str) -> str:
        return f"{self[0]}#{player_id}"


class WinStatus(StrEnum):
    APPROVED = "approved"
    REMOVED = "removed"


class Moderation(NamedTuple):
    """Kept on the game, so that rebuilding the leaderboards keeps it."""

    suspicions: tuple[str, ...] = ()
    status: WinStatus | None = None
    """None until a moderator rules on the win."""
    banned: bool = False
    revision: int = 0
    """Counts every change to a finished game."""
    held: bool = False
    """The win needs a moderator's approval to rank, unless its player is trusted."""
    trusted: bool = False
    """Like `banned`, a copy from the player, so that a move need not read them."""


class Imported(NamedTuple):
    """The recording that a game was read from."""

    format: str
    program: str


class StoredGame(NamedTuple):
    id: str
    player_id: str
    position: int
    difficulty: Difficulty
    practice: bool
    game: Game
    touched_at: int
    version: int = 0
    last_request: LastRequest | None = None
    moderation: Moderation = Moderation()
    assisted: bool = False
    """The player took a hint."""
    shared: bool = False
    """The player made the replay public."""
    daily: int | None = None
    """For a daily challenge, its UTC day, counted from the Unix epoch."""
    abandoned: bool = False
    """A daily game is marked and not deleted, since its item is what bars a second attempt."""
    counted_clicks: Clicks | None = None
    """Kept by the last move, so that a page of games replays none. It follows from the log, so an
    item of any format may lack it, and a release that drops it loses nothing."""
    imported: Imported | None = None

    @property
    def clicks(self) -> Clicks:
        return self.counted_clicks or count_clicks(self.game)

    @property
    def created_at(self) -> int:
        return self.position // POSITIONS_PER_MS

    @property
    def finished_at(self) -> int:
        """For a finished game: when its last move came."""
        return self.touched_at

    @property
    def expires_at(self) -> int | None:
        return None if self.game.finished else self.touched_at + LIFETIME_MS

    @property
    def game_list(self) -> GameList:
        return GameList.FINISHED if self.game.finished else GameList.PLAYING

    @property
    def list_position(self) -> int:
        if not self.game.finished:
            return self.position
        return self.finished_at * _FINISHES_PER_MS + self.position % _FINISHES_PER_MS

    def expired(self, now: int) -> bool:
        """DynamoDB's TTL deletes up to days late, and returns the item until then."""
        return self.abandoned or (not self.game.finished and now >= self.touched_at + LIFETIME_MS)


def to_item(stored: StoredGame) -> Item:
    item: Item = {
        **GAME.attribute,
        ID: text(stored.id),
        LIST: text(stored.game_list.key_for(stored.player_id)),
        LIST_POSITION: number(stored.list_position),
        DIFFICULTY: text(stored.difficulty.value),
        TOUCHED_AT: number(stored.touched_at),
        VERSION: number(stored.version),
        STATE: {"B": game_bytes.encode(stored.game)},
    }
    moderation = stored.moderation
    if stored.expires_at is None:
        # Only a finished game has a status: the stream's filter looks for it.
        item[STATUS] = text(stored.game.status.value)
        item[REVISION] = number(moderation.revision)
        item[POSITION] = number(stored.position)
    else:
        item[EXPIRES] = ttl(stored.expires_at)
    if stored.last_request:
        item[LAST_REQUEST] = {"B": pack(stored.last_request)}
    if stored.daily is not None:
        item[DAILY] = number(stored.daily)
    if takeover := stored.game.takeover:
        item[COPIED_MOVES], item[COPIED_BBBV] = map(number, takeover)
    if stored.counted_clicks:
        item[CLICKS] = {"B": b"".join(map(varint.encode, stored.counted_clicks))}
    if stored.imported:
        item[IMPORTED_FORMAT], item[IMPORTED_PROGRAM] = map(text, stored.imported)
    if moderation.suspicions:
        item[SUSPICIONS] = text(",".join(moderation.suspicions))
    if moderation.status:
        item[WIN_STATUS] = text(moderation.status.value)
    flags = {
        PRACTICE: stored.practice,
        ASSISTED: stored.assisted,
        SHARED: stored.shared,
        ABANDONED: stored.abandoned,
        BANNED: moderation.banned,
        HELD: moderation.held,
        TRUSTED: moderation.trusted,
    }
    return item | {name: TRUE for name, is_set in flags.items() if is_set}


def from_item(item: Item) -> StoredGame:
    GAME.check(item)
    try:
        game = game_bytes.decode(item[STATE]["B"], read_number(item, FORMAT))
        last_request = unpack(item[LAST_REQUEST]["B"]) if LAST_REQUEST in item else None
    except Damaged as error:
        raise Damaged(f"Game {id_of(item)} is damaged: {error}.") from None
    if COPIED_MOVES in item:
        takeover = Takeover(read_number(item, COPIED_MOVES), read_number(item, COPIED_BBBV))
        game = game._replace(takeover=takeover)
    imported = None
    if IMPORTED_FORMAT in item:
        imported = Imported(item[IMPORTED_FORMAT]["S"], item[IMPORTED_PROGRAM]["S"])
    return StoredGame(
        id_of(item),
        owner_of(item),
        read_number(item, POSITION if POSITION in item else LIST_POSITION),
        Difficulty(item[DIFFICULTY]["S"]),
        PRACTICE in item,
        game,
        int(item[TOUCHED_AT]["N"]),
        int(item[VERSION]["N"]),
        last_request,
        Moderation(
            tuple(item[SUSPICIONS]["S"].split(",")) if SUSPICIONS in item else (),
            WinStatus(item[WIN_STATUS]["S"]) if WIN_STATUS in item else None,
            BANNED in item,
            read_number(item, REVISION),
            HELD in item,
            TRUSTED in item,
        ),
        ASSISTED in item,
        SHARED in item,
        read_number(item, DAILY) if DAILY in item else None,
        ABANDONED in item,
        counted_clicks=Clicks(*varint.decode_all(item[CLICKS]["B"])) if CLICKS in item else None,
        imported=imported,
    )


def id_of(item: Item) -> str:
    game_id: str = item[ID]["S"]
    return game_id


def owner_of(item: Item) -> str:
    game_list: str = item[LIST]["S"]
    return game_list.partition("#")[2]
