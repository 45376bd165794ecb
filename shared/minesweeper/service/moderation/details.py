"""All that a moderator is shown about one game, match or player, or the rulings so far."""

from __future__ import annotations

import re
from collections.abc import Iterable
from itertools import islice
from typing import NamedTuple

from minesweeper.engine.review.evidence import Evidence, evidence_of, pace_of
from minesweeper.engine.rules import Difficulty
from minesweeper.service.backend import Backend
from minesweeper.service.cursors import read_cursor, write_cursor
from minesweeper.service.games.history import GamePage, list_games
from minesweeper.service.matches.current import Snapshot
from minesweeper.service.matches.history import ended_match
from minesweeper.service.moderation.lookup import find_finished_game
from minesweeper.service.players.lookup import find_player
from minesweeper.service.players.ratings import ShownRating, ratings_of
from minesweeper.storage.games.stored_game import GameList, StoredGame
from minesweeper.storage.matches import match_lists, matches
from minesweeper.storage.matches.stored_match import StoredMatch
from minesweeper.storage.moderation import log, reports
from minesweeper.storage.moderation.log import LogEntry
from minesweeper.storage.moderation.reports import Report
from minesweeper.storage.moderation.target_id import THE_PLAYER
from minesweeper.storage.players import players
from minesweeper.storage.players.players import Player
from minesweeper.storage.scores import outcomes, player_stats
from minesweeper.storage.scores.outcomes import Outcome
from minesweeper.storage.scores.player_stats import Stats, Totals

_REPORTS_SHOWN = 100
_RULINGS_SHOWN = 50
_TIMES_SHOWN = 10
_MATCHES_READ = 100


class ShownReport(NamedTuple):
    report: Report
    is_open: bool


class GameDetails(NamedTuple):
    stored: StoredGame
    player: Player
    evidence: Evidence
    totals: Totals
    """The player's, at this difficulty and mode."""
    other_times: list[Outcome]
    reports: list[ShownReport]
    names: dict[str, str]


class SeatDetails(NamedTuple):
    player: Player | None
    evidence: Evidence | None
    rating: ShownRating | None
    """The player's now, at this difficulty."""


class MatchDetails(NamedTuple):
    current: Snapshot
    seats: list[SeatDetails]
    reports: list[ShownReport]
    names: dict[str, str]


class PlayerDetails(NamedTuple):
    player: Player
    stats: Stats
    games: GamePage
    open_reports: int
    reports: list[ShownReport]
    rulings: list[LogEntry]
    names: dict[str, str]
    ratings: list[ShownRating]
    duels: list[StoredMatch]


class LogPage(NamedTuple):
    entries: list[LogEntry]
    cursor: str | None
    names: dict[str, str]


def game_details(backend: Backend, game_id: str, viewer_id: str = "") -> GameDetails:
    db = backend.db
    stored, player = find_finished_game(backend, game_id)
    stats_key = (stored.difficulty, stored.game.setup.mode)
    others = (
        win for win in outcomes.wins_by_time(db, player.id, *stats_key) if win.game_id != game_id
    )
    shown = [
        it
        for it in _reports(backend, player.id, viewer_id)[1]
        if it.report.target.game_id == game_id
    ]
    is_custom = stored.difficulty is Difficulty.CUSTOM
    return GameDetails(
        stored,
        player,
        Evidence([], pace_of(stored.game), [], 0) if is_custom else evidence_of(stored.game),
        player_stats.load(db, player.id).stats.get(stats_key, Totals()),
        list(islice(others, _TIMES_SHOWN)),
        shown,
        names_in(backend, [], shown),
    )


