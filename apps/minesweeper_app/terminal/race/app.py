"""A match's screen."""

from __future__ import annotations

import asyncio
import math
from contextlib import suppress
from typing import ClassVar

from textual.binding import Binding, BindingType

from minesweeper_app.terminal import messages
from minesweeper_app.terminal.board_app import QUIT_TIMEOUT_S, BoardApp
from minesweeper_app.terminal.dialogs import Confirm
from minesweeper_app.terminal.keys import letters
from minesweeper_app.terminal.race import lobby
from minesweeper_app.terminal.race.match import Match, Seat
from minesweeper_app.terminal.race.session import RaceSession
from minesweeper_app.terminal_text import escape_for_terminal

_STATES = {"exploded": " (hit a mine)", "resigned": " (resigned)"}
_REASONS = {
    "cleared": "by clearing the board",
    "last_standing": "as the last one left",
    "timeout": "with most cells open when time ran out",
}
_NOT_RATED = {
    "not_played": "Not rated: a duel counts only if both players make a move.",
    "held": "Not rated yet: a moderator checks some duels first, such as very fast ones.",
    "ineligible": "Not rated: one of the players could not take part in ratings.",
}


class RaceApp(BoardApp[RaceSession]):
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding(letters("g"), "start", "Start"),
        Binding(letters("x"), "resign", "Resign"),
        Binding(letters("r"), "request('rematch')", "Rematch"),
        Binding(letters("e"), "save_replay", "Save"),
        *(Binding(str(number), f"remove({number})", show=False) for number in range(2, 10)),
    ]

    async def run_session(self) -> None:
        try:
            await self.session.run()
        finally:
            await self.session.account.connection.close()

    def current_texts(self) -> dict[str, str]:
        match, state, account = self.session.match, self.session.state, self.session.account
        if match is None:
            return {"headline": account.notice or "Connecting..."}
        texts = {
            "title": f"{_kind(match).capitalize()} · {match.difficulty.capitalize()}",
            "mines": f"⚑ {state.mines_left}",
            "clock": messages.clock(min(state.elapsed_ms, match.limit_ms)),
            "player": account.name,
        }
        if match.status == "waiting":
            wait_s = self.session.seconds_until(match.anyone_starts_at)
            return texts | {
                "headline": account.notice or lobby.headline(match, wait_s),
                "advice": lobby.players_line(match),
                "detail": state.notice or lobby.detail(match),
            }
        return texts | {
            "headline": account.notice or state.notice or self._headline(match),
            "advice": " · ".join(_progress(match, seat) for seat in match.players),
            "detail": self._detail(match),
        }

    async def replay(self) -> tuple[str, bytes] | None:
        match = self.session.match
        return (match.id, await self.session.replays()) if match and match.result else None

    def action_request(self, action: str) -> None:
        if self.session.match:
            self.run_worker(self.session.request(action))

    def action_start(self) -> None:
        match = self.session.match
        # Until then, the lobby counts down.
        if match and (match.hosting or self.session.seconds_until(match.anyone_starts_at) <= 0):
            self.action_request("start")

    def action_remove(self, number: int) -> None:
        match = self.session.match
        if not (
            match and match.status == "waiting" and match.hosting and number <= len(match.lobby)
        ):
            return
        player = match.lobby[number - 1]

        def answered(agreed: bool | None) -> None:
            if agreed:
                self.run_worker(self.session.request("remove", {"player_id": player.id}))

        name = escape_for_terminal(player.name, 100)
        self.push_screen(Confirm(f"Remove {name}? They cannot join this race again."), answered)

    def action_resign(self) -> None:
        def answered(agreed: bool | None) -> None:
            if agreed:
                self.action_request("leave")

        match = self.session.match
        if match and match.status in ("countdown", "playing") and not self.session.state.over:
            self.push_screen(Confirm("Resign from this race?"), answered)

    async def action_quit(self) -> None:
        # Or the others would start a race against an empty seat.
        if self.session.match and self.session.match.status == "waiting":
            with suppress(TimeoutError):
                await asyncio.wait_for(
                    self.session.request("leave", {"resign": False}), QUIT_TIMEOUT_S
                )
        await super().action_quit()

    def _headline(self, match: Match) -> str:
        if match.result:
            winner = next((it for it in match.players if _id(it) == match.result.winner_id), None)
            if winner is None or winner.player is None:
                return "The race is over, with no winner to name."
            return f"{winner.player.name} won {_REASONS.get(match.result.reason, '')}."
        if match.status == "cancelled":
            return f"This {_kind(match)} was cancelled."
        if self.session.state.over:
            return "You are out. The others race on."
        if match.status == "countdown":
            return f"Starting in {math.ceil(self.session.seconds_to_start)}..."
        return "Time is up. Waiting for the result..." if self.session.time_is_up else ""

    def _detail(self, match: Match) -> str:
        if match.result:
            lines = _late_line(self.session.uncounted), _rating_line(match), _rematch_line(match)
            return " ".join(filter(None, lines))
        if match.status == "cancelled" and match.previous_id:
            return "Press r for another rematch."
        return ""


def _kind(match: Match) -> str:
    return "rematch" if match.previous_id else "race"


def _id(seat: Seat) -> str | None:
    return seat.player.id if seat.player else None


def _progress(match: Match, seat: Seat) -> str:
    name = seat.player.name if seat.player else "(erased)"
    if match.status in ("countdown", "cancelled"):
        return name
    share = seat.opened * 100 // max(1, match.rows * match.cols - match.mines)
    return f"{f'{seat.place}. ' if seat.place else ''}{name} {share}%{_STATES.get(seat.state, '')}"


def _rating_line(match: Match) -> str:
    if not (match.rating_status and match.me):
        return ""
    if match.rating_status == "void" or match.rating_note:
        return _NOT_RATED.get(match.rating_note or "", "This duel changed no rating.")
    own = match.players[match.me.seat]
    if own.rating_change is None:
        return "Updating your rating..."
    outcome = "loss" if own.place == 1 else "win"
    ruling = f"After a review, it is rated as your {outcome}. " * match.overturned
    return f"{ruling}Your rating: {own.rating_change:+}{', since given back' * own.refunded}."


def _late_line(uncounted: int) -> str:
    moves = f"{uncounted} moves" if uncounted > 1 else "move"
    return f"Your last {moves} came too late, and did not count." if uncounted else ""


def _rematch_line(match: Match) -> str:
    if match.next_started:
        return "A rematch followed."
    return "Press r to join the rematch." if match.next_id else "Press r for a rematch."
