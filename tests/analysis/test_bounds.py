import pytest

from minesweeper.engine.analysis.budget import GAME_STEPS, POSITION_STEPS, Budget, TooComplex
from minesweeper.engine.analysis.hints import hint
from minesweeper.engine.analysis.moves import analyse, risks_before
from minesweeper.engine.analysis.sentences import verdict_sentence
from minesweeper.engine.game import Game
from minesweeper.engine.rules import PRESETS
from tests.support.games import analysed_games as games


def test_a_position_past_the_bound_is_unknown_and_nothing_is_estimated():
    game = games.lose(games.lattice_game(30))
    analysis = analyse(game)
    assert (analysis.complete, analysis.luck, analysis.verdict) == (False, None, "unknown")
    assert analysis.moves[1].risk > 0
    assert analysis.moves[-1] == ("unknown", None, None)
    assert "too many possible layouts" in verdict_sentence(analysis)
    assert risks_before(game, game.log.length - 1) is None


def test_a_hint_past_the_bound_is_refused_unless_one_number_shows_a_safe_cell():
    game = games.lattice_game(30)
    with pytest.raises(TooComplex):
        hint(game)
    grid, mines, opened, *_ = game.board
    edge = [cell for cell in grid.positions(grid.everywhere ^ mines ^ opened) if cell[0] > 26]
    for cell in edge[:-1]:
        game = games.reveal(game, *cell)
    given = hint(game)
    assert given.risk == 0
    assert given.because
    assert not mines & grid.at(given.row, given.col)


def test_the_longest_game_does_a_bounded_amount_of_work(monkeypatch):
    spent, spend = [], Budget.spend
    monkeypatch.setattr(Budget, "spend", lambda self, n: (spend(self, n), spent.append(n)))
    analysis = analyse(games.scattered_game())
    assert len(analysis.moves) == 30_000
    assert (analysis.verdict, analysis.complete) == ("won", False)
    assert POSITION_STEPS < sum(spent) <= GAME_STEPS


def test_the_losing_move_is_rated_even_when_earlier_moves_used_up_the_bound(monkeypatch):
    game = games.lose(games.reveal(games.reveal(Game.seeded(PRESETS["expert"], "a"), 8, 8), 0, 1))
    whole = analyse(game)
    monkeypatch.setattr("minesweeper.engine.analysis.moves.GAME_STEPS", 10)
    cut = analyse(game)
    assert [move.kind for move in cut.moves] == ["first", "unknown", whole.verdict]
    assert cut.moves[-1] == whole.moves[-1]
