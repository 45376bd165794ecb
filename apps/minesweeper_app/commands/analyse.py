"""`minesweeper analyse`: which moves of a replay were guesses, and how risky they were."""

from __future__ import annotations

import json

import typer

from minesweeper.engine.clicks import count_clicks
from minesweeper.engine.figures import figures_of
from minesweeper.engine.game import Game, Status
from minesweeper.engine.timer import Timer
from minesweeper_app.commands.replay_input import (
    NOT_OK,
    OK,
    UNREADABLE,
    AsJson,
    Found,
    ReplayFiles,
    replays_in,
    say,
)

_LISTED_MOVES = 50


def analyse(files: ReplayFiles, as_json: AsJson = False) -> None:
    """Tell the forced guesses of games from the needless ones and the mistakes.

    Exits 0 when all were analysed, 1 when one lacks the end that it claims, and 2 when one cannot
    be read.
    """
    outcomes = [_report(found, as_json) if found else UNREADABLE for found in replays_in(files)]
    raise typer.Exit(max(outcomes))


def _report(found: Found, as_json: bool) -> int:
    replay = found.entry.replay
    game = Game.with_mines(replay.size, replay.mines).as_retry(replay.copied_moves)
    game = game.play_all(replay.moves, 0)
    # A race can end while a seat is still playing.
    if not game.finished and replay.status is not Status.PLAYING:
        say(f"{found.label}: its moves do not finish the game", err=True)
        return NOT_OK
    if game.finished:
        game = game._replace(timer=Timer(0, replay.time_ms))
    say(_as_json(found, game) if as_json else "\n    ".join([found.label, *_as_words(game)]))
    return OK


def _as_json(found: Found, game: Game) -> str:
    from minesweeper.api.analysis.views import analysis_view

    return json.dumps({"id": found.entry.id, **analysis_view(game)})


def _as_words(game: Game) -> list[str]:
    from minesweeper.engine.analysis import moves, reasons, sentences
    from minesweeper.engine.analysis.zini import zini

    analysis, percent = moves.analyse(game), sentences.percent
    figures = {
        "luck": "unknown" if analysis.luck is None else percent(analysis.luck),
        "needless guesses": analysis.count(moves.MoveKind.NEEDLESS_GUESS),
        "wasted clicks": analysis.count(moves.MoveKind.WASTED),
        "clicks": game.log.length - game.copied_moves,
    }
    # ZiNi is for the whole board, so it is no measure of a retry's clicks.
    if game.copied_moves:
        figures["copied moves"] = game.copied_moves
    else:
        figures["ZiNi"] = zini(game.board)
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
    proof = [
        f"  {number}. {sentences.step_with_cells(step)}"
        for number, step in enumerate(reasons.verdict_steps(game, analysis), 1)
    ]
    return [sentences.verdict_sentence(analysis), *proof, summary, _clicks(game), *risky]


def _clicks(game: Game) -> str:
    reveals, flags, chords, _ = count_clicks(game)
    line = f"reveals {reveals}, flags {flags}, chords {chords}"
    estimate = figures_of(game).estimated_ms if game.finished else None
    return line if estimate is None else f"{line}, estimated time {estimate / 1000:.3f} s"
