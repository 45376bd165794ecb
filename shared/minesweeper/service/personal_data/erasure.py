"""Deleting all that an erased player left."""

from __future__ import annotations

from functools import partial

from minesweeper.service.backend import Backend
from minesweeper.service.matches.entrants import erase_seats
from minesweeper.service.players.accounts import delete_account
from minesweeper.storage.dynamo.database import Database
from minesweeper.storage.games import games
from minesweeper.storage.games.stored_game import GameList
from minesweeper.storage.imports import imports
from minesweeper.storage.moderation.erasure import erase_moderation_data
from minesweeper.storage.players import credentials, following, name_index, players, tombstones
from minesweeper.storage.puzzles import puzzles
from minesweeper.storage.scores import best_times, outcomes, player_stats
from minesweeper.storage.scores.best_times import Change
from minesweeper.storage.scores.leaderboard import Leaderboard

# A pass is bounded so that it fits a function's time, however many games or tokens there are.
ITEMS_PER_PASS = 500
# The tombstone outlives the player's last access token.
TOMBSTONE_MS = 2 * 60 * 60 * 1000


def erase(backend: Backend, player_id: str) -> None:
    """The player is gone at once. The `sweep` worker deletes the rest."""
    tombstones.erase(backend.db, player_id)


def sweep(backend: Backend, player_id: str) -> bool:
    """One pass; True when nothing is left. Otherwise the tombstone's stream brings the next."""
    db = backend.db
    tombstone = players.load_even_if_erased(db, player_id)
    if tombstone is None:
        while not _sweep_once(backend, player_id):
            pass
        return True
    if not tombstone.erased:
        return True
    if not _sweep_once(backend, player_id):
        tombstones.ask_for_another_sweep(db, player_id)
        return False
    # After the data, so that trouble at Cognito holds none of it up.
    if tombstone.account:
        delete_account(backend, tombstone.account, player_id)
    tombstones.expire_tombstone(db, player_id, backend.clock() + TOMBSTONE_MS)
    return True


def _sweep_once(backend: Backend, player_id: str) -> bool:
    db = backend.db
    seats_done = erase_seats(backend, player_id)
    # Once the tombstone is there, the record worker's transactions fail: nothing new can be scored.
    for leaderboard in best_times.load_all(db, player_id):
        db.retry_on_conflict(partial(_leave_leaderboard, db, player_id, leaderboard))
    player_stats.discard(db, player_id)
    imports.discard_count(db, player_id)
    name_index.discard_listings(db, player_id)
    tokens = credentials.token_hashes(db, player_id, ITEMS_PER_PASS)
    credentials.discard_tokens(db, player_id, tokens)

    moderation_done = erase_moderation_data(db, player_id)
    following_done = following.discard_all(db, player_id)
    puzzles_done = puzzles.discard_all(db, player_id, ITEMS_PER_PASS)

    counted = outcomes.load_all(db, player_id, ITEMS_PER_PASS)
    found = [[outcome.game_id for outcome in counted]]
    for game_list in GameList:
        found.append(
            [id_ for _, id_ in games.listed(db, player_id, game_list, limit=ITEMS_PER_PASS)]
        )
    games.discard_many(db, sorted({game_id for game_ids in found for game_id in game_ids}))
    outcomes.discard_many(db, counted)
    done = seats_done and moderation_done and following_done and puzzles_done
    return done and max(map(len, [tokens, *found])) < ITEMS_PER_PASS


def _leave_leaderboard(db: Database, player_id: str, leaderboard: Leaderboard) -> None:
    if best := best_times.load(db, player_id, [leaderboard]).get(leaderboard):
        db.transact(best_times.change_writes(db, player_id, [Change(leaderboard, best, None)]))
