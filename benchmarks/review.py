"""How often the review of wins stops scripts, and how often it troubles honest players.

Each simulated player, bot and script of tests/support/games/ wins the same seeded boards of each
preset. Honest wins reach the engine in every way that deliveries.py lists. Where
MINESWEEPER_HUMAN_GAMES names a file of replays, its wins are tried as honest ones too.
"""

from __future__ import annotations

import os
import random
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from pathlib import Path

from benchmarks.report import Line
from minesweeper.engine.game import Game
from minesweeper.engine.review.holds import hold_reasons
from minesweeper.engine.review.suspicions import review
from minesweeper.engine.rules import PRESETS, Difficulty
from minesweeper.service.hold_times import DEFAULT_HOLD_UNDER
from minesweeper.service.scores.review_win import hold_time
from tests.support.games.deliveries import (
    DELIVERIES,
    deliver,
    deliver_with_false_times,
    is_won_unseen,
)
from tests.support.games.scripts import SCRIPTS, played
from tests.support.games.simulated_players import BOTS, HONEST, Win, recorded_wins

GAMES = 100
# Its games have many times the moves.
_FEWER_GAMES = {"keyboard, keys held down": 20}
LEAST_CAUGHT = 0.95

# The presets on which a kind of bot must be flagged. The rest is best effort.
_LARGER = (Difficulty.INTERMEDIATE, Difficulty.EXPERT)
_MUST_CATCH = {"instant": _LARGER, "fixed pace": _LARGER, "jittered scan": (Difficulty.EXPERT,)}
_OTHER_WAYS: dict[str, Callable[[Win], Game]] = {
    ", no t_ms": partial(deliver, timed=False),
    ", false t_ms": deliver_with_false_times,
}
_HOLD_MS = {size: DEFAULT_HOLD_UNDER.of(preset) for preset, size in PRESETS.items()}


def run() -> Iterator[Line]:
    if path := os.environ.get("MINESWEEPER_HUMAN_GAMES"):
        yield from _honest("recorded people", recorded_wins(Path(path).read_bytes()))
    for name, player in HONEST.items():
        seeds = range(_FEWER_GAMES.get(name, GAMES))
        wins = [player.win(size, seed) for size in PRESETS.values() for seed in seeds]
        yield from _honest(f"simulated {name}", wins)
    for name in SCRIPTS:
        yield _script(name)
    for name, bot in BOTS.items():
        by_preset = {
            preset: [bot.win(size, seed) for seed in range(GAMES)]
            for preset, size in PRESETS.items()
        }
        also = _OTHER_WAYS if name in ("instant", "fixed pace") else {}
        for how, send in {"": deliver, **also}.items():
            yield _bot(name + how, {on: _verdicts(map(send, by_preset[on])) for on in PRESETS})


def _verdict(game: Game) -> str:
    if review(game):
        return "flagged"
    if game.time_ms < hold_time(game, _HOLD_MS.get(game.setup.size, 0)):
        return "held for its time"
    return "held for its timing" if hold_reasons(game) else "ranked"


def _verdicts(games: Iterator[Game]) -> Counter[str]:
    return Counter(map(_verdict, games))


def _honest(who: str, wins: Sequence[Win]) -> Iterator[Line]:
    flagged, unseen, held = set[int](), set[int](), Counter[str]()
    for number, win in enumerate(wins):
        for how, send in DELIVERIES.items():
            verdict = _verdict(game := send(win))
            if verdict == "flagged":
                (unseen if is_won_unseen(game) else flagged).add(number)
            elif verdict == "held for its timing" and game.setup.size in _HOLD_MS:
                held[how] += 1
    yield Line(f"Flagged: {who}", f"{len(flagged)} of {len(wins)}", target="0", met=not flagged)
    if unseen:
        yield Line("  besides, won in under 100 ms before any reply", f"{len(unseen)}")
    for how, count in held.items():
        yield Line(f"  held for its timing: {how}", f"{count}")


def _script(name: str) -> Line:
    found = {}
    for preset in _LARGER:
        starts = [Game.seeded(PRESETS[preset], f"simulated-{seed}") for seed in range(GAMES)]
        found[preset] = _verdicts(
            played(start, SCRIPTS[name](start, random.Random(start.setup.seed))) for start in starts
        )
    met = not any(verdicts["ranked"] for verdicts in found.values())
    return Line(f"Script: {name}", _shown(found), target="none ranked", met=met)


def _bot(name: str, found: dict[Difficulty, Counter[str]]) -> Line:
    line = Line(f"Bot: {name}", _shown(found))
    if not (presets := _MUST_CATCH.get(name.partition(",")[0])):
        return line
    # A false `t_ms` can pass for a client that fell behind, which is held and not flagged.
    if name == "fixed pace, false t_ms":
        met = not any(found[preset]["ranked"] for preset in presets)
        return line._replace(target=f"none ranked on {' or '.join(presets)}", met=met)
    return line._replace(
        target=f"at least {LEAST_CAUGHT:.0%} flagged on {' and '.join(presets)}",
        met=all(found[preset]["flagged"] >= LEAST_CAUGHT * GAMES for preset in presets),
    )


def _shown(found: dict[Difficulty, Counter[str]]) -> str:
    return "; ".join(
        f"{preset} {verdicts['flagged']} flagged, {verdicts['ranked']} ranked"
        for preset, verdicts in found.items()
    )
