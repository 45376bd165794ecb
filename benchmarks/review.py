"""How often the review of wins catches bots, and how often it accuses honest players.

Each simulated player and bot of tests/support/players.py wins the same seeded boards of each
preset. Honest wins reach the engine in every way that tests/support/deliveries.py lists; a win is
a false alarm if any of them flags it. Bots send move by move, and a catch is either suspicion.
Where MINESWEEPER_HUMAN_GAMES names a file of replays, its wins are tried as honest ones too.
"""

from __future__ import annotations

import os
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from pathlib import Path

from benchmarks.report import Line
from minesweeper.engine.game import Game
from minesweeper.engine.review.suspicions import review
from minesweeper.engine.rules import PRESETS, Difficulty
from tests.support.games.deliveries import DELIVERIES, deliver, deliver_with_false_times
from tests.support.games.simulated_players import BOTS, HONEST, Win, recorded_wins

GAMES = 100
LEAST_CAUGHT = 0.95

# The presets on which a kind of bot must be caught. The rest is best effort.
_LARGER = (Difficulty.INTERMEDIATE, Difficulty.EXPERT)
_MUST_CATCH = {"instant": _LARGER, "fixed pace": _LARGER, "jittered scan": (Difficulty.EXPERT,)}
_UNTIMED = partial(deliver, timed=False)
_ALSO_SENT: dict[str, dict[str, Callable[[Win], Game]]] = {
    "instant": {", no t_ms": _UNTIMED, ", false t_ms": deliver_with_false_times},
    "fixed pace": {", no t_ms": _UNTIMED, ", false t_ms": deliver_with_false_times},
}


def run() -> Iterator[Line]:
    if path := os.environ.get("MINESWEEPER_HUMAN_GAMES"):
        yield _false_alarms("recorded people", recorded_wins(Path(path).read_bytes()))
    for name, player in HONEST.items():
        wins = [player.win(size, seed) for size in PRESETS.values() for seed in range(GAMES)]
        yield _false_alarms(f"simulated {name}", wins)
    for name, bot in BOTS.items():
        by_preset = {
            preset: [bot.win(size, seed) for seed in range(GAMES)]
            for preset, size in PRESETS.items()
        }
        for how, send in {"": deliver, **_ALSO_SENT.get(name, {})}.items():
            caught = {
                preset: sum(bool(review(send(win))) for win in wins) / GAMES
                for preset, wins in by_preset.items()
            }
            yield _catches(name + how, caught)


def _false_alarms(who: str, wins: Sequence[Win]) -> Line:
    flagged = sum(any(review(send(win)) for send in DELIVERIES.values()) for win in wins)
    return Line(f"False alarms: {who}", f"{flagged} of {len(wins)}", target="0", met=not flagged)


def _catches(bot: str, caught: dict[Difficulty, float]) -> Line:
    line = Line(f"Caught: {bot}", ", ".join(f"{on} {share:.0%}" for on, share in caught.items()))
    presets = _MUST_CATCH.get(bot.partition(",")[0])
    # Only the server's clock can expose false times, and a person's pace passes it.
    if not presets or bot == "fixed pace, false t_ms":
        return line
    return line._replace(
        target=f"at least {LEAST_CAUGHT:.0%} on {' and '.join(presets)}",
        met=all(caught[preset] >= LEAST_CAUGHT for preset in presets),
    )
