"""The terminal client's messages. Plain text, never markup."""

from __future__ import annotations

from minesweeper_app.terminal.game_client import Advice, GameResult, GameView
from minesweeper_app.terminal.game_state import GameState

_REASONS = {
    "offline": "offline games are not recorded",
    "practice": "the board was chosen, so it is practice",
    "custom_board": "custom boards have no leaderboard",
    "too_fast": "it was faster than a person can play",
    "bot_pattern": "the clicks look like a program's",
    "assisted": "it had a hint",
    "too_slow": "it took over four hours",
    "removed": "a moderator removed it",
}

HELP = (
    ("Reveal, or chord a number", "space, enter", "left click"),
    ("Flag", "f", "right or ctrl click"),
    ("Chord", "c", "middle or both buttons"),
    ("Move", "arrows, hjkl, wasd", ""),
    ("Move five cells", "shift + an arrow", ""),
    ("Go to an edge", "home, end, pgup, pgdn", "wheel scrolls"),
    ("New game", "n, F2", ""),
    ("This board again", "r, once it has ended", ""),
    ("Save its replay to a file", "e, once it has ended", ""),
    ("Beginner to Expert", "1, 2, 3", ""),
    ("Classic or no-guess", "m", ""),
    ("Hint; why, step by step", "i; y", ""),
    ("Leaderboards, your stats", "b, t", ""),
    ("Quit", "q", ""),
)

DAILY_QUESTION = (
    "You have one attempt at today's challenge, on a no-guess board.\n"
    "The centre opens and the clock starts at once. Start now?"
)
HINT_QUESTION = "With a hint, this game will not rank. Show a safest cell?"


def abandon_question(state: GameState) -> str:
    if state.is_daily:
        return "Abandon the daily challenge? There is no second attempt."
    return f"Abandon this game of {state.moves_count} moves? It cannot be resumed."


def advice(given: Advice) -> str:
    if given.step:
        more = " (y: next)" if given.shown < len(given.steps) else ""
        return f"{given.shown}/{len(given.steps)}: {given.step.text}{more}"
    return f"{given.text} (y: why)" if given.steps else given.text


def mode_name(mode: str) -> str:
    return mode.replace("_", "-")


def title(game: GameView) -> str:
    if game.daily:
        return f"Daily · {game.daily}"
    return f"{game.difficulty.capitalize()} · {mode_name(game.mode)}"


def player(game: GameView, name: str) -> str:
    """With what keeps the game from ranking."""
    return ("practice · " if game.practice else "hinted · " if game.assisted else "") + name


def clock(elapsed_ms: int) -> str:
    minutes, rest = divmod(elapsed_ms // 1000, 60)
    hours, minutes = divmod(minutes, 60)
    return f"{hours}:{minutes:02}:{rest:02}" if hours else f"{minutes}:{rest:02}"


def figures(status: str, result: GameResult) -> str:
    won = status == "won"
    parts = [
        f"{'You won in' if won else 'Mine hit after'} {seconds(result.time_ms)}",
        f"3BV {result.bbbv}" if won else f"3BV {result.bbbv_solved} of {result.bbbv}",
    ]
    if result.bbbv_per_s is not None:
        parts.append(f"{result.bbbv_per_s:.2f} 3BV/s")
    if result.efficiency is not None:
        parts.append(f"efficiency {result.efficiency:.0%}")
    return " · ".join(parts)


def clicks(result: GameResult) -> str:
    parts = [f"{kind} {count}" for kind, count in result.clicks or ()]
    if result.estimated_ms is not None:
        parts.append(f"estimated time {seconds(result.estimated_ms)}")
    return " · ".join(parts)


def ranking(state: GameState, result: GameResult) -> str:
    if state.game.status != "won":
        return "Press n for a new game, r to try this board again, or e to save its replay."
    if result.unranked_reasons == ["held"]:
        return "Well played! A time this good waits for a moderator before it ranks."
    if reasons := result.unranked_reasons:
        # Playing a board again makes it custom as well; the first reason says enough.
        shown = ["practice"] if "practice" in reasons else reasons
        return f"Not ranked: {'; '.join(_REASONS.get(reason, reason) for reason in shown)}."
    if state.rank is None:
        if state.awaits_rank:
            return "Ranked. Looking up your place..."
        return "Ranked. It will be on the leaderboard soon."
    rank, total, best_ms, by_this_game = state.rank
    place = f"rank {rank:,} of {total:,}"
    if state.game.daily:
        return f"In this challenge: {place}."
    if by_this_game:
        return f"Your best yet: {place}."
    return f"Your best is still {seconds(best_ms)}: {place}."


def seconds(ms: int) -> str:
    return f"{ms / 1000:.3f} s"
