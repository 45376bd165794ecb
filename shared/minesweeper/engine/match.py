"""A match: a race on one board, each seat with a copy of its own. Immutable, like a game.

Nothing here needs a timer: the countdown and the time limit follow from the `now` handed in.
"""

from __future__ import annotations

from collections.abc import Iterable
from enum import StrEnum
from typing import NamedTuple

from minesweeper.engine.arrivals import TICK_MS
from minesweeper.engine.game import Game
from minesweeper.engine.moves import Action, Move
from minesweeper.engine.rules import PRESETS, Difficulty, Mode
from minesweeper.engine.timer import Timer

MIN_SEATS = 2
MAX_SEATS = 8
COUNTDOWN_MS = 5000
TIME_LIMITS_MS = {
    Difficulty.BEGINNER: 3 * 60_000,
    Difficulty.INTERMEDIATE: 10 * 60_000,
    Difficulty.EXPERT: 20 * 60_000,
}


class MatchStatus(StrEnum):
    WAITING = "waiting"
    COUNTDOWN = "countdown"
    PLAYING = "playing"
    FINISHED = "finished"
    CANCELLED = "cancelled"


class SeatState(StrEnum):
    PLAYING = "playing"
    CLEARED = "cleared"
    EXPLODED = "exploded"
    RESIGNED = "resigned"


class Reason(StrEnum):
    CLEARED = "cleared"
    LAST_STANDING = "last_standing"
    TIMEOUT = "timeout"


class Result(NamedTuple):
    reason: Reason
    winner: int | None
    """A seat's index, or None for a tie."""


class Seat(NamedTuple):
    game: Game
    resigned_at: int | None = None

    @property
    def state(self) -> SeatState:
        if self.game.finished:
            return SeatState.EXPLODED if self.game.board.exploded else SeatState.CLEARED
        return SeatState.PLAYING if self.resigned_at is None else SeatState.RESIGNED

    @property
    def ended(self) -> bool:
        return self.game.finished or self.resigned_at is not None

    @property
    def opened(self) -> int:
        return self.game.board.opened.bit_count()

    @property
    def time_ms(self) -> int | None:
        """From the start to the end of this seat's race."""
        return self.game.timer.elapsed_ms(self.resigned_at or 0) if self.ended else None


def opening_game(difficulty: Difficulty, seed: str) -> Game:
    """A no-guess board with its centre open. Raises DealFailed."""
    size = PRESETS[difficulty]
    centre = Move(Action.REVEAL, size.rows // 2, size.cols // 2, 0)
    return Game.seeded(size, seed, Mode.NO_GUESS).play(centre, 0)


class Match(NamedTuple):
    difficulty: Difficulty
    capacity: int
    seats: tuple[Seat, ...]
    """The host's is the first."""
    waits_until: int
    """When it is cancelled, unless it has been started."""
    starts_at: int | None = None
    ended_at: int | None = None
    result: Result | None = None
    """A match that ended without one was cancelled."""

    @property
    def ended(self) -> bool:
        return self.ended_at is not None

    @property
    def waiting(self) -> bool:
        return self.starts_at is None and self.ended_at is None

    @property
    def ends_at(self) -> int | None:
        """When time runs out."""
        return None if self.starts_at is None else self.starts_at + TIME_LIMITS_MS[self.difficulty]

    @property
    def ended_seats(self) -> int:
        return sum(seat.ended for seat in self.seats)

    def status(self, now: int) -> MatchStatus:
        if self.ended_at is not None:
            return MatchStatus.FINISHED if self.result else MatchStatus.CANCELLED
        if self.starts_at is None:
            return MatchStatus.WAITING
        return MatchStatus.COUNTDOWN if now < self.starts_at else MatchStatus.PLAYING

    def at(self, now: int) -> Match:
        """This same match, unless its time to wait or to play has run out."""
        ends_at = self.ends_at
        if self.ended or now < (self.waits_until if ends_at is None else ends_at):
            return self
        if ends_at is None:
            return self.cancel(self.waits_until)
        opened = {index: seat.opened for index, seat in enumerate(self.seats) if not seat.ended}
        leaders = [index for index, count in opened.items() if count == max(opened.values())]
        result = Result(Reason.TIMEOUT, leaders[0] if len(leaders) == 1 else None)
        return self._replace(ended_at=ends_at, result=result)

    def join(self, now: int) -> Match:
        """For a waiting match. Filling the last seat starts the countdown."""
        joined = self._replace(seats=(*self.seats, self.seats[0]))
        return joined.start(now) if len(joined.seats) == self.capacity else joined

    def free(self, index: int) -> Match:
        return self._replace(seats=self.seats[:index] + self.seats[index + 1 :])

    def cancel(self, now: int) -> Match:
        return self._replace(ended_at=now)

    def start(self, now: int) -> Match:
        timer = Timer(now + COUNTDOWN_MS)
        seats = tuple(Seat(seat.game._replace(timer=timer)) for seat in self.seats)
        return self._replace(seats=seats, starts_at=timer.started_at)

    def play(self, index: int, moves: Iterable[Move], now: int) -> Match:
        # All seats share one stored item, which huge times would bloat for everyone.
        latest = TIME_LIMITS_MS[self.difficulty]
        bounded = (m._replace(t_ms=latest) if (m.t_ms or 0) > latest else m for m in moves)
        return self._with_seat(index, Seat(self.seats[index].game.play_all(bounded, now)), now)

    def last_event_at(self, index: int) -> int:
        """The latest of the start, this seat's last move (to a tick) and any seat's end."""
        arrivals = self.seats[index].game.log.arrivals
        moved_ms = arrivals.last_tick * TICK_MS if arrivals else 0
        return (self.starts_at or 0) + max(moved_ms, *[seat.time_ms or 0 for seat in self.seats])

    def resign(self, index: int, now: int) -> Match:
        return self._with_seat(index, self.seats[index]._replace(resigned_at=now), now)

    def places(self) -> list[int]:
        """The winner, then those still in, then those out, each by open cells. Ties share one."""
        winner = self.result.winner if self.result else None
        scores = [(i == winner, not seat.ended, seat.opened) for i, seat in enumerate(self.seats)]
        return [1 + sum(other > score for other in scores) for score in scores]

    def stopped_game(self, index: int) -> Game:
        """Of an ended match: the seat's game, its clock stopped where its race ended."""
        game, resigned_at = self.seats[index]
        if game.finished:
            return game
        return game._replace(timer=game.timer.stop(resigned_at or self.ended_at or 0))

    def _with_seat(self, index: int, seat: Seat, now: int) -> Match:
        seats = (*self.seats[:index], seat, *self.seats[index + 1 :])
        match = self._replace(seats=seats)
        if not seat.ended:
            return match
        if seat.state is SeatState.CLEARED:
            return match._replace(ended_at=now, result=Result(Reason.CLEARED, index))
        left = [other for other, still in enumerate(seats) if not still.ended]
        if len(left) == 1:
            return match._replace(ended_at=now, result=Result(Reason.LAST_STANDING, left[0]))
        return match
