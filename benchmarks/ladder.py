"""A seeded Intermediate ladder: simulated honest players of known strength, and cheats among them.

Searches, ratings, the queue and rulings are the real service's. The engine plays each move at its
arrival time. A moderator approves honest players after each round, and bans the cheats last.
"""

from __future__ import annotations

import random
import statistics
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cache
from typing import NamedTuple

from benchmarks.model.simulation import Simulation, simulation
from benchmarks.pairing import add_player
from benchmarks.report import Line
from minesweeper.engine.game import Game
from minesweeper.engine.moves import Action, Move
from minesweeper.engine.rules import Difficulty
from minesweeper.service.hold_times import DEFAULT_HOLD_UNDER, NO_HOLDS, HoldTimes
from minesweeper.service.matches import ladder
from minesweeper.service.matches.current import read
from minesweeper.service.matches.quick import quick
from minesweeper.service.matches.rating import rate
from minesweeper.service.moderation import rulings
from minesweeper.service.moderation.review_queue import queue_page
from minesweeper.storage.dynamo.client import BACKGROUND
from minesweeper.storage.games.stored_game import WinStatus
from minesweeper.storage.matches import matches, ratings
from minesweeper.storage.matches.ratings import HELD_FROM
from minesweeper.storage.moderation.log import RulingAction
from tests.support.games.simulated_players import HONEST

LEVEL = Difficulty.INTERMEDIATE
FASTEST_SECONDS, SLOWEST_SECONDS = 15, 120
# The deviation of the logarithm of one player's times.
FORM = 0.2
MINE_SHARE, ABSENT_SHARE = 0.1, 0.01
_BOARDS = 8
_ROUTES = [HONEST[name] for name in ("mouse", "mouse, flag and chord at once")]


class Style(NamedTuple):
    seconds: float
    """How long a board usually takes them."""
    form: float = 0
    mine_share: float = 0
    absent_share: float = 0


_THROWS = Style(60, mine_share=1)
_CHEATS = {
    "farmer, new guests": Style(30),
    "farmer, guests with five duels": Style(30),
    "win trader": Style(30),
    "solver, 11.5 s": Style(11.5),
    "solver, 12.5 s": Style(12.5),
}


class Result(NamedTuple):
    peaks: dict[str, int]
    """Each cheat's highest rating."""
    queued: set[str]
    """The cheats who came before the moderator."""
    unseen: set[str]
    """Those who were ever on the ladder at 1800 or more."""
    honest_duels: Counter[str]
    """Those between honest players, by `rating_note`."""
    correlation: float
    """Spearman's, of the honest players' strength and last rating."""


class Ladder:
    def __init__(self, world: Simulation, honest: int, hold_under: HoldTimes) -> None:
        self.world = world
        self.backend = replace(
            world.backend(BACKGROUND),
            hold_under=hold_under,
            new_seed=lambda: f"board-{random.randrange(_BOARDS)}",
        )
        self.styles: dict[str, Style] = {}
        self.notes = Counter[str]()
        step = (SLOWEST_SECONDS / FASTEST_SECONDS) ** (1 / (honest - 1))
        self.honest = [
            self.add(Style(FASTEST_SECONDS * step**place, FORM, MINE_SHARE, ABSENT_SHARE))
            for place in range(honest)
        ]
        self.cheats = {self.add(style): name for name, style in _CHEATS.items()}

    def add(self, style: Style) -> str:
        player_id = add_player(self.backend, str(len(self.styles)))
        self.styles[player_id] = style
        return player_id

    def meet(self, *player_ids: str) -> None:
        """They search together, while nobody else does, and play out their duels."""
        for pause in (10, 0):
            duels = [quick(self.backend, it, LEVEL).stored for it in player_ids]
            self.world.seconds += pause
        match_ids = dict.fromkeys(it.id for it in duels if not it.match.waiting)
        for match_id in match_ids:
            self._play(match_id)
        self.world.seconds += 11 * 60
        for match_id in match_ids:
            rate(self.backend, match_id)
            stored = read(self.backend, match_id).stored
            if all(it.player_id in self.honest for it in stored.entrants):
                self.notes[stored.duel.note or "rated"] += 1

    def moderate(self) -> set[str]:
        """Returns the ids of the others who are in the queue."""
        others, cursor = set(), None
        while True:
            items, cursor = queue_page(self.backend, None, 50, cursor)
            for item in items:
                if item.player.id not in self.honest:
                    others.add(item.player.id)
                elif item.match:
                    rulings.rule_on_duel(self.backend, item.match.id, WinStatus.APPROVED)
                else:
                    rulings.rule_on_rating(self.backend, item.player.id, LEVEL, WinStatus.APPROVED)
            if not cursor:
                return others

    def rating(self, player_id: str) -> int:
        return ratings.load(self.backend.db, player_id, LEVEL).shown

    def _play(self, match_id: str) -> None:
        stored = read(self.backend, match_id).stored
        match, arrivals = stored.match, []
        for seat, entrant in enumerate(stored.entrants):
            at = match.starts_at or 0
            for move in _moves(match.seats[seat].game, self.styles[entrant.player_id]):
                at = max(at, (match.starts_at or 0) + (move.t_ms or 0) + random.randint(20, 90))
                arrivals.append((at, seat, move))
        for at, seat, move in sorted(arrivals, key=lambda arrival: arrival[0]):
            match = match if match.ended else match.play(seat, [move], at)
        matches.replace(self.backend.db, stored, stored._replace(match=match))


