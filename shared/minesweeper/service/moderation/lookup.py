"""Finding the player, game or duel that a moderator means."""

from __future__ import annotations

import re
from typing import NamedTuple

from minesweeper.engine.game import Status
from minesweeper.service.backend import Backend
from minesweeper.service.cursors import read_cursor, write_cursor
from minesweeper.service.errors import GameInProgress, NotFound
from minesweeper.service.ids import is_id
from minesweeper.service.matches.current import read
from minesweeper.service.players.lookup import find_player
from minesweeper.storage.games import games
from minesweeper.storage.games.stored_game import StoredGame
from minesweeper.storage.matches.stored_match import StoredMatch
from minesweeper.storage.players import name_index, players
from minesweeper.storage.players.players import Player


class PlayerPage(NamedTuple):
    players: list[Player]
    cursor: str | None


def _find_game(backend: Backend, game_id: str) -> StoredGame:
    stored = games.load(backend.db, game_id) if is_id(game_id) else None
    if stored is None:
        raise NotFound(f"There is no game {game_id[:64]!a}.")
    return stored


def find_finished_game(backend: Backend, game_id: str) -> tuple[StoredGame, Player]:
    stored = _find_game(backend, game_id)
    if not stored.game.finished:
        # A moderator plays too, and must not see a live game's mines.
        raise GameInProgress(f"Game {game_id} has no replay until it has ended.")
    return stored, find_player(backend, stored.player_id)


def find_win(backend: Backend, game_id: str) -> StoredGame:
    stored = _find_game(backend, game_id)
    if stored.game.status is not Status.WON:
        raise NotFound(f"Game {game_id} is not a win: its status is {stored.game.status}.")
    return stored


def find_won_duel(backend: Backend, match_id: str) -> tuple[StoredMatch, str]:
    """With the id of its winner, whom a ruling on it is about."""
    stored = read(backend, match_id).stored
    if not stored.rated or stored.winner is None:
        raise NotFound(f"Match {match_id} is not a rated duel that has a winner.")
    if not (winner_id := stored.entrants[stored.winner].player_id):
        raise NotFound(f"The winner of duel {match_id} has been erased.")
    return stored, winner_id


def search(backend: Backend, query: str, limit: int, cursor: str | None) -> PlayerPage:
    """The player with this id, then those with a word that begins like this, exact names first.

    A name with its tag, as the web client shows it (`Sam #k5xw2`), finds that one player.
    """
    tagged = re.fullmatch(r"(.+)#([a-z2-7]{5,20})", query.strip(), re.ASCII | re.IGNORECASE)
    if tagged and not cursor:
        page = _search(backend, tagged[1], tagged[2].lower(), limit, None)
        if page.players:
            return page._replace(cursor=None)
    return _search(backend, query, "", limit, cursor)


def _search(backend: Backend, query: str, tag: str, limit: int, cursor: str | None) -> PlayerPage:
    folded = name_index.fold(query)
    scope, after = f"name#{folded}", None
    if cursor:
        position = read_cursor(scope, cursor, r"([0-9a-f]{2}){1,300}")
        after = bytes.fromhex(position).decode(errors="replace")
    listed = name_index.starting_with(backend.db, query, tag, limit + 1, after)
    as_id = query.strip().lower()
    ids = {player_id for _, player_id in listed[:limit]}
    loaded = players.load_many(backend.db, ids | {as_id} if is_id(as_id) else ids)
    found = [loaded[as_id]] if as_id in loaded and not cursor else []
    # The index may list a player under several words, and still under an earlier name.
    found += [
        player
        for position, player_id in listed[:limit]
        if (player := loaded.get(player_id))
        and player_id != as_id
        and position == name_index.position_for(query, tag, player_id, player.name)
    ]
    more = len(listed) > limit
    return PlayerPage(
        found, write_cursor(scope, listed[limit - 1][0].encode().hex()) if more else None
    )
