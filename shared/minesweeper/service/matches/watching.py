"""Watching a match over a socket, and pushing its changes."""

from __future__ import annotations

from collections.abc import Callable

from minesweeper.engine.match import MAX_SEATS
from minesweeper.service.backend import Backend
from minesweeper.service.callers import Caller
from minesweeper.service.errors import RateLimited
from minesweeper.service.matches.current import Snapshot, read
from minesweeper.storage.dynamo.database import Database
from minesweeper.storage.matches import matches, watchers
from minesweeper.storage.matches.watchers import Spectator

# Anyone may take these. The reserve is for those who find them taken, and hold none themselves.
OPEN_PLACES, RESERVED_PLACES = 100, 25
# A network gets no reserved place once so many of its callers are watching.
CALLERS_PER_NETWORK = 10
_TRY_AGAIN_MS = 30_000


def watch(backend: Backend, connection_id: str, caller: Caller, match_id: str) -> Snapshot:
    """If it is refused, the socket goes on watching what it did."""
    db = backend.db
    stored, now = read(backend, match_id)
    if stored.seat_of(caller.id) is not None:
        _add_player(backend, match_id, caller.id, connection_id, now)
    else:
        spectator = Spectator.of(match_id, connection_id, *caller)
        db.retry_on_conflict(lambda: _add_spectator(db, match_id, spectator, now))
    if (earlier := watchers.watched_by(db, connection_id)) != match_id:
        _stop_watching(db, connection_id, earlier)
        watchers.set_watched(db, connection_id, match_id, now)
    # Read again: a change since the first read may have been pushed without this socket.
    return read(backend, match_id)


def unwatch(backend: Backend, connection_id: str) -> None:
    if match_id := watchers.watched_by(backend.db, connection_id):
        _stop_watching(backend.db, connection_id, match_id)
        watchers.forget_socket(backend.db, connection_id)


def push(backend: Backend, match_id: str, render: Callable[[Snapshot], str]) -> None:
    """Sends the match as it is now, which may be newer than the change that called for it."""
    if backend.sockets is None:
        return
    watching = watchers.load(backend.db, match_id)
    if watching.connection_ids and (stored := matches.load(backend.db, match_id)):
        text = render(Snapshot(stored, backend.clock()))
        watchers.remove(backend.db, watching, backend.sockets.send(watching.connection_ids, text))


def _add_spectator(db: Database, match_id: str, new: Spectator, now: int) -> None:
    present = watchers.load(db, match_id).spectators
    neighbours = {it.caller for it in present if it.network == new.network}
    if own := [it for it in present if it.connection_id == new.connection_id]:
        # It keeps its one place, whichever token it sends now.
        new = own[0]
    elif len(present) >= OPEN_PLACES and (
        len(present) >= OPEN_PLACES + RESERVED_PLACES
        or len(neighbours) >= CALLERS_PER_NETWORK
        or any(it.caller == new.caller for it in present)
    ):
        message = f"This match has {len(present)} spectators. Poll GET /v1/matches/{match_id}."
        raise RateLimited(message, _TRY_AGAIN_MS)
    # The reserve is given out one place at a time, so that a burst cannot get past its rules.
    watchers.add_spectator(db, match_id, new, max(OPEN_PLACES, len(present) + 1), now)


def _add_player(
    backend: Backend, match_id: str, player_id: str, connection_id: str, now: int
) -> None:
    db = backend.db
    db.retry_on_conflict(lambda: watchers.add_player(db, match_id, player_id, connection_id, now))
    watching = watchers.load(db, match_id)
    # One who came by the invitation watched before joining.
    watchers.remove(db, watching._replace(players={}), [connection_id])
    # Or joining, watching and leaving would get any number past the limit on spectators.
    if len(watching.players) > MAX_SEATS:
        entrants = read(backend, match_id).stored.entrants
        watchers.keep_only(db, watching, [entrant.player_id for entrant in entrants])


def _stop_watching(db: Database, connection_id: str, match_id: str | None) -> None:
    if match_id:
        watchers.remove(db, watchers.load(db, match_id), [connection_id])
