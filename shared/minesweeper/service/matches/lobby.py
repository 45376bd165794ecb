"""Private matches before they begin: creating, joining, removing, starting and rematches."""

from __future__ import annotations

from functools import cache

from minesweeper.engine.match import MIN_SEATS, MatchStatus
from minesweeper.engine.rules import Difficulty
from minesweeper.service.backend import Backend
from minesweeper.service.errors import Forbidden, Invalid, NotFound, key_reused
from minesweeper.service.games.start import count_new_game
from minesweeper.service.ids import derived_id, new_id
from minesweeper.service.matches.conflicts import MatchFull, MatchInProgress, MatchOver, NotStarted
from minesweeper.service.matches.current import Snapshot, find, read, refresh
from minesweeper.service.matches.seats import (
    SEAT_ATTEMPTS,
    deal,
    new_match,
    save_lobby,
    seat_writes,
    take_seat,
    without_seat,
)
from minesweeper.service.players.lookup import load_caller
from minesweeper.service.players.own_ids import load_with_id_secret, own_id
from minesweeper.storage.dynamo.database import Write
from minesweeper.storage.matches import match_lists, matches
from minesweeper.storage.matches.lobby import Lobby, Returning
from minesweeper.storage.matches.match_lists import MatchList
from minesweeper.storage.matches.stored_match import StoredMatch
from minesweeper.storage.players import players
from minesweeper.storage.players.players import Player

# Their ids are in the match's item.
MAX_REMOVED = 50


def create(
    backend: Backend,
    player_id: str,
    difficulty: Difficulty,
    seats: int,
    show_boards: bool,
    idempotency_key: str = "",
) -> Snapshot:
    db = backend.db
    match_id = _id_for(backend, player_id, idempotency_key) if idempotency_key else new_id()
    count = cache(lambda: count_new_game(backend.db, player_id, backend.clock())[1])

    def attempt() -> Snapshot:
        host = load_caller(backend, player_id)
        # A repeated request, this very write sent twice, or an expired match that had the key.
        earlier = matches.load(db, match_id)
        if earlier and (current := refresh(backend, earlier)):
            made = (earlier.match.difficulty, earlier.match.capacity, earlier.show_boards)
            if made != (difficulty, seats, show_boards):
                raise key_reused()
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


def _id_for(backend: Backend, player_id: str, key: str) -> str:
    host = load_with_id_secret(backend, player_id)
    if host.id_secret_added_at:
        # A match from before the host had a secret is stored under a plain hash.
        older = matches.load(backend.db, derived_id(f"match|{player_id}|{key}"))
        if older and refresh(backend, older):
            return older.id
    return own_id(host, "match", key)


def join(backend: Backend, player_id: str, match_id: str) -> Snapshot:
    return backend.db.retry_on_conflict(
        lambda: _join(backend, player_id, read(backend, match_id)), SEAT_ATTEMPTS
    )


def start(backend: Backend, player_id: str, match_id: str) -> Snapshot:
    def attempt() -> Snapshot:
        stored, now = current = read(backend, match_id)
        if (seat := stored.seat_of(player_id)) is None:
            raise Forbidden("Only a player who has a seat can start a match.")
        if stored.match.ended:
            raise MatchOver("This match has ended.", current, player_id)
        if not stored.match.waiting:
            return current
        if (anyone_at := stored.anyone_starts_at) is None:
            raise NotStarted(
                "A match needs two players: nobody has joined yet.", current, player_id
            )
        if seat != 0 and now < anyone_at:
            raise Forbidden(f"Only the host can start this match for {_seconds(anyone_at - now)}.")
        return save_lobby(backend, current, stored._replace(match=stored.match.start(now)))

    return backend.db.retry_on_conflict(attempt, SEAT_ATTEMPTS)


