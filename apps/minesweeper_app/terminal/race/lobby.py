"""What a match's screen says while it waits for players."""

from __future__ import annotations

import math

from minesweeper_app.terminal.race.match import Match


def headline(match: Match, seconds_until_anyone_starts: float) -> str:
    waiting = f"Waiting: {len(match.players)} of {match.seats} seats taken."
    if len(match.players) < 2:
        return waiting
    if match.hosting or seconds_until_anyone_starts <= 0:
        return f"{waiting} Press g to start."
    return f"{waiting} You can start it in {math.ceil(seconds_until_anyone_starts)} s."


def players_line(match: Match) -> str:
    return " · ".join(
        f"{number}. {player.name}{' (not back yet)' if player in match.awaited else ''}"
        for number, player in enumerate(match.lobby, start=1)
    )


def detail(match: Match) -> str:
    return "Press a player's number to remove them." if match.hosting and match.lobby[1:] else ""
