import os
import random
from collections import Counter
from itertools import count, islice

import pytest

from minesweeper.api.analysis.views import analysis_view, hint_view, steps_view
from minesweeper.engine.analysis import proofs
from minesweeper.engine.analysis.budget import POSITION_STEPS, Budget
from minesweeper.engine.analysis.hints import hint
from minesweeper.engine.analysis.proofs import prove
from minesweeper.engine.analysis.risks import Risks
from minesweeper.engine.game import Game
from minesweeper.engine.moves import Action, Move
from minesweeper.engine.rules import PRESETS, Size
from tests.support.games import analysed_games as games
from tests.support.games.proof_checker import Seen, check_proof, theme_of

SCALE = int(os.environ.get("MINESWEEPER_ANALYSIS_SCALE", "1"))
CORNERS = ".*ooo* oooooo oooooo"
SIZES = [Size(5, 5, 6), Size(6, 6, 9), Size(7, 7, 12), Size(9, 9, 20)]


def certain_cells():
    """One cell of each position, in games that open all the safe cells at once, or else guess."""
    for seed in count():
        chance, size = random.Random(seed), SIZES[seed % len(SIZES)]
        board = games.reveal(Game.seeded(size, str(seed)), 2, 2).board
        while not board.cleared:
            grid, mines, opened, *_ = board
            certain = Risks.of(board, size.mines).certain()
            if certain:
                wanted = certain & ~mines if chance.random() < 0.8 else 0
                yield board, size.mines, chance.choice(grid.positions(wanted or certain))
            lucky = chance.choice(grid.positions(grid.everywhere ^ mines ^ opened))
            board = board.reveal(certain & ~mines or grid.at(*lucky))


def test_each_step_follows_is_the_simplest_and_cannot_be_left_out():
    themes = Counter()
    for board, total, cell in islice(certain_cells(), 2000 * SCALE):
        steps = steps_view(prove(board, total, board.grid.at(*cell)))
        seen, mine = Seen(board.rows_as_text(), total), bool(board.mines & board.grid.at(*cell))
        check_proof(seen, steps, {cell}, mine)
        assert theme_of(steps) == seen.theme({cell}, mine)
        themes[theme_of(steps)] += 1
    assert len(themes) == 4
    assert min(themes.values()) >= 50, themes


def drawn(picture):
    """A game from rows of `*` (mine), `.` (hidden) and `o` (open)."""
    rows = picture.split()
    game = Game.from_layout([row.replace("o", ".") for row in rows])
    cells = [(r, c) for r, row in enumerate(rows) for c, cell in enumerate(row) if cell == "o"]
    return game.play_all([Move(Action.REVEAL, *cell) for cell in cells], 0)


def steps_for(picture, row, col):
    game = drawn(picture)
    return prove(game.board, game.setup.size.mines, game.board.grid.at(row, col))


@pytest.mark.parametrize(
    ("spoil", "complaint"),
    [
        (lambda steps: steps[1:], "does not follow"),
        (lambda steps: steps[:-1], "misses the cell"),
        (lambda steps: [steps[0] | {"by_total": True}, *steps[1:]], "could be simpler"),
        (lambda steps: [*steps_view(steps_for(CORNERS, 0, 5)), *steps], "can be left out"),
    ],
)
def test_the_checker_refuses_a_spoilt_proof(spoil, complaint):
    seen = Seen(drawn(CORNERS).board.rows_as_text(), 2)
    steps = steps_view(steps_for(CORNERS, 0, 0))
    check_proof(seen, steps, {(0, 0)})
    with pytest.raises(AssertionError, match=complaint):
        check_proof(seen, spoil(steps), {(0, 0)})


@pytest.mark.parametrize(
    ("picture", "cell", "texts"),
    [
        (
            CORNERS,
            (0, 0),
            [
                "This 1 touches only one hidden cell, so that is a mine.",
                "This 1 has its mine, so its other neighbour is safe.",
            ],
        ),
        (
            "*..*. ooooo ooooo",
            (0, 2),
            [
                "The 1 at row 2, column 1 needs one mine, and every cell that could hold it also "
                "touches the other 1. That gives the other 1 all that it needs, so its remaining "
                "neighbour is safe."
            ],
        ),
    ],
)
def test_steps_are_told_in_plain_words(picture, cell, texts):
    assert [step.text for step in steps_for(picture, *cell)] == texts


def test_a_cell_that_is_not_certain_has_no_proof():
    assert steps_for("*. oo oo", 0, 1) == []


def test_flags_are_no_evidence():
    game = drawn(CORNERS)
    flagged = game.play(Move(Action.FLAG, 0, 0), 0).play(Move(Action.FLAG, 0, 1), 0)
    assert prove(flagged.board, 2, 1) == prove(game.board, 2, 1) != []


def test_each_hint_of_a_safe_cell_has_its_proof_and_a_guess_has_none():
    risks = set()
    for seed in range(6):
        start = games.reveal(Game.seeded(Size(9, 9, 18), str(seed)), 4, 4)
        for game, given in games.follow_hints(start):
            steps = hint_view(game, given)["steps"]
            assert bool(steps) == (given.risk == 0)
            risks.add(given.risk == 0)
            if steps:
                check_proof(Seen(game.board.rows_as_text(), 18), steps, {given[:2]})
    assert risks == {True, False}
    fresh = Game.seeded(PRESETS["beginner"], "a")
    assert hint_view(fresh, hint(fresh))["steps"] == []


def test_a_verdict_proves_the_mine_of_a_mistake_and_the_safe_cell_of_a_needless_guess():
    verdicts = Counter()
    for seed in range(60):
        game = games.reveal(Game.seeded(Size(7, 7, 10), str(seed)), 3, 3)
        grid, mines, opened, *_ = game.board
        cell = random.Random(seed).choice(grid.positions(mines & grid.spread(opened)))
        view, seen = analysis_view(games.reveal(game, *cell)), Seen(game.board.rows_as_text(), 10)
        verdicts[view["verdict"]] += 1
        if view["verdict"] == "mistake":
            check_proof(seen, view["steps"], {cell}, mine=1)
        elif view["verdict"] == "needless_guess":
            check_proof(seen, view["steps"], {view["safest"]})
        else:
            assert view["steps"] == []
    assert verdicts.keys() == {"mistake", "needless_guess", "forced_guess"}


def test_a_losing_chord_is_explained_from_the_position_before_it():
    game = drawn(CORNERS).play(Move(Action.FLAG, 0, 0), 0)
    view = analysis_view(game.play(Move(Action.CHORD, 1, 1), 0))
    assert view["verdict"] == "mistake"
    check_proof(Seen(game.board.rows_as_text(), 2), view["steps"], {(0, 1)}, mine=1)


def test_past_the_bound_there_are_no_steps(monkeypatch):
    spent, spend = [], Budget.spend
    monkeypatch.setattr(Budget, "spend", lambda self, n: (spend(self, n), spent.append(n)))
    game = games.lattice_game(100)
    assert prove(game.board, game.setup.size.mines, game.board.grid.at(50, 51)) == []
    assert 0 < sum(spent) <= POSITION_STEPS
    monkeypatch.setattr(proofs, "MAX_STEPS", 1)
    assert steps_for(CORNERS, 0, 0) == []