def match_details(backend: Backend, match_id: str, viewer_id: str = "") -> MatchDetails:
    """A moderator plays too, so they see no match until it has ended."""
    stored, _ = current = ended_match(backend, match_id)
    match, seats, shown = stored.match, [], []
    profiles = players.load_many(backend.db, {it.player_id for it in stored.entrants} - {""})
    for index, entrant in enumerate(stored.entrants):
        if (player := profiles.get(entrant.player_id)) is None:
            seats.append(SeatDetails(None, None, None))
            continue
        evidence = evidence_of(match.stopped_game(index)) if match.result else None
        rated = (it for it in ratings_of(backend, player) if it.difficulty is match.difficulty)
        seats.append(SeatDetails(player, evidence, next(rated, None)))
        shown += [
            it
            for it in _reports(backend, player.id, viewer_id)[1]
            if it.report.match_id == match_id
        ]
    return MatchDetails(current, seats, shown, names_in(backend, [], shown))


def player_details(
    backend: Backend, player_id: str, limit: int, cursor: str | None, viewer_id: str = ""
) -> PlayerDetails:
    """`limit` and `cursor` page through the finished games."""
    player = find_player(backend, player_id)
    open_reports, shown = _reports(backend, player_id, viewer_id)
    rulings = [seen_by(viewer_id, it) for it in log.about(backend.db, player_id, _RULINGS_SHOWN)]
    return PlayerDetails(
        player,
        player_stats.load(backend.db, player_id).stats,
        list_games(backend, player_id, GameList.FINISHED, limit, cursor),
        open_reports,
        shown,
        rulings,
        names_in(backend, rulings, shown),
        ratings_of(backend, player),
        _duels(backend, player_id),
    )


def log_page(
    backend: Backend, player_id: str | None, limit: int, cursor: str | None, viewer_id: str = ""
) -> LogPage:
    scope = f"log#{player_id}"
    if player_id:
        find_player(backend, player_id)
        last = int(read_cursor(scope, cursor, r"[1-9]\d{0,7}")) if cursor else log.LAST_NUMBER
        found = log.about(backend.db, player_id, limit + 1, last=last)
        entries, position = found[:limit], str(found[limit].number) if found[limit:] else None
    else:
        before = read_cursor(scope, cursor, r"\d{13}#\w{20}#\d{8}") if cursor else None
        entries, position = log.newest(backend.db, limit, before)
    names = names_in(backend, entries)
    # An erased player's entries are hidden at once, and deleted soon after.
    entries = [seen_by(viewer_id, entry) for entry in entries if entry.player_id in names]
    return LogPage(entries, position and write_cursor(scope, position), names)


def seen_by(viewer_id: str, entry: LogEntry) -> LogEntry:
    """A player is not told which match was reported, since that points to their opponent."""
    if entry.player_id != viewer_id or not entry.target.match_id:
        return entry
    if not (entry.before.text or entry.after.text):
        # A dismissal, or its undoing.
        return entry._replace(target=THE_PLAYER)
    return entry._replace(grounds=re.sub(r"(, )?\d+ reports?$", "", entry.grounds))


def names_in(
    backend: Backend, entries: Iterable[LogEntry], shown: Iterable[ShownReport] = ()
) -> dict[str, str]:
    ids = {id_ for entry in entries for id_ in (entry.player_id, entry.moderator_id)}
    return players.names(backend.db, (ids | {it.report.reporter_id for it in shown}) - {""})


def _duels(backend: Backend, player_id: str) -> list[StoredMatch]:
    """The finished ones among their latest matches, newest first."""
    ids = [it.match_id for it in match_lists.listed(backend.db, player_id, limit=_MATCHES_READ)]
    found = filter(None, map(matches.load_many(backend.db, ids).get, ids))
    return [it for it in found if it.rated and it.match.result and not it.expired(backend.clock())]


def _reports(backend: Backend, player_id: str, viewer_id: str) -> tuple[int, list[ShownReport]]:
    """How many are open, and the newest. Even its time or place can tell who made a report."""
    if player_id == viewer_id:
        return 0, []
    newest = reports.about(backend.db, player_id, _REPORTS_SHOWN)
    cases = reports.cases_about(backend.db, player_id)
    answered = {case.name: case.answered for case in cases}
    shown = [ShownReport(it, it.number > answered.get(it.case, 0)) for it in newest]
    return sum(case.open_reports for case in cases), shown
