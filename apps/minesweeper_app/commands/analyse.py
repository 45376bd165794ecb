"""`minesweeper analyse`: which moves of a replay were guesses, and how risky they were."""

from __future__ import annotations

import json
from typing import TYPE_CHECKING

import typer

from minesweeper.engine.game import Game
from minesweeper_app.commands.replay_input import (
    NOT_OK,
    OK,
    UNREADABLE,
    AsJson,
    ReplayFile,
    entries,
    label_of,
    say,
)

if TYPE_CHECKING:
    from minesweeper_app.replays.replay_file import ReplayEntry

_LISTED_MOVES = 50


def analyse(file: ReplayFile, as_json: AsJson = False) -> None:
    """Tell the forced guesses of finished games from the needless ones and the mistakes.

    Exits 0 when all were analysed, 1 when one is unfinished, and 2 when one cannot be read.
    """
    outcomes = [UNREADABLE if entry is None else _report(entry, as_json) for entry in entries(file)]
    raise typer.Exit(max(outcomes))


def _report(entry: ReplayEntry, as_json: bool) -> int:
    replay = entry.replay
    game = Game.with_mines(replay.size, replay.mines).play_all(replay.moves, 0)
    if not game.finished:
        say(f"{label_of(entry)}: its moves do not finish the game", err=True)
        return NOT_OK
    say(_as_json(entry, game) if as_json else "\n    ".join([label_of(entry), *_as_words(game)]))
    return OK


def _as_json(entry: ReplayEntry, game: Game) -> str:
    from minesweeper.api.analysis.views import analysis_view

    return json.dumps({"id": entry.id, **analysis_view(game)})


def _as_words(game: Game) -> list[str]:
    from minesweeper.engine.analysis import moves, sentences
    from minesweeper.engine.analysis.zini import zini

    analysis, percent = moves.analyse(game), sentences.percent
    figures = {
        "luck": "unknown" if analysis.luck is None else percent(analysis.luck),
        "needless guesses": analysis.count(moves.MoveKind.NEEDLESS_GUESS),
        "wasted clicks": analysis.count(moves.MoveKind.WASTED),
        "clicks": game.log.length,
        "ZiNi": zini(game.board),
    }
    if not analysis.complete:
        figures["moves too complex to rate"] = analysis.count(moves.MoveKind.UNKNOWN)
    risky = [
        f"move {number}, {move.action} row {move.row + 1}, column {move.col + 1}: "
        f"{kind.replace('_', ' ')}, risk {percent(risk)}, lowest {percent(best_risk or 0)}"
        for number, (move, (kind, risk, best_risk)) in enumerate(
            zip(game.moves, analysis.moves, strict=True), 1
        )
        if risk
    ]
    if len(risky) > _LISTED_MOVES:
        risky[:-_LISTED_MOVES] = [f"{len(risky) - _LISTED_MOVES} earlier guesses: see --json"]
    summary = ", ".join(f"{name} {figure}" for name, figure in figures.items())
    return [sentences.verdict_sentence(analysis), summary, *risky]
