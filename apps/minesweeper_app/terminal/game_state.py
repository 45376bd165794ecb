"""One game as the player sees it: the last confirmed state, with the pending moves applied."""

from __future__ import annotations

from collections.abc import Callable

from minesweeper.engine.moves import Action, Move
from minesweeper_app.terminal.game_client import (
    Advice,
    GameOptions,
    GameView,
    Position,
    RankSummary,
)

HIDDEN, FLAG, OPENING = "#", "F", "?"
_UNCONFIRMED = {Action.FLAG: FLAG, Action.UNFLAG: HIDDEN, Action.REVEAL: OPENING}


class GameState:
    def __init__(self, options: GameOptions, clock: Callable[[], float]) -> None:
        self.options = options
        self.game = GameView.blank(options)
        self.pending: list[Move] = []
        """Oldest first. A move stays here until it is confirmed."""
        self.notice = ""
        self.advice: Advice | None = None
        self.wants_hint = False
        self.result_handled = False
        """Its verdict and rank have been requested."""
        self.stopped = False
        self.rank: RankSummary | None = None
        self.awaits_rank = True
        self._clock = clock
        self._first_reveal: float | None = None
        self._server_start: float | None = None

    @property
    def over(self) -> bool:
        return self.stopped or self.game.result is not None

    @property
    def is_daily(self) -> bool:
        """Also while its start is unanswered."""
        return self.options.daily or bool(self.game.daily)

    @property
    def running(self) -> bool:
        return self._first_reveal is not None and not self.over

    @property
    def moves_count(self) -> int:
        return self.game.moves_count + len(self.pending)

    @property
    def elapsed_ms(self) -> int:
        if self.game.result:
            return self.game.result.time_ms
        if self.stopped:
            return self.game.elapsed_ms
        return self._ms_since(
            self._first_reveal if self._server_start is None else self._server_start
        )

    def board(self) -> list[str]:
        """The confirmed rows, with flags and presses shown at once."""
        rows = list(self.game.board)
        for action, row, col, _ in self.pending:
            if action in _UNCONFIRMED and not rows[row][col].isdigit():
                rows[row] = rows[row][:col] + _UNCONFIRMED[action] + rows[row][col + 1 :]
        return rows

    @property
    def mines_left(self) -> int:
        if self.game.status == "won":
            return 0
        return self.game.mines - sum(row.count(FLAG) for row in self.board())

    def play(self, intent: Action, at: Position) -> None:
        """A reveal on a number is a chord, and a flag on a flag removes it."""
        shown = self.board()[at[0]][at[1]]
        if shown.isdigit():
            action = None if intent is Action.FLAG else Action.CHORD
        elif shown == FLAG:
            action = Action.UNFLAG if intent is Action.FLAG else None
        elif shown == OPENING:
            action = Action.CHORD if intent is Action.CHORD else None
        else:
            action = None if intent is Action.CHORD else intent
        if self.over or action is None:
            return
        if action is Action.REVEAL and self._first_reveal is None:
            self._first_reveal = self._clock()
        self.notice, self.advice = "", None
        self.pending.append(Move(action, *at, self._ms_since(self._first_reveal)))

    def confirm(self, game: GameView, sent: int = 0) -> None:
        """Apply a confirmed state, which has the oldest `sent` moves, unless ours is newer."""
        del self.pending[: len(self.pending) if game.result else sent]
        known = self.game
        if game is known or (game.moves_count, game.version) < (known.moves_count, known.version):
            return
        self.game = game
        if game.started_at is not None:
            self._server_start = self._clock() - game.elapsed_ms / 1000
            # The game may have begun elsewhere, or this machine may have slept.
            if self._first_reveal is None or self._first_reveal > self._server_start:
                self._first_reveal = self._server_start

    def undo_first_reveal(self, notice: str) -> None:
        flags = (Action.FLAG, Action.UNFLAG)
        self.pending = [move._replace(t_ms=0) for move in self.pending if move.action in flags]
        self._first_reveal = None
        self.notice = notice

    def stop(self, notice: str) -> None:
        self.pending = []
        self.stopped = True
        self.notice = notice

    def _ms_since(self, instant: float | None) -> int:
        return 0 if instant is None else round((self._clock() - instant) * 1000)
