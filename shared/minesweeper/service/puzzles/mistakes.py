"""Finding a loss that its player could have avoided, and has not yet solved as a puzzle."""

from __future__ import annotations

from collections.abc import Iterator

from minesweeper.engine.analysis.budget import POSITION_STEPS, Budget
from minesweeper.engine.puzzles.mistakes import puzzle_of_loss
from minesweeper.engine.puzzles.puzzle import Puzzle
from minesweeper.service.backend import Backend
from minesweeper.service.errors import NotFound, RateLimited
from minesweeper.service.games.relisting import last_finished
from minesweeper.service.players.lookup import load_caller
from minesweeper.storage.games import games
from minesweeper.storage.games.stored_game import StoredGame
from minesweeper.storage.players import players
from minesweeper.storage.puzzles import progress

RECENT_GAMES = 200
# No game is begun after so many steps, which keeps a request within the bound of an analysis.
SEARCH_STEPS = 1_000_000
_GAMES_PER_READ = 25
# What it takes to read a game and to play it again, in the budget's steps.
_STEPS_PER_MOVE = 10


def next_mistake(backend: Backend, player_id: str) -> tuple[Puzzle, str]:
    """The newest, with its game's id. Games that hold none are noted, and not read again."""
    db, now = backend.db, backend.clock()
    recent = last_finished(db, player_id, RECENT_GAMES)
    done = progress.load(db, player_id).games_done
    without_puzzle: set[str] = set()
    outcome: tuple[Puzzle, str] | Exception = NotFound(
        f"Your last {RECENT_GAMES} games have no avoidable loss that you have not solved."
    )
    steps_left = SEARCH_STEPS
    for stored in _load(backend, [id_ for id_ in recent if id_ not in done]):
        if steps_left <= 0:
            outcome = RateLimited("Some of your games are still to be searched. Ask again.", 1000)
            break
        budget = Budget()
        if not stored.expired(now) and (puzzle := puzzle_of_loss(stored.game, budget)):
            outcome = puzzle, stored.id
            break
        without_puzzle.add(stored.id)
        steps_left -= POSITION_STEPS - budget.left + _STEPS_PER_MOVE * stored.game.log.length

    def note() -> None:
        before = progress.load(db, player_id)
        after = before._replace(games_done=(before.games_done | without_puzzle) & set(recent))
        not_erased = players.check_unchanged(load_caller(backend, player_id))
        db.transact([not_erased, progress.put_progress(player_id, after)])

    if without_puzzle or done.difference(recent):
        db.retry_on_conflict(note)
    if isinstance(outcome, Exception):
        raise outcome
    return outcome


def _load(backend: Backend, game_ids: list[str]) -> Iterator[StoredGame]:
    for start in range(0, len(game_ids), _GAMES_PER_READ):
        batch = game_ids[start : start + _GAMES_PER_READ]
        loaded = games.load_many(backend.db, batch)
        yield from (loaded[game_id] for game_id in batch if game_id in loaded)
