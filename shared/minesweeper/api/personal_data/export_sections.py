"""The kinds of data in a player's export.

Whatever else is stored about a player needs a row in SECTIONS, and a grant on the route EXPORT.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Mapping
from functools import partial
from itertools import islice
from typing import Any, NamedTuple, TypeAlias

from minesweeper.api.games.replay_view import replay_view
from minesweeper.api.games.views import game_view
from minesweeper.api.instants import date_of, instant, instant_or_null
from minesweeper.api.personal_data.exported_matches import exported_lobbies, exported_matches
from minesweeper.api.personal_data.exported_moderation import reports_by, rulings_on
from minesweeper.api.players.views import profile_view
from minesweeper.api.puzzles.views import puzzle_view
from minesweeper.service.backend import Backend
from minesweeper.service.players.follows import followed_players
from minesweeper.service.players.profiles import profile_of
from minesweeper.storage.games import games
from minesweeper.storage.games.stored_game import GameList, StoredGame
from minesweeper.storage.matches import quick_queue
from minesweeper.storage.players import credentials
from minesweeper.storage.players.players import Player
from minesweeper.storage.puzzles import progress, puzzles
from minesweeper.storage.scores import best_times, player_stats
from minesweeper.storage.scores.leaderboard_kinds import DAILY_CHALLENGE, TIME

Record: TypeAlias = Mapping[str, Any]

_GAMES_PER_READ = 25


class Section(NamedTuple):
    read: Callable[[Backend, Player, str | None], Iterable[tuple[str, Record]]]
    """Each record with its position, lazily, beginning after the position that it is given."""
    position: str = r"\d{1,18}"
    """A regular expression for its positions, which come back in cursors. They hold no `|`."""


def short_section(read_all: Callable[[Backend, Player], Iterable[Record]]) -> Section:
    """For a list that is cheap to read whole, and always comes in the same order."""

    def read(backend: Backend, player: Player, after: str | None) -> Iterator[tuple[str, Record]]:
        numbered = islice(enumerate(read_all(backend, player), 1), int(after or 0), None)
        return ((str(number), record) for number, record in numbered)

    return Section(read)


def _profile(backend: Backend, player: Player) -> Iterator[Record]:
    binding = credentials.load_binding(backend.db, player.account) if player.account else None
    no_shows = quick_queue.load_pointer(backend.db, player.id).no_shows
    yield {
        **profile_view(profile_of(backend, player.id)),
        "trusted": player.trusted,
        "no_shows": [instant(at) for at in no_shows],
        "account": {"hash": player.account, "subject": binding.subject} if binding else None,
        "refresh_tokens": len(credentials.token_hashes(backend.db, player.id)),
    }


def _best_times(backend: Backend, player: Player) -> Iterator[Record]:
    for leaderboard, best in best_times.load_all(backend.db, player.id).items():
        yield {
            "difficulty": leaderboard.difficulty,
            "mode": leaderboard.mode,
            "period": leaderboard.period,
            "ranking": (TIME if leaderboard.kind is DAILY_CHALLENGE else leaderboard.kind).name,
            "daily_challenge": leaderboard.kind is DAILY_CHALLENGE,
            "starts_at": instant_or_null(leaderboard.starts_at),
            "time_ms": best.time_ms,
            "game_id": best.game_id,
            "finished_at": instant(best.finished_at),
        }


def _following(backend: Backend, player: Player) -> Iterator[Record]:
    for followed in followed_players(backend.db, player.id):
        yield {"id": followed.id, "name": followed.name}


def _daily_wins(backend: Backend, player: Player) -> Iterator[Record]:
    for day in sorted(player_stats.load(backend.db, player.id).won_days):
        yield {"date": date_of(day)}


def _games(
    game_list: GameList, backend: Backend, player: Player, after: str | None
) -> Iterator[tuple[str, Record]]:
    before = int(after) if after else None
    while listed := games.listed(backend.db, player.id, game_list, before, _GAMES_PER_READ):
        loaded = games.load_many(backend.db, list(dict.fromkeys(id_ for _, id_ in listed)))
        for position, game_id in listed:
            if stored := loaded.get(game_id):
                yield str(position), _game(stored, player, backend.clock())
        before = listed[-1][0]


def _game(stored: StoredGame, player: Player, now: int) -> Record:
    if stored.game.finished:
        return {**game_view(stored, now), "replay": replay_view(stored, player)}
    # A replay would give away the mines of a game that can still be played.
    moves = [move._asdict() for move in stored.game.moves]
    return {**game_view(stored, now), "moves": moves, "abandoned": stored.abandoned}


def _puzzles(backend: Backend, player: Player, after: str | None) -> Iterator[tuple[str, Record]]:
    for stored in puzzles.load_after(backend.db, player.id, after):
        answer = stored.answer._asdict() if stored.answer else None
        made = instant(stored.created_at)
        yield stored.id, {**puzzle_view(stored), "created_at": made, "answer": answer}


def _reviewed_games(backend: Backend, player: Player) -> Iterator[Record]:
    for game_id in sorted(progress.load(backend.db, player.id).games_done):
        yield {"game_id": game_id}


SECTIONS = {
    "profile": short_section(_profile),
    "rulings": short_section(rulings_on),
    "reports_made": short_section(reports_by),
    "following": short_section(_following),
    "best_times": short_section(_best_times),
    "daily_wins": short_section(_daily_wins),
    # Before the finished ones, so that a game that ends meanwhile is not missed.
    "unfinished_games": Section(partial(_games, GameList.PLAYING)),
    "finished_games": Section(partial(_games, GameList.FINISHED)),
    "matches": Section(exported_matches, r"\d{17}#\w{20}"),
    "lobbies": short_section(exported_lobbies),
    "puzzles": Section(_puzzles, r"\w{20}"),
    "reviewed_games": short_section(_reviewed_games),
}
