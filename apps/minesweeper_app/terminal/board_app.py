"""The screen that solo games and matches share: counters, the board, and messages."""

from __future__ import annotations

import asyncio
import signal
from contextlib import suppress
from pathlib import Path
from typing import ClassVar, Generic, TypeVar

from rich.text import Text
from textual.app import App, ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Container, Horizontal
from textual.theme import Theme
from textual.widgets import Footer, Static

from minesweeper_app.terminal.board_view import BoardView
from minesweeper_app.terminal.game_client import Refused
from minesweeper_app.terminal.keys import letters
from minesweeper_app.terminal.saved_replays import save_replay
from minesweeper_app.terminal.session import Session
from minesweeper_app.terminal_text import escape_for_terminal

SessionT = TypeVar("SessionT", bound=Session)
QUIT_TIMEOUT_S = 3.0
_THEME = Theme(
    name="minesweeper",
    primary="#46536b",
    accent="#ffd166",
    warning="#ffb454",
    error="#ff7b72",
    success="#6bdc8b",
    foreground="#e2e8f0",
    background="#11151c",
    surface="#1a1f29",
    panel="#20262f",
)


class BoardApp(App[str], Generic[SessionT]):
    """Its result, if any, is a message to print on exit."""

    TITLE = "Minesweeper"
    CSS_PATH = Path(__file__).with_name("app.tcss")
    ENABLE_COMMAND_PALETTE = False
    ALLOW_SELECT = False
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding(letters("q"), "quit", "Quit"),
        Binding("ctrl+c", "quit", show=False, priority=True),
    ]

    def __init__(self, session: SessionT) -> None:
        super().__init__()
        self.session = session
        self.board = BoardView(session)
        self.texts = {
            name: Static(id=name, markup=False)
            for name in ("title", "mines", "clock", "player", "headline", "advice", "detail")
        }
        self.register_theme(_THEME)
        self.theme = _THEME.name

    def compose(self) -> ComposeResult:
        yield Horizontal(*(self.texts[name] for name in ("title", "mines", "clock", "player")))
        yield Container(self.board)
        yield self.texts["headline"]
        yield self.texts["advice"]
        yield self.texts["detail"]
        yield Footer()

    def on_mount(self) -> None:
        self.session.on_change = self.show
        self.show()
        self.set_interval(0.1, self.show_texts)
        self.run_worker(self._run_session())
        # By default a signal would leave the terminal raw, and reporting the mouse.
        with suppress(NotImplementedError, RuntimeError):
            loop = asyncio.get_running_loop()
            loop.add_signal_handler(signal.SIGTERM, self.call_later, self.action_quit)

    def on_resize(self) -> None:
        self.call_after_refresh(self.board.show)

    async def run_session(self) -> None:
        """Runs until the app ends, or raises Refused."""
        raise NotImplementedError

    def current_texts(self) -> dict[str, str]:
        raise NotImplementedError

    async def replay(self) -> tuple[str, bytes] | None:
        """The id and the replay of what is on screen, or None until it ends. Raises Refused."""
        raise NotImplementedError

    def action_save_replay(self) -> None:
        self.run_worker(self._save_replay(), group="replay", exclusive=True)

    async def _save_replay(self) -> None:
        try:
            if replay := await self.replay():
                said = f"Saved the replay as {save_replay(*replay)}"
            else:
                said = "A replay can be saved once its game has ended."
        except (Refused, OSError) as error:
            said = f"The replay was not saved: {error}"
        self.notify(escape_for_terminal(said, 400), markup=False)

    async def _run_session(self) -> None:
        try:
            await self.run_session()
        except Refused as refusal:
            self.exit(escape_for_terminal(str(refusal), 400), return_code=1)

    def show(self) -> None:
        self.board.show()
        status = self.session.state.game.status
        for widget in (self.board, self.texts["headline"]):
            widget.set_class(status == "won", "won").set_class(status == "lost", "lost")
        self.show_texts()

    def show_texts(self) -> None:
        for name, text in self.current_texts().items():
            # Much of this came from a server.
            if self.texts[name].content != (plain := Text(escape_for_terminal(text, 400))):
                self.texts[name].update(plain)

    async def action_quit(self) -> None:
        if self.session.pending:
            with suppress(TimeoutError):
                await asyncio.wait_for(self.session.wait_until_idle(), QUIT_TIMEOUT_S)
        if pending := self.session.pending:
            self.exit(f"Moves that the server did not confirm: {pending}", return_code=1)
        else:
            self.exit()