def remove(backend: Backend, host_id: str, match_id: str, player_id: str) -> Snapshot:
    """Frees the seat that the player has, or that a rematch keeps for them."""

    def attempt() -> Snapshot:
        stored, now = current = read(backend, match_id)
        if stored.seat_of(host_id) != 0:
            raise Forbidden("Only the host can remove a player.")
        if player_id == host_id:
            raise Invalid(("player_id", "is the host's own: leave to cancel the match"))
        if stored.match.ended:
            raise MatchOver("This match has ended.", current, host_id)
        if not stored.match.waiting:
            raise MatchInProgress(
                "This match has started, so all keep their seats.", current, host_id
            )
        if player_id in stored.lobby.removed:
            return current
        if len(stored.lobby.removed) >= MAX_REMOVED:
            raise Forbidden(
                f"You have removed {MAX_REMOVED} players. Make a match with a new link."
            )

        writes = []
        if (seat := stored.seat_of(player_id)) is not None:
            stored, unlisting = without_seat(stored, seat, now)
            writes.append(unlisting)
        elif not _is_awaited(stored, player_id):
            raise NotFound("That player has no seat in this match. They may have left.")
        lobby = stored.lobby.without(player_id)
        if player := players.load(backend.db, player_id):
            lobby = lobby._replace(removed=(*lobby.removed, player_id))
            writes += _lobby_writes(player, stored)
        return save_lobby(backend, current, stored._replace(lobby=lobby), *writes)

    return backend.db.retry_on_conflict(attempt, SEAT_ATTEMPTS)


def rematch(backend: Backend, player_id: str, match_id: str) -> Snapshot:
    db = backend.db
    count = cache(lambda: count_new_game(db, player_id, backend.clock())[1])

    def attempt() -> Snapshot:
        last, _ = current = read(backend, match_id)
        if last.seat_of(player_id) is None:
            raise Forbidden("Only the players of a match can ask for a rematch.")
        if not last.match.ended:
            raise MatchInProgress("This match has not ended yet.", current, player_id)
        # One that was cancelled is replaced, or its host could end all rematches by a slip.
        following = find(backend, last.rematch.match_id) if last.rematch else None
        if following and following.stored.match.status(following.now) != MatchStatus.CANCELLED:
            return _join(backend, player_id, following)

        difficulty, host = last.match.difficulty, load_caller(backend, player_id)
        ids = [it.player_id for it in last.entrants if it.player_id not in ("", player_id)]
        others = [player for id_ in ids if (player := players.load(db, id_))]
        nth, game, now = count(), deal(backend, difficulty), backend.clock()
        seats = max(MIN_SEATS, 1 + len(others))
        stored = new_match(new_id(), host, difficulty, game, seats, now, nth)._replace(
            show_boards=last.show_boards,
            previous_id=last.id,
            lobby=Lobby(returning=tuple(Returning(it.id, it.name) for it in others)),
        )
        _, link = matches.put_revised(last, last._replace(rematch=stored.link))
        kept = [write for player in others for write in _lobby_writes(player, stored)]
        db.transact([link, matches.put_new(stored), *seat_writes(host, stored), *kept])
        return Snapshot(stored, now)

    return db.retry_on_conflict(attempt, SEAT_ATTEMPTS)


def _join(backend: Backend, player_id: str, current: Snapshot) -> Snapshot:
    stored, now = current
    if stored.seat_of(player_id) is not None:
        return current
    if stored.match.ended:
        raise MatchOver("This match has ended.", current, player_id)
    if not stored.match.waiting:
        raise MatchFull("This match has started without you. You can watch it.", current, player_id)
    if stored.rated:
        raise Forbidden("A rated duel takes no invitation. Ask for one: POST /v1/matches/quick.")
    if player_id in stored.lobby.removed:
        raise Forbidden("The host has removed you from this match. You can watch it.")
    kept_ms = (stored.seats_kept_until or 0) - now
    all_kept = len(stored.entrants) + len(stored.awaited) >= stored.match.capacity
    if kept_ms > 0 and all_kept and not _is_awaited(stored, player_id):
        message = f"This rematch keeps its seats for those who played, for {_seconds(kept_ms)}."
        raise MatchFull(message, current, player_id)
    return take_seat(backend, current, load_caller(backend, player_id))


def _is_awaited(stored: StoredMatch, player_id: str) -> bool:
    return any(it.player_id == player_id for it in stored.awaited)


def _lobby_writes(player: Player, stored: StoredMatch) -> list[Write]:
    """As `seat_writes`, for a player whom the lobby names without a seat."""
    listing = match_lists.put_listing(player.id, stored, MatchList.LOBBIES)
    return [match_lists.check_name(player), listing]


def _seconds(ms: int) -> str:
    return f"another {-(-ms // 1000)} s"
