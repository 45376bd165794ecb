"""The terminal client's screen: counters, the board, and what there is to say."""

from __future__ import annotations

import asyncio
import signal
from contextlib import suppress
from typing import ClassVar

from rich.text import Text
from textual.app import App, ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Container, Horizontal
from textual.theme import Theme
from textual.widgets import Footer, Static

from minesweeper.engine.rules import PRESETS, Difficulty, Mode
from minesweeper_app.terminal import messages
from minesweeper_app.terminal.board_view import BoardView
from minesweeper_app.terminal.dialogs import Confirm, Help
from minesweeper_app.terminal.game_client import GameOptions, Refused
from minesweeper_app.terminal.keys import letters
from minesweeper_app.terminal.session import PlaySession
from minesweeper_app.terminal_text import escape_for_terminal

QUIT_WAITS_S = 3.0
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


class MinesweeperApp(App[str]):
    """Its result, if any, is a last word for the player."""

    TITLE = "Minesweeper"
    CSS_PATH = "app.tcss"
    ENABLE_COMMAND_PALETTE = False
    ALLOW_SELECT = False
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding(f"{letters('n')},f2", "new_game", "New"),
        Binding(letters("r"), "same_board", "Again"),
        Binding("1", "level('beginner')", "Level", key_display="1 2 3"),
        Binding("2", "level('intermediate')", show=False),
        Binding("3", "level('expert')", show=False),
        Binding(letters("m"), "switch_mode_of_play", "Mode"),
        Binding("question_mark", "help", "Help"),
        Binding(letters("q"), "quit", "Quit"),
        Binding("ctrl+c", "quit", show=False, priority=True),
    ]

    def __init__(self, session: PlaySession) -> None:
        super().__init__()
        self.session = session
        self.board = BoardView(session)
        self.texts = {
            name: Static(id=name, markup=False)
            for name in ("title", "mines", "clock", "player", "headline", "detail")
        }
        self.register_theme(_THEME)
        self.theme = _THEME.name

    def compose(self) -> ComposeResult:
        yield Horizontal(*(self.texts[name] for name in ("title", "mines", "clock", "player")))
        yield Container(self.board)
        yield self.texts["headline"]
        yield self.texts["detail"]
        yield Footer()

    def on_mount(self) -> None:
        self.session.on_change = self.show
        self.show()
        self.set_interval(0.1, self.show_texts)
        self.run_worker(self._play())
        # By default a signal would leave the terminal raw, and reporting the mouse.
        with suppress(NotImplementedError, RuntimeError):
            loop = asyncio.get_running_loop()
            loop.add_signal_handler(signal.SIGTERM, self.call_later, self.action_quit)

    def on_resize(self) -> None:
        self.call_after_refresh(self.board.show)

    async def _play(self) -> None:
        try:
            await self.session.connect()
            await self.session.run()
        except Refused as refusal:
            self.exit(escape_for_terminal(str(refusal), 400), return_code=1)
        finally:
            await self.session.client.close()

    def show(self) -> None:
        self.board.show()
        status = self.session.round.game.status
        for widget in (self.board, self.texts["headline"]):
            widget.set_class(status == "won", "won").set_class(status == "lost", "lost")
        self.show_texts()

    def show_texts(self) -> None:
        session, round_ = self.session, self.session.round
        game = round_.game
        notice = session.client.notice or round_.notice
        texts = {
            "title": messages.title(game),
            "mines": f"⚑ {round_.mines_left}",
            "clock": messages.clock(round_.elapsed_ms),
            "player": ("practice · " if game.practice else "") + session.client.label,
            "headline": notice if session.connected else "Connecting...",
            "detail": "",
        }
        if game.result:
            texts["headline"] = messages.figures(game.status, game.result)
            texts["detail"] = messages.ranking(round_, game.result)
        for name, text in texts.items():
            # Much of this came from a server.
            if self.texts[name].content != (plain := Text(escape_for_terminal(text))):
                self.texts[name].update(plain)

    def action_new_game(self) -> None:
        self._start(self.session.choice)

    def _start(self, options: GameOptions) -> None:
        """Asks first, where more than an opening click would be lost."""

        def answered(agreed: bool | None) -> None:
            if agreed:
                self.session.new_game(options)

        round_ = self.session.round
        if round_.over or round_.moves_count <= 1:
            answered(agreed=True)
        else:
            question = f"Abandon this game of {round_.moves_count} moves? It cannot be resumed."
            self.push_screen(Confirm(question), answered)

    def action_same_board(self) -> None:
        round_ = self.session.round
        layout = round_.choice.layout
        rows, cols, _ = size = round_.game.size
        if result := round_.game.result:
            layout = tuple(
                "".join("*" if (row, col) in result.mine_cells else "." for col in range(cols))
                for row in range(rows)
            )
        if layout:
            self._start(GameOptions(Difficulty.CUSTOM, size, layout=layout))
        else:
            round_.notice = "A board can be played again once its game has ended."

    def action_level(self, name: str) -> None:
        level = Difficulty(name)
        self._start(self.session.choice._replace(difficulty=level, size=PRESETS[level]))

    def action_switch_mode_of_play(self) -> None:
        modes = [str(mode) for mode in Mode]
        now = self.session.choice.mode
        mode = modes[(modes.index(now) + 1) % len(modes)] if now in modes else modes[0]
        self.session.choice = self.session.choice._replace(mode=mode)
        # The key lies beside those that move, so a slip must not cost the game.
        if self.session.round.running:
            self.session.round.notice = f"The next game will be {messages.mode_name(mode)}."
        else:
            self.action_new_game()

    def action_help(self) -> None:
        self.push_screen(Help())

    async def action_quit(self) -> None:
        if self.session.unsent:
            with suppress(TimeoutError):
                await asyncio.wait_for(self.session.settled(), QUIT_WAITS_S)
        if unsent := self.session.unsent:
            self.exit(f"Moves that the server did not confirm: {unsent}", return_code=1)
        else:
            self.exit()
