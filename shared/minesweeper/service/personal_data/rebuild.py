"""Rebuilding all scores from the stored games. It is safe while people play."""

from __future__ import annotations

from collections import defaultdict
from dataclasses import dataclass, field

from minesweeper.service.backend import Backend
from minesweeper.service.games.relisting import relist_games
from minesweeper.service.matches.repair import repair_duels
from minesweeper.service.personal_data.erasure import sweep
from minesweeper.service.scores.queued_wins import repair_queue
from minesweeper.service.scores.record_game import moderation_for, outcome_of, record
from minesweeper.service.scores.repair_counters import recount
from minesweeper.service.scores.repair_player import repair_scores
from minesweeper.storage.games import games
from minesweeper.storage.players import players, renames
from minesweeper.storage.scores import best_times, outcomes, player_stats
from minesweeper.storage.scores.outcomes import Outcome


@dataclass
class RebuildSummary:
    games_read: int = 0
    games_recorded: int = 0
    players_repaired: int = 0
    players_swept: int = 0
    duels_rated: int = 0
    duels_refunded: int = 0
    counters_repaired: int = 0
    counters_busy: int = 0
    ownerless: int = 0
    """Players who have games or scores but no profile, as after restoring only some tables."""
    damaged_games: list[str] = field(default_factory=list)


def rebuild(backend: Backend, *, drop_ownerless: bool = False) -> RebuildSummary:
    db, report = backend.db, RebuildSummary()
    for player_id in sorted(_count_games(backend, report)):
        player = players.load_even_if_erased(db, player_id)
        if player and not player.erased:
            for _ in relist_games(db, player_id):
                pass
            report.players_repaired += any(
                [repair_scores(backend, player_id), repair_queue(db, player_id)]
            )
        elif player or drop_ownerless:
            while not sweep(backend, player_id):
                pass
            report.players_swept += 1
        else:
            report.ownerless += 1
    report.duels_rated, report.duels_refunded = repair_duels(backend)
    renames.index_names(db)
    report.counters_repaired, report.counters_busy = recount(db, backend.clock())
    return report


def _count_games(backend: Backend, report: RebuildSummary) -> set[str]:
    """Leave one outcome for each finished game. Returns the players who have anything to check."""
    db = backend.db
    # Scores are read before games, so each outcome's game is found unless it is truly gone.
    scanned = list(outcomes.scan(db))
    profiles = {player.id: player for player in players.scan(db)}
    owners = {player.id for player in profiles.values() if player.erased and not player.swept}
    owners |= {best.player_id for _, best in best_times.scan(db)}
    owners |= player_stats.scan_player_ids(db)
    # A game that was restored from a backup and finished again has two.
    counted: defaultdict[str, list[Outcome]] = defaultdict(list)
    for outcome in scanned:
        counted[outcome.game_id].append(outcome)
        owners.add(outcome.player_id)

    for stored in games.scan(db, damaged=report.damaged_games):
        owners.add(stored.player_id)
        if not stored.game.finished:
            continue
        report.games_read += 1
        outcome, known = outcome_of(stored), counted[stored.id]
        counted[stored.id] = [other for other in known if other.key != outcome.key]
        player, up_to_date = profiles.get(stored.player_id), stored.practice or outcome in known
        if player and not (up_to_date and stored.moderation == moderation_for(stored, player)):
            record(backend, stored.player_id, stored.id)
            report.games_recorded += 1

    # A damaged game was whole when it was counted, so its outcome stays.
    for game_id in report.damaged_games:
        counted.pop(game_id, None)
    outcomes.discard_many(db, [outcome for stray in counted.values() for outcome in stray])
    return owners
