"""Analyses and hints as replies."""

from __future__ import annotations

from minesweeper.api.analysis import replies
from minesweeper.engine.analysis.hints import Hint
from minesweeper.engine.analysis.moves import analyse, risks_before
from minesweeper.engine.analysis.proofs import ProofStep
from minesweeper.engine.analysis.reasons import hint_steps, verdict_steps
from minesweeper.engine.analysis.sentences import hint_sentence, verdict_sentence
from minesweeper.engine.analysis.zini import zini
from minesweeper.engine.game import Game
from minesweeper.service.errors import Invalid


def analysis_view(game: Game, before: int | None = None) -> replies.Analysis:
    if before is not None and before >= game.log.length:
        raise Invalid(("before", f"must be from 0 to {game.log.length - 1} in this game"))
    analysis = analyse(game)
    view: replies.Analysis = {
        "verdict": str(analysis.verdict),
        "explanation": verdict_sentence(analysis),
        "safest": analysis.safest,
        "steps": steps_view(verdict_steps(game, analysis)),
        "complete": analysis.complete,
        "luck": analysis.luck,
        "zini": zini(game.board),
        "moves": [
            {"kind": kind.value, "risk": risk, "best_risk": best_risk}
            for kind, risk, best_risk in analysis.moves
        ],
    }
    if before is not None:
        view["risks"] = risks_before(game, before)
        if view["risks"] is None:
            view["complete"] = False
    return view


def hint_view(game: Game, hint: Hint) -> replies.Hint:
    return {
        "row": hint.row,
        "col": hint.col,
        "risk": hint.risk,
        "because": list(hint.because),
        "steps": steps_view(hint_steps(game, hint)),
        "explanation": hint_sentence(hint),
    }


def steps_view(steps: list[ProofStep]) -> list[replies.ProofStep]:
    return [
        {"numbers": numbers, "mines": mines, "safe": safe, "by_total": by_total, "text": text}
        for numbers, mines, safe, by_total, text in steps
    ]
