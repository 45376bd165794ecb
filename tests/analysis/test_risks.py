"""The engine against two oracles: every layout of a small board, and ms-toollib."""

import os
import random
from collections import Counter
from fractions import Fraction
from itertools import combinations
from math import prod

import ms_toollib
import pytest

from minesweeper.engine.analysis.budget import GAME_STEPS, Budget
from minesweeper.engine.analysis.frontier import Clues, Frontier
from minesweeper.engine.analysis.hints import hint
from minesweeper.engine.analysis.moves import analyse, risks_before
from minesweeper.engine.analysis.risks import Risks
from minesweeper.engine.analysis.zini import zini
from minesweeper.engine.bbbv import bbbv
from minesweeper.engine.game import Game
from minesweeper.engine.moves import Action, Move
from minesweeper.engine.positions import steps_of
from minesweeper.engine.rules import PRESETS
from tests.support.games import analysed_games as games
from tests.support.games.boards import for_toollib, game_on, random_layout
from tests.support.games.human_games import human_games

SCALE = int(os.environ.get("MINESWEEPER_ANALYSIS_SCALE", "1"))


def around(row, col):
    return {(row + down, col + right) for down in (-1, 0, 1) for right in (-1, 0, 1)}


def read(board):
    """The hidden cells, the flagged ones and the numbers, from the text that a player sees."""
    cells = {(r, c): x for r, row in enumerate(board.rows_as_text()) for c, x in enumerate(row)}
    return (
        {cell for cell, x in cells.items() if x in "#F"},
        {cell for cell, x in cells.items() if x == "F"},
        {cell: int(x) for cell, x in cells.items() if x.isdigit()},
    )


def layouts_that_fit(hidden, numbers, mines):
    checks = [(near, n) for cell, n in numbers.items() if (near := around(*cell) & hidden)]
    return [
        set(layout)
        for layout in combinations(sorted(hidden), mines)
        if all(len(near.intersection(layout)) == n for near, n in checks)
    ]


def chance_of_a_mine(cells, layouts):
    return Fraction(sum(bool(cells & layout) for layout in layouts), len(layouts))


def careless_game(seed):
    """Mostly safe reveals, with flags that may be wrong and chords that trust them."""
    chance = random.Random(seed)
    rows, cols = chance.choice([(2, 8), (3, 5), (4, 4), (3, 6), (7, 2)])
    game = Game.from_layout(random_layout(chance, rows, cols, chance.randint(2, 5)))
    mines = set(game.board.grid.positions(game.board.mines))
    while not game.finished:
        hidden, flags, numbers = read(game.board)
        roll = chance.random()
        if roll < 0.3 and numbers:
            cell = chance.choice(sorted(numbers))
            near = sorted(around(*cell) & hidden, key=lambda c: chance.random() - (c in mines) / 2)
            moves = [Move(Action.FLAG, *c) for c in near[: numbers[cell]]]
            moves.append(Move(Action.CHORD, *cell))
        elif roll < 0.45:
            moves = [Move(chance.choice(list(Action)), *chance.choice(sorted(hidden)))]
        elif roll < 0.55 and flags:
            moves = [Move(Action.UNFLAG, *chance.choice(sorted(flags)))]
        else:
            moves = [Move(Action.REVEAL, *chance.choice(sorted(hidden - mines)))]
        game = game.play_all(moves, 0)
    return game


