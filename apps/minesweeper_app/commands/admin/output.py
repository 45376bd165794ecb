"""Printing what the moderation routes answer, as text for a terminal."""

from __future__ import annotations

import json
from collections.abc import Callable, Iterable, Iterator
from typing import TYPE_CHECKING, TypeVar

import typer

from minesweeper_app.terminal_text import escape_for_terminal

if TYPE_CHECKING:
    from minesweeper.api.moderation import replies
    from minesweeper.storage.moderation.log import LogEntry

Shown = TypeVar("Shown")

PAGE = 50
_LONGEST_LINE = 3000


def echo(line: str) -> None:
    typer.echo(escape_for_terminal(line, _LONGEST_LINE))


def echo_all(
    items: Iterable[Shown], as_json: bool, line_of: Callable[[Shown], str], if_none: str
) -> None:
    count = 0
    for item in items:
        count += 1
        if as_json:
            typer.echo(json.dumps(item))
        else:
            echo(line_of(item))
    if not count and not as_json:
        typer.echo(if_none)


def all_pages(read: Callable[[str | None], tuple[list[Shown], str | None]]) -> Iterator[Shown]:
    items, cursor = read(None)
    yield from items
    while cursor:
        items, cursor = read(cursor)
        yield from items


def echo_ruling(outcome: str, entry: LogEntry | None) -> None:
    typer.echo(f"Logged as ruling {entry.id}." if entry else "Nothing changed.")
    echo(outcome)


def player_line(player: replies.PlayerSummary) -> str:
    flags = {
        "banned": player["banned"],
        "trusted": player["trusted"],
        "moderator": player["moderator"],
        "name locked": player["name_locked"],
    }
    marks = ", ".join(flag for flag, is_set in flags.items() if is_set) or "-"
    return f"{player['id']}  since {player['created_at'][:10]}  {marks:10}  {player['name']}"


def game_line(game: replies.GameSummary) -> str:
    standing = ",".join(game["unranked_reasons"]) or game["ruling"] or "ranked"
    mode = "daily" if game["daily"] else game["mode"]
    return (
        f"{game['id']}  {game['finished_at']}  {game['difficulty']:12} {mode:8} "
        f"{game['time_ms'] / 1000:8.3f} s  {standing:20}"
    )


def match_line(match: replies.MatchSummary) -> str:
    state = match["ruling"] or match["rating_note"] or match["rating_status"] or "private"
    standing = ",".join(dict.fromkeys([state, *match["objections"]]))
    seats = ", ".join(map(_seat_text, match["players"]))
    return (
        f"{match['id']}  {match['ended_at']}  {match['difficulty']:12} {match['reason']:13} "
        f"{match['time_ms'] / 1000:8.3f} s  {standing:20}  {seats}"
    )


def _seat_text(seat: replies.DuelPlayer) -> str:
    who = seat["player"]["id"] if seat["player"] else "an erased player"
    change = "" if seat["rating_change"] is None else f" {seat['rating_change']:+}"
    return f"{who}{' won' * seat['won']}{change}"


def rating_line(rating: replies.RatingSummary) -> str:
    standing = rating["ruling"] or ("held" if rating["held"] else "-")
    points = f"{rating['rating']} after {rating['matches']} duels"
    return f"{rating['difficulty']:12} {points}  {standing}"


def echo_evidence(shown: replies.Evidence) -> None:
    echo(f"Doubt: {shown['doubt']:.2f}  {', '.join(shown['hold_reasons'])}")
    for it in shown["measures"]:
        limit = f"people reach {it['human_limit']:g}{', unusual' if it['unusual'] else ''}"
        echo(f"  {it['label']}: {it['value']:g} {it['unit']} ({limit})")


def report_line(report: replies.PlayerReport) -> str:
    reporter = report["reporter"]["id"] if report["reporter"] else "an erased player"
    seen_in = report["game_id"] or report["match_id"] or "-"
    about = repr(report["name"]) if report["reason"] == "name" else seen_in
    state = "open" if report["open"] else "closed"
    return (
        f"{report['reported_at']}  {state:6}  {report['reason']} {about}  "
        f"from {reporter}  {report['note']}"
    ).rstrip()


def ruling_line(entry: replies.LogEntry) -> str:
    moderator = entry["moderator"]
    who = f"{moderator['name']} ({moderator['id']})" if moderator else "an erased moderator"
    duel = entry["match_id"] and f"match {entry['match_id']}"
    rating = f"{entry['difficulty']} rating of " if entry["difficulty"] else ""
    parts = [
        entry["id"],
        entry["ruled_at"],
        f"{entry['action']} {entry['game_id'] or duel or rating + repr(entry['player']['name'])}",
        entry["new_name"] and f"{entry['old_name']!r} -> {entry['new_name']!r}",
        f"by operator {entry['operator']}" if entry["operator"] else f"by {who}",
        entry["grounds"] and f"[{entry['grounds']}]",
        entry["undone_by"] and f"(undone by {entry['undone_by']})",
        entry["note"],
    ]
    return "  ".join(part for part in parts if part)
