"""Players who take an opponent and then do not play must wait before they search again."""

from __future__ import annotations

from collections.abc import Iterable

from minesweeper.engine.match import Reason, Seat
from minesweeper.service.errors import RateLimited
from minesweeper.storage.matches.quick_queue import Pointer
from minesweeper.storage.matches.stored_match import StoredMatch

NO_SHOWS = 3
WITHIN_MS = 60 * 60_000
WAIT_MS = 10 * 60_000


def has_moved(seat: Seat) -> bool:
    """The first move of each log is the server's opening of the centre."""
    return seat.game.log.length > 1


def no_shows_of(pointer: Pointer, duels: Iterable[StoredMatch]) -> tuple[int, ...]:
    """The times of the latest ones, with any in the duels that the pointer names.

    A player has one duel at a time, so the next search sees each of them, and no worker is needed.
    """
    times = list(pointer.no_shows)
    for stored in duels:
        match, index = stored.match, stored.seat_of(pointer.player_id)
        if match.result and index is not None and not has_moved(seat := match.seats[index]):
            gave_up = seat.resigned_at is not None or match.result.reason is Reason.TIMEOUT
            times += [match.ended_at or 0] * gave_up
    return tuple(sorted(times)[-NO_SHOWS:])


def check_may_search(no_shows: tuple[int, ...], now: int) -> None:
    too_many = len(no_shows) == NO_SHOWS and no_shows[-1] - no_shows[0] <= WITHIN_MS
    if too_many and (wait_ms := no_shows[-1] + WAIT_MS - now) > 0:
        minutes = -(-wait_ms // 60_000)
        raise RateLimited(
            "Three of your duels within an hour ended before you made a move. "
            f"You can search again in {minutes} minute{'s' * (minutes > 1)}.",
            wait_ms,
        )
