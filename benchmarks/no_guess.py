"""Dealing no-guess boards, beside ms-toollib's generator (Rust).

Both deal Expert boards in turn, from a corner, an edge and the centre in equal parts, and the CPU
time of each deal is taken. Both deal, solve and deal again. ms-toollib's solver also enumerates
cases, so it accepts more boards and spends longer on each; its generator takes no seed.
"""

from __future__ import annotations

import statistics
import time
from collections.abc import Callable, Iterator

import ms_toollib

from benchmarks.report import Line, duration, faster, within
from minesweeper.engine.daily import deal_daily
from minesweeper.engine.dealing import deal
from minesweeper.engine.rules import PRESETS, Difficulty, Mode, Size

EXPERT_DEALS = 2400
LARGE_DEALS = 150
DAILY_DEALS = 400


def run() -> Iterator[Line]:
    expert = PRESETS[Difficulty.EXPERT]
    ours, theirs = [], []
    for seed, click in _starts(expert, EXPERT_DEALS):
        ours.append(_seconds(deal, expert, Mode.NO_GUESS, seed, *click))
        theirs.append(_seconds(ms_toollib.laymine_solvable, *expert, *click))
    for name, figure in (("median", statistics.median), ("99th percentile", _p99)):
        yield faster(f"no-guess Expert deal, {name}", figure(ours), figure(theirs), at_least=3)

    daily, ordinary = [], []
    for day in range(DAILY_DEALS):
        daily.append(_seconds(deal_daily, day, str(day), 0))
        ordinary.append(
            _seconds(deal, PRESETS[Difficulty.INTERMEDIATE], Mode.NO_GUESS, str(day), 8, 8)
        )
    yield within(
        "daily deal beside a no-guess Intermediate deal, median",
        statistics.median(daily),
        statistics.median(ordinary),
        at_most=50,
    )

    for size in (Size(20, 30, 130), Size(50, 50, 600), Size(5, 100, 120)):
        times = [
            _seconds(deal, size, Mode.NO_GUESS, seed, *click)
            for seed, click in _starts(size, LARGE_DEALS)
        ]
        yield Line(
            f"no-guess {size.rows}x{size.cols} deal with {size.mines} mines, median (slowest)",
            f"{duration(statistics.median(times))} ({duration(max(times))})",
        )


def _starts(size: Size, count: int) -> Iterator[tuple[str, tuple[int, int]]]:
    clicks = [(0, 0), (0, size.cols // 2), (size.rows // 2, size.cols // 2)]
    return ((str(number), clicks[number % 3]) for number in range(count))


def _seconds(function: Callable[..., object], *arguments: object) -> float:
    started = time.thread_time()
    function(*arguments)
    return time.thread_time() - started


def _p99(times: list[float]) -> float:
    return statistics.quantiles(times, n=100)[98]
