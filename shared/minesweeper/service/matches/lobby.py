"""Private matches before they begin: creating, joining, starting and asking for a rematch."""

from __future__ import annotations

from functools import cache

from minesweeper.engine.match import MIN_SEATS, MatchStatus
from minesweeper.engine.rules import Difficulty
from minesweeper.service.backend import Backend
from minesweeper.service.errors import Forbidden
from minesweeper.service.games.start import count_new_game
from minesweeper.service.ids import derived_id, new_id
from minesweeper.service.matches.conflicts import MatchFull, MatchInProgress, MatchOver, NotStarted
from minesweeper.service.matches.current import Snapshot, find, read, refresh
from minesweeper.service.matches.seats import (
    SEAT_ATTEMPTS,
    deal,
    new_match,
    seat_writes,
    take_seat,
)
from minesweeper.service.players.lookup import load_caller
from minesweeper.storage.matches import matches


def create(
    backend: Backend,
    player_id: str,
    difficulty: Difficulty,
    seats: int,
    show_boards: bool,
    idempotency_key: str = "",
) -> Snapshot:
    db = backend.db
    match_id = derived_id(f"match|{player_id}|{idempotency_key}") if idempotency_key else new_id()
    count = cache(lambda: count_new_game(backend.db, player_id, backend.clock())[1])

    def attempt() -> Snapshot:
        host = load_caller(backend, player_id)
        # A repeated request, this very write sent twice, or an expired match that had the key.
        earlier = matches.load(db, match_id)
        if earlier and (current := refresh(backend, earlier)):
            return current
        nth, game, now = count(), deal(backend, difficulty), backend.clock()
        stored = new_match(match_id, host, difficulty, game, seats, now, nth)
        stored = stored._replace(show_boards=show_boards)
        stored, write = (
            matches.put_revised(earlier, stored) if earlier else (stored, matches.put_new(stored))
        )
        db.transact([write, *seat_writes(host, stored)])
        return Snapshot(stored, now)

    return db.retry_on_conflict(attempt)


def join(backend: Backend, player_id: str, match_id: str) -> Snapshot:
    return backend.db.retry_on_conflict(
        lambda: _join(backend, player_id, read(backend, match_id)), SEAT_ATTEMPTS
    )


def start(backend: Backend, player_id: str, match_id: str) -> Snapshot:
    def attempt() -> Snapshot:
        stored, now = current = read(backend, match_id)
        if stored.seat_of(player_id) != 0:
            raise Forbidden("Only the host can start a match.")
        if stored.match.ended:
            raise MatchOver("This match has ended.", current, player_id)
        if not stored.match.waiting:
            return current
        if len(stored.entrants) < MIN_SEATS:
            raise NotStarted(
                "A match needs two players: nobody has joined yet.", current, player_id
            )
        started = stored._replace(match=stored.match.start(now))
        return Snapshot(matches.replace(backend.db, stored, started), now)

    return backend.db.retry_on_conflict(attempt)


def rematch(backend: Backend, player_id: str, match_id: str) -> Snapshot:
    count = cache(lambda: count_new_game(backend.db, player_id, backend.clock())[1])

    def attempt() -> Snapshot:
        last, _ = current = read(backend, match_id)
        if last.seat_of(player_id) is None:
            raise Forbidden("Only the players of a match can ask for a rematch.")
        if not last.match.ended:
            raise MatchInProgress("This match has not ended yet.", current, player_id)
        # One that was cancelled is replaced, or its host could end all rematches by a slip.
        following = find(backend, last.next_id)
        if following and following.stored.match.status(following.now) != MatchStatus.CANCELLED:
            return _join(backend, player_id, following)

        difficulty, host = last.match.difficulty, load_caller(backend, player_id)
        nth, game, now = count(), deal(backend, difficulty), backend.clock()
        stored = new_match(new_id(), host, difficulty, game, last.match.capacity, now, nth)
        stored = stored._replace(show_boards=last.show_boards)
        _, link = matches.put_revised(last, last._replace(next_id=stored.id))
        backend.db.transact([link, matches.put_new(stored), *seat_writes(host, stored)])
        return Snapshot(stored, now)

    return backend.db.retry_on_conflict(attempt, SEAT_ATTEMPTS)


def _join(backend: Backend, player_id: str, current: Snapshot) -> Snapshot:
    stored = current.stored
    if stored.seat_of(player_id) is not None:
        return current
    if stored.match.ended:
        raise MatchOver("This match has ended.", current, player_id)
    if not stored.match.waiting:
        raise MatchFull("This match has started without you. You can watch it.", current, player_id)
    if stored.rated:
        raise Forbidden("A rated duel takes no invitation. Ask for one: POST /v1/matches/quick.")
    return take_seat(backend, current, load_caller(backend, player_id))