@cache
def _route(opened: Game, number: int) -> Sequence[Move]:
    moves: list[Move] = _ROUTES[number % 2].moves_after(opened, random.Random(number))
    return moves


def _moves(game: Game, style: Style) -> list[Move]:
    if random.random() < style.absent_share:
        return []
    route = _route(game._replace(timer=game.timer._replace(started_at=0)), random.randrange(4))
    scale = 1000 * style.seconds * random.lognormvariate(0, style.form) / (route[-1].t_ms or 1)
    moves = [move._replace(t_ms=round((move.t_ms or 0) * scale)) for move in route]
    if random.random() < style.mine_share:
        # One who throws a duel waits only until the other has moved.
        *moves, last = moves[: 6 if style.mine_share == 1 else random.randint(1, len(moves))]
        flagged = {move[1:3] for move in moves}
        mines = game.board.grid.positions(game.board.mines)
        if mine := next((it for it in mines if it not in flagged), None):
            moves.append(Move(Action.REVEAL, *mine, last.t_ms))
    return moves


def simulate(
    seed: int, honest: int, rounds: int, hold_under: HoldTimes = DEFAULT_HOLD_UNDER
) -> Result:
    with simulation(seed) as world:
        site = Ladder(world, honest, hold_under)
        farmer, patient_farmer, trader, *solvers = site.cheats
        partner, veterans = site.add(_THROWS), [site.add(Style(60, FORM)) for _ in range(6)]
        for number in range(5 * len(veterans) // 2):
            site.meet(*veterans[number % 3 * 2 :][:2])
        for veteran in veterans:
            site.styles[veteran] = _THROWS

        peaks, queued, unseen = dict.fromkeys(site.cheats, 0), set[str](), set[str]()
        for number in range(rounds):
            site.meet(*random.sample([*site.honest, *solvers], honest + len(solvers)))
            site.meet(farmer, site.add(_THROWS))
            site.meet(patient_farmer, veterans[number % len(veterans)])
            # They take turns until both have five duels, and then the partner throws them all.
            swap = number < 5 and number % 2 == 1
            site.styles[trader], site.styles[partner] = [Style(30), _THROWS][:: -1 if swap else 1]
            site.meet(trader, partner)

            top = ladder.page(site.backend, LEVEL, 50, None).rows
            unseen |= {it.entry.player_id for it in top if it.entry.rating >= HELD_FROM}
            queued |= site.moderate()
            peaks = {it: max(peak, site.rating(it)) for it, peak in peaks.items()}
        for cheat in queued:
            rulings.rule_on_player(site.backend, cheat, RulingAction.BAN)

        by_rating = sorted(site.honest, key=site.rating, reverse=True)
        return Result(
            {site.cheats[it]: peak for it, peak in peaks.items()},
            {site.cheats.get(it, "an accomplice") for it in queued},
            {site.cheats.get(it, "an accomplice") for it in unseen - {*site.honest}},
            site.notes,
            statistics.correlation(range(honest), [by_rating.index(it) for it in site.honest]),
        )


def run() -> Iterator[Line]:
    held, unheld = (simulate(1, 40, 30, times) for times in (DEFAULT_HOLD_UNDER, NO_HOLDS))
    for name, peak in held.peaks.items():
        queued = "in the queue" if name in held.queued else "not queued"
        yield Line(
            f"highest rating: {name}", str(peak), f"{unheld.peaks[name]} with holds off", queued
        )
    yield Line(
        "cheats on the ladder at 1800 or more, unseen",
        str(len(held.unseen)),
        f"{len(unheld.unseen)} with holds off",
        target="0",
        met=not held.unseen,
    )
    yield Line(
        "honest strength and rating, rank correlation",
        f"{held.correlation:.2f}",
        target="at least 0.9",
        met=held.correlation >= 0.9,
    )
    duels = held.honest_duels
    yield Line(
        "duels between honest players",
        str(duels.total()),
        result=f"{duels['held']} held, {duels['not_played']} void as a player was absent",
    )
