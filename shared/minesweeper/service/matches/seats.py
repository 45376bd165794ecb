"""Making a match and changing its seats: what private matches, duels and rematches share."""

from __future__ import annotations

from contextlib import suppress

from minesweeper.engine.dealing import DealFailed
from minesweeper.engine.game import Game
from minesweeper.engine.match import Match, Seat, opening_game
from minesweeper.engine.rules import PRESETS, Difficulty
from minesweeper.service.backend import Backend
from minesweeper.service.ids import fingerprint
from minesweeper.service.matches.current import Snapshot
from minesweeper.storage.dynamo.database import Write
from minesweeper.storage.games.stored_game import POSITIONS_PER_MS
from minesweeper.storage.matches import match_lists, matches
from minesweeper.storage.matches.stored_match import Entrant, StoredMatch
from minesweeper.storage.players.players import Player

WAIT_MS = 60 * 60 * 1000
# A race for a seat is lost only to someone who got theirs, so it is worth running again for as
# long as the request's time budget lasts.
SEAT_ATTEMPTS = 50


def deal(backend: Backend, difficulty: Difficulty) -> Game:
    return deal_from(difficulty, backend.new_seed())


def deal_from(difficulty: Difficulty, seed: str) -> Game:
    """The first board, from this seed on, whose centre leaves half of the safe cells to play."""
    rows, cols, mines = PRESETS[difficulty]
    while True:
        with suppress(DealFailed):
            game = opening_game(difficulty, seed)
            if 2 * game.board.opened.bit_count() <= rows * cols - mines:
                return game
        seed = fingerprint(seed)[:32]


def new_match(
    match_id: str, host: Player, difficulty: Difficulty, game: Game, seats: int, now: int, nth: int
) -> StoredMatch:
    """`nth` counts the host's new games, and orders those of one millisecond."""
    match = Match(difficulty, seats, (Seat(game),), now + WAIT_MS)
    return StoredMatch(
        match_id, now * POSITIONS_PER_MS + nth, match, (Entrant(host.id, host.name),)
    )


def seat_writes(player: Player, stored: StoredMatch) -> list[Write]:
    """The check keeps a seat from slipping in behind an erasure or a forced rename."""
    return [match_lists.check_name(player), match_lists.put_listing(player.id, stored)]


def take_seat(backend: Backend, current: Snapshot, player: Player, *also: Write) -> Snapshot:
    before, now = current
    after = before._replace(
        match=before.match.join(now),
        entrants=(*before.entrants, Entrant(player.id, player.name)),
        lobby=before.lobby._replace(changed_at=now),
    )
    return save_lobby(backend, current, after, *seat_writes(player, after), *also)


def without_seat(stored: StoredMatch, index: int, now: int) -> tuple[StoredMatch, Write]:
    """The waiting match with this seat free, and the write that takes it off its player's list."""
    after = stored._replace(
        match=stored.match.free(index),
        entrants=stored.entrants[:index] + stored.entrants[index + 1 :],
        lobby=stored.lobby._replace(changed_at=now),
    )
    return after, match_lists.delete_listing(stored.entrants[index].player_id, stored)


def save_lobby(backend: Backend, current: Snapshot, after: StoredMatch, *also: Write) -> Snapshot:
    """Store a change to a waiting match. Raises ConditionFailed.

    The start or cancellation of a rematch is written to the match before it too, and so reaches
    those who watch that one.
    """
    db = backend.db
    after, write = matches.put_revised(current.stored, after)
    if after.previous_id and not after.match.waiting:
        last = matches.load(db, after.previous_id)
        if last and last.rematch and last.rematch.match_id == after.id:
            also = (*also, matches.put_revised(last, last._replace(rematch=after.link))[1])
    if also:
        db.transact([write, *also])
    else:
        db.write(write)
    return Snapshot(after, current.now)
