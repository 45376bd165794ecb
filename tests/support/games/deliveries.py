"""The ways in which a win's moves reach the server, and the game that it then holds."""

from __future__ import annotations

import heapq
import math
import random
from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from functools import partial
from typing import NamedTuple

from minesweeper.engine.game import Game
from minesweeper.engine.moves import Action, Move
from minesweeper.engine.review.suspicions import INSTANT_WIN_MS
from minesweeper.service.games.batches import Batch, LogDiffers, new_moves
from minesweeper_app.terminal.move_sender import MAX_IN_FLIGHT
from tests.support.games.simulated_players import Win

RETRY_GAP_MS = 1200


def deliver(
    win: Win, *, timed: bool = True, every_ms: int = 1, lag_ms: int = 0, first_ms: int = 0
) -> Game:
    """Moves leave at each tick of `every_ms`, take up to `lag_ms`, and none lands before
    `first_ms`."""
    rng = random.Random(len(win.moves))
    game, now = win.start, first_ms
    for move in win.moves:
        leaves = -(-(move.t_ms or 0) // every_ms) * every_ms
        now = max(now, leaves + rng.randint(0, lag_ms))
        game = game.play(move if timed else move._replace(t_ms=None), now)
    return game


def deliver_through_an_outage(
    win: Win,
    *,
    at: float,
    outage_ms: int = 10_000,
    blind: int | None = 6,
    timed: bool = True,
    round_trip_ms: int = 60,
) -> Game:
    """Nothing gets through from the click that is `at` of the way through the game.

    The player makes `blind` moves and then waits for the board, or with None plays on. One request
    is retried, and the moves made meanwhile form the next.
    """
    first = next(index for index, move in enumerate(win.moves) if move.action is Action.REVEAL)
    stuck = first + round(at * (len(win.moves) - 1 - first))
    over = (win.moves[stuck].t_ms or 0) + outage_ms
    waits_from = len(win.moves) if blind is None else stuck + blind
    game, now = win.start, 0
    for index, move in enumerate(win.moves):
        made = (move.t_ms or 0) + (outage_ms if index >= waits_from else 0)
        if index == stuck:
            now = over
        elif index == stuck + 1:
            now = max(made, now + round_trip_ms)
        else:
            now = max(made, now)
        game = game.play(move._replace(t_ms=made if timed else None), now)
    return game


def deliver_one_at_a_time(win: Win, round_trip_ms: int = 400) -> Game:
    """A client that does not batch falls behind a quick player, and then sends at a steady pace."""
    game, now = win.start, -round_trip_ms
    for move in win.moves:
        now = max(now + round_trip_ms, move.t_ms or 0)
        game = game.play(move, now)
    return game


class Arrival(NamedTuple):
    """A request with `after`, as it reaches the server."""

    at_ms: float
    after: int
    moves: Sequence[Move]


def overlapping_requests(
    moves: Sequence[Move], round_trip_ms: int, jitter_ms: int = 0, loss: float = 0, seed: int = 0
) -> list[Arrival]:
    """As the web client sends them, in order of arrival. Each way takes up to `jitter_ms` longer,
    and loses the share `loss`."""
    rng, slow_ms = random.Random(seed), min(max(600, 3 * round_trip_ms), 1500)
    arrivals: list[Arrival] = []
    replies: list[tuple[float, int]] = []
    in_flight: list[int] = []
    made = answered = 0
    retry_at = math.inf

    def send(now: float) -> None:
        there, back = (round_trip_ms / 2 + rng.uniform(0, jitter_ms) for _ in range(2))
        if rng.random() >= loss:
            arrivals.append(Arrival(now + there, answered, moves[answered : in_flight[-1]]))
            if rng.random() >= loss:
                heapq.heappush(replies, (now + there + back, in_flight[-1]))

    while answered < len(moves):
        click_at = (moves[made].t_ms or 0) if made < len(moves) else math.inf
        now = min(click_at, replies[0][0] if replies else math.inf, retry_at)
        if now == click_at:
            made += 1
        elif now == retry_at:
            send(now)
            retry_at = now + RETRY_GAP_MS
        else:
            answered = max(answered, heapq.heappop(replies)[1])
            in_flight = [end for end in in_flight if end > answered]
            retry_at = retry_at if in_flight else math.inf
        if made > max(in_flight, default=answered) and len(in_flight) < MAX_IN_FLIGHT:
            in_flight.append(made)
            send(now)
            retry_at = now + slow_ms
    return sorted(arrivals, key=lambda arrival: arrival.at_ms)


def receive(start: Game, arrivals: Iterable[Arrival]) -> Game:
    """The game that the server then holds."""
    game = start
    for at_ms, after, moves in arrivals:
        with suppress(LogDiffers):
            game = game.play_all(new_moves(game, Batch(moves, after=after)), round(at_ms))
    return game


def deliver_overlapping(win: Win, round_trip_ms: int, jitter_ms: int, loss: float) -> Game:
    seed = len(win.moves)
    return receive(win.start, overlapping_requests(win.moves, round_trip_ms, jitter_ms, loss, seed))


def deliver_with_false_times(win: Win) -> Game:
    """The moves land when they were made, but `t_ms` tells of a person's pace."""
    rng = random.Random(len(win.moves))
    game, claimed = win.start, 0
    for move in win.moves:
        game = game.play(move._replace(t_ms=claimed), move.t_ms or 0)
        claimed += round(250 * rng.lognormvariate(0, 0.7))
    return game


DELIVERIES: dict[str, Callable[[Win], Game]] = {
    "move by move": deliver,
    "move by move, no t_ms": partial(deliver, timed=False),
    "200 ms batches": partial(deliver, every_ms=200),
    "200 ms batches, no t_ms": partial(deliver, every_ms=200, timed=False),
    "2 s batches, no t_ms": partial(deliver, every_ms=2000, timed=False),
    "up to 600 ms of lag, no t_ms": partial(deliver, lag_ms=600, timed=False),
    "first request 1 s late": partial(deliver, first_ms=1000),
    "first request 5 s late, awaited": partial(deliver_through_an_outage, at=0, outage_ms=5000),
    **{
        f"overlapping, {trip} ms a round trip, {jitter} ms of jitter, {loss:.0%} lost": partial(
            deliver_overlapping, round_trip_ms=trip, jitter_ms=jitter, loss=loss
        )
        for trip, jitter, loss in ((150, 30, 0.01), (300, 400, 0.1))
    },
    "one at a time, 400 ms a round trip": deliver_one_at_a_time,
    **{
        f"10 s outage at the {click} click, awaited{'' if timed else ', no t_ms'}": partial(
            deliver_through_an_outage, at=at, timed=timed
        )
        for click, at in (("first", 0), ("middle", 0.5), ("last", 1))
        for timed in (True, False)
    },
    "10 s outage at the middle click, played through": partial(
        deliver_through_an_outage, at=0.5, blind=None
    ),
}


def is_won_unseen(game: Game) -> bool:
    """Over before the first reply can have been seen: a lucky sweep, or a simulation's cheating."""
    return game.time_ms < INSTANT_WIN_MS