def test_every_move_and_grid_equals_a_count_of_all_layouts():
    seen = Counter()
    for seed in range(150 * SCALE):
        game = careless_game(seed)
        analysis, survival = analyse(game), []
        for index, (step, rated) in enumerate(zip(steps_of(game), analysis.moves, strict=True)):
            action, row, col = step.move[:3]
            seen[action, rated.kind] += 1
            if step.before.board == step.after.board:
                assert rated == ("wasted", None, None)
            elif action in ("flag", "unflag"):
                assert rated == ("flag", None, None)
            elif step.is_first_reveal:
                assert rated.kind == "first"
                survival.append(1 - rated.risk)
            else:
                hidden, flags, numbers = read(step.before.board)
                layouts = layouts_that_fit(hidden, numbers, game.setup.size.mines)
                each = {cell: chance_of_a_mine({cell}, layouts) for cell in hidden}
                opens = around(row, col) & hidden - flags if action == "chord" else {(row, col)}
                risk, best = chance_of_a_mine(opens, layouts), min(each.values())
                guess = "forced_guess" if best else "needless_guess"
                kind = {0: "safe", 1: "mistake"}.get(risk, guess)
                assert rated == (kind, float(risk), float(best)), (seed, index)
                grid = risks_before(game, index)
                assert {
                    (r, c): x
                    for r, xs in enumerate(grid)
                    for c, x in enumerate(xs)
                    if x is not None
                } == {cell: float(x) for cell, x in each.items()}
                survival.append(1 - risk)
                if step.after.board.exploded:
                    assert each.get(analysis.safest) == (best if best < risk else None)
        assert analysis.luck == pytest.approx(prod(survival))
    for action in ("reveal", "chord"):
        assert all(seen[action, k] for k in ("safe", "forced_guess", "needless_guess", "mistake"))


def test_a_hint_is_a_safest_cell_and_its_numbers_prove_it_with_none_to_spare():
    def proves(numbers, hidden, cell):
        near = {c for number in numbers for c in around(*number)} & hidden
        return cell in near and not any(
            cell in layout
            for mines in range(min(len(near), sum(numbers.values())) + 1)
            for layout in layouts_that_fit(near, numbers, mines)
        )

    sizes = Counter()
    for seed in range(40 * SCALE):
        for step in steps_of(careless_game(seed)):
            if not step.opened or step.after.finished:
                continue
            given = hint(step.after)
            hidden, _, numbers = read(step.after.board)
            layouts = layouts_that_fit(hidden, numbers, step.after.setup.size.mines)
            lowest = min(chance_of_a_mine({cell}, layouts) for cell in hidden)
            assert chance_of_a_mine({given[:2]}, layouts) == lowest
            assert given.risk == float(lowest)
            proof = {cell: numbers[cell] for cell in given.because}
            assert proves(proof or numbers, hidden, given[:2]) == bool(proof)
            for spare in proof:
                assert not proves({c: n for c, n in proof.items() if c != spare}, hidden, given[:2])
            sizes[min(len(proof), 3)] += 1
    assert all(sizes[size] for size in (0, 2, 3))


def assert_agrees_with_toollib(game, every):
    frontier, mines = Frontier(game.board.grid, Budget(GAME_STEPS)), game.setup.size.mines
    for board in games.positions_of(game)[::every]:
        frontier.budget.start_position()
        frontier.update(Clues.of(board))
        ours = Risks(frontier, mines).rows()
        assert ours == Risks.of(board, mines).rows()
        theirs, _ = ms_toollib.cal_probability_onboard(games.as_toollib_sees(board), mines)
        pairs = [
            pair for rows in zip(ours, theirs, strict=True) for pair in zip(*rows, strict=True)
        ]
        assert max(abs(a - b) for a, b in pairs if a is not None) < 1e-9


@pytest.mark.parametrize("preset", PRESETS)
def test_risks_agree_with_ms_toollib_on_seeded_games(preset):
    for seed in range(SCALE):
        start = games.reveal(Game.seeded(PRESETS[preset], str(seed)), 4, 4)
        *_, (game, last) = games.follow_hints(start)
        assert_agrees_with_toollib(games.reveal(game, last.row, last.col), every=2)


def test_risks_agree_with_ms_toollib_on_recorded_games():
    for replay in human_games():
        assert_agrees_with_toollib(games.recorded_game(replay), every=1 if SCALE > 1 else 10)


def test_zini_counts_flags_and_chords_where_they_save_clicks():
    assert zini(game_on("....* ..... .....").board) == 1
    # Eight clicks without a flag. With one: the flag, a click, and four chords at the most.
    assert zini(game_on("... .*. ...").board) == 5


@pytest.mark.parametrize("preset", PRESETS)
def test_zini_equals_ms_toollibs_and_never_exceeds_3bv(preset):
    for seed in range(40 * SCALE):
        layout = random_layout(random.Random(seed), *PRESETS[preset])
        board = Game.from_layout(layout).board
        assert zini(board) == ms_toollib.cal_zini(for_toollib(layout)) <= bbbv(board)
