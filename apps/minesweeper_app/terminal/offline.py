"""Games run on the engine, in this process. Only a replay that the player saves is kept."""

from __future__ import annotations

import asyncio
import json
import secrets
import time
from collections.abc import AsyncIterator

from minesweeper.engine.analysis.budget import TooComplex
from minesweeper.engine.analysis.hints import hint
from minesweeper.engine.analysis.moves import analyse
from minesweeper.engine.analysis.reasons import hint_steps, verdict_steps
from minesweeper.engine.analysis.sentences import hint_sentence, verdict_sentence
from minesweeper.engine.clicks import count_clicks
from minesweeper.engine.dealing import DealFailed
from minesweeper.engine.figures import figures_of
from minesweeper.engine.game import Game
from minesweeper.engine.rules import Difficulty, InvalidSetup, Mode
from minesweeper_app.terminal.game_client import (
    Advice,
    Batch,
    ClickCounts,
    GameOptions,
    GameResult,
    GameView,
    Refused,
)


class OfflineClient:
    label = "offline"
    notice = ""
    _game: Game
    _moved_at: int

    async def connect(self, wanted: GameOptions | None) -> None:
        return None

    async def start(self, options: GameOptions) -> GameView:
        try:
            if options.layout:
                self._game = Game.from_layout(options.layout)
            else:
                seed = options.seed or secrets.token_hex(16)
                self._game = Game.seeded(options.size, seed, Mode(options.mode))
        except InvalidSetup as error:
            raise Refused(str(error)) from None
        return GameView.blank(options).model_copy(
            update={"id": time.strftime("offline-%Y%m%d-%H%M%S")}
        )

    async def send(self, game: GameView, batch: Batch) -> GameView:
        played = self._game
        try:
            for move in batch.moves[played.log.length - batch.after :]:
                played = played.play(move, now=move.t_ms or 0)
        except DealFailed as error:
            raise Refused(str(error), "deal_failed") from None
        self._game, self._moved_at = played, int(time.time() * 1000)
        return game.model_copy(
            update={
                "status": played.status,
                "moves_count": played.log.length,
                "board": played.board.rows_as_text(),
                "result": _result(played) if played.finished else None,
            }
        )

    async def abandon(self, game: GameView) -> None:
        return None

    async def hint(self, game: GameView) -> tuple[GameView, Advice]:
        try:
            return game, await asyncio.to_thread(_hint, self._game)
        except TooComplex:
            raise Refused("this position has too many possible layouts") from None

    async def verdict(self, game: GameView) -> Advice:
        return await asyncio.to_thread(_verdict, self._game)

    async def replay(self, game: GameView) -> bytes:
        # Imported here, as it brings much of the server with it.
        from minesweeper.api.games.replay_view import replay_record

        played, difficulty = self._game, Difficulty(game.difficulty)
        record = replay_record(game.id, {"id": "", "name": ""}, difficulty, played, self._moved_at)
        return json.dumps({**record, "status": played.status}).encode()

    async def rank(self, game: GameView) -> None:
        return None

    async def follow(self, game: GameView) -> AsyncIterator[GameView]:
        yield game

    async def close(self) -> None:
        return None


def _result(game: Game) -> GameResult:
    board = game.board
    return GameResult(
        time_ms=game.time_ms,
        mine_cells=set(board.grid.positions(board.mines)),
        exploded=set(board.grid.positions(board.exploded)),
        **figures_of(game)._asdict(),
        clicks=ClickCounts(**count_clicks(game)._asdict()),
        unranked_reasons=["offline"],
    )


def _hint(game: Game) -> Advice:
    found = hint(game)
    cell = found.row, found.col
    return Advice(hint_sentence(found), cell, found.because, hint_steps(game, found))


def _verdict(game: Game) -> Advice:
    analysis = analyse(game)
    return Advice(verdict_sentence(analysis), analysis.safest, steps=verdict_steps(game, analysis))
