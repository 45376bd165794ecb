"""The dialogs for leaderboards and the player's stats."""

from __future__ import annotations

from typing import ClassVar

from pydantic import BaseModel
from rich.table import Table
from rich.text import Text
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.screen import ModalScreen
from textual.widgets import Static

from minesweeper.engine.rules import PRESETS, Difficulty, Mode
from minesweeper_app.terminal.game_client import GameView, Refused
from minesweeper_app.terminal.keys import letters
from minesweeper_app.terminal.messages import mode_name, seconds
from minesweeper_app.terminal.online.account import Account, PlayerName
from minesweeper_app.terminal_text import escape_for_terminal

_PERIODS = {"all": "all time", "weekly": "this week", "daily": "today"}
_TOP = 10


class _Entry(BaseModel):
    rank: int
    player: PlayerName
    time_ms: int
    bbbv: int | None
    verified: bool


class _Leaderboard(BaseModel):
    total: int
    entries: list[_Entry]
    me: _Entry | None = None


class _Stat(BaseModel):
    difficulty: str
    mode: str
    played: int
    won: int
    best_ms: int | None


class _Rating(BaseModel):
    difficulty: str
    rating: int
    held: bool = False


class _Profile(BaseModel):
    stats: list[_Stat]
    ratings: list[_Rating]


class _Streak(BaseModel):
    streak: int
    best_streak: int


class TableDialog(ModalScreen[None]):
    BINDINGS: ClassVar[list[BindingType]] = [Binding(f"escape,space,{letters('qbt')}", "dismiss")]
    KEYS = "esc closes"

    def __init__(self, account: Account) -> None:
        super().__init__()
        self.account = account
        self.panel = Static()

    def compose(self) -> ComposeResult:
        self.panel.border_subtitle = self.KEYS
        yield self.panel

    def on_mount(self) -> None:
        self.reload()

    def on_click(self) -> None:
        self.dismiss()

    async def table(self) -> Table:
        raise NotImplementedError

    def reload(self) -> None:
        self.panel.update("Loading...".ljust(len(self.KEYS)))
        self.run_worker(self._load(), exclusive=True)

    async def _load(self) -> None:
        try:
            self.panel.update(await self.table())
        except Refused as refusal:
            self.panel.update(_plain(str(refusal)))


class LeaderboardDialog(TableDialog):
    KEYS = "1 2 3 level · 4 daily · m mode · p period · esc closes"
    BINDINGS: ClassVar[list[BindingType]] = [
        *(Binding(str(n), f"level('{name}')") for n, name in enumerate([*PRESETS, "daily"], 1)),
        Binding(letters("m"), "mode"),
        Binding(letters("p"), "period"),
    ]

    def __init__(self, account: Account, game: GameView) -> None:
        super().__init__(account)
        level = game.difficulty if game.difficulty in PRESETS else Difficulty.BEGINNER
        self._level = "daily" if game.daily else level
        self._modes = sorted(Mode, key=lambda mode: mode != game.mode)
        self._periods = list(_PERIODS)

    def action_level(self, level: str) -> None:
        self._level = level
        self.reload()

    def action_mode(self) -> None:
        self._modes.append(self._modes.pop(0))
        self.reload()

    def action_period(self) -> None:
        self._periods.append(self._periods.pop(0))
        self.reload()

    async def table(self) -> Table:
        mode, period = self._modes[0], self._periods[0]
        path, title = "/v1/daily/leaderboard", "Today's challenge"
        if self._level != "daily":
            path = f"/v1/leaderboards/{self._level}"
            title = f"{self._level.capitalize()} · {mode_name(mode)} · {_PERIODS[period]}"
        query = {"mode": str(mode), "period": period, "limit": _TOP, "around": 0}
        top = await self.account.read(_Leaderboard, "GET", path, params=query)
        me = (await self.account.read(_Leaderboard, "GET", f"{path}/me", params=query)).me
        table = _table(title, "Rank", "Player", "Time", "3BV", "3BV/s", "")
        for entry in top.entries + ([me] if me and me not in top.entries else []):
            speed = entry.bbbv * 1000 / entry.time_ms if entry.bbbv and entry.time_ms else None
            marks = ["you"] * (entry == me) + ["verified"] * entry.verified
            table.add_row(
                f"{entry.rank:,}",
                _plain(entry.player.name),
                seconds(entry.time_ms),
                str(entry.bbbv or ""),
                f"{speed:.2f}" if speed else "",
                ", ".join(marks),
            )
        table.caption = f"Players: {top.total:,}" if top.total else "No ranked win yet."
        return table


class StatsDialog(TableDialog):
    async def table(self) -> Table:
        profile = await self.account.read(_Profile, "GET", "/v1/me")
        daily = await self.account.read(_Streak, "GET", "/v1/daily")
        table = _table(self.account.name, "Level", "Mode", "Finished", "Won", "Best ranked")
        for stat in profile.stats:
            best = "" if stat.best_ms is None else seconds(stat.best_ms)
            row = (stat.difficulty.capitalize(), mode_name(stat.mode), stat.played, stat.won, best)
            table.add_row(*(_plain(str(cell)) for cell in row))
        notes = [f"Daily streak {daily.streak} (best {daily.best_streak})"]
        notes += [
            f"{it.difficulty} rating {it.rating}{' (not yet approved)' * it.held}"
            for it in profile.ratings
        ]
        table.caption = _plain(" · ".join(notes))
        return table


def _table(title: str, *columns: str) -> Table:
    return Table(*columns, title=_plain(title), box=None, header_style="bold #ffd166", min_width=56)


def _plain(text: str) -> Text:
    return Text(escape_for_terminal(text))
