"""Solo play in the terminal."""

from __future__ import annotations

from typing import ClassVar

from textual.binding import Binding, BindingType

from minesweeper.engine.rules import PRESETS, Difficulty, Mode
from minesweeper_app.terminal import messages
from minesweeper_app.terminal.board_app import BoardApp
from minesweeper_app.terminal.dialogs import Confirm, Help
from minesweeper_app.terminal.game_client import GameOptions
from minesweeper_app.terminal.keys import letters
from minesweeper_app.terminal.online.dialogs import LeaderboardDialog, StatsDialog
from minesweeper_app.terminal.online.games import OnlineClient
from minesweeper_app.terminal.session import SoloSession


class MinesweeperApp(BoardApp[SoloSession]):
    # The footer shows only what fits in 80 columns. The help has the rest.
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding(f"{letters('n')},f2", "new_game", "New"),
        Binding(letters("r"), "same_board", show=False),
        Binding(letters("e"), "save_replay", show=False),
        Binding("1", "level('beginner')", "Level", key_display="1 2 3"),
        Binding("2", "level('intermediate')", show=False),
        Binding("3", "level('expert')", show=False),
        Binding(letters("m"), "next_mode", show=False),
        Binding(letters("i"), "hint", "Hint"),
        Binding(letters("y"), "next_step", show=False),
        Binding(letters("b"), "show('leaderboard')", "Best"),
        Binding(letters("t"), "show('stats')", show=False),
        Binding("question_mark", "help", "Help"),
    ]

    async def run_session(self) -> None:
        session = self.session
        try:
            await session.connect()
            starts_daily = session.state.options.daily and not session.state.game.id
            if starts_daily and not await self.push_screen_wait(Confirm(messages.DAILY_QUESTION)):
                self.exit("Your attempt is still unused.")
            else:
                await session.run()
        finally:
            await session.client.close()

    def current_texts(self) -> dict[str, str]:
        session, state = self.session, self.session.state
        game = state.game
        notice = session.client.notice or state.notice
        texts = {
            "title": messages.title(game),
            "mines": f"⚑ {state.mines_left}",
            "clock": messages.clock(state.elapsed_ms),
            "player": messages.player(game, session.client.label),
            "headline": notice if session.connected else "Connecting...",
            "advice": messages.advice(state.advice) if state.advice else "",
            "detail": "",
        }
        if game.result:
            lines = messages.figures(game.status, game.result), messages.clicks(game.result)
            texts["headline"] = "\n".join(filter(None, lines))
            texts["detail"] = messages.ranking(state, game.result)
        return texts

    async def replay(self) -> tuple[str, bytes] | None:
        game = self.session.state.game
        return (game.id, await self.session.client.replay(game)) if game.result else None

    def action_new_game(self) -> None:
        self._start(self.session.options)

    def _start(self, options: GameOptions) -> None:
        """Asks first, where more than an opening click would be lost."""

        def answered(agreed: bool | None) -> None:
            if agreed:
                self.session.new_game(options)

        state = self.session.state
        if state.over or (state.moves_count <= 1 and not state.is_daily):
            answered(agreed=True)
        else:
            self.push_screen(Confirm(messages.abandon_question(state)), answered)

    def action_same_board(self) -> None:
        state = self.session.state
        layout = state.options.layout
        rows, cols, _ = size = state.game.size
        if result := state.game.result:
            layout = tuple(
                "".join("*" if (row, col) in result.mine_cells else "." for col in range(cols))
                for row in range(rows)
            )
        if layout:
            self._start(GameOptions(Difficulty.CUSTOM, size, layout=layout))
        else:
            state.notice = "A board can be played again once its game has ended."

    def action_level(self, name: str) -> None:
        level = Difficulty(name)
        self._start(self.session.options._replace(difficulty=level, size=PRESETS[level]))

    def action_next_mode(self) -> None:
        modes = [str(mode) for mode in Mode]
        now = self.session.options.mode
        mode = modes[(modes.index(now) + 1) % len(modes)] if now in modes else modes[0]
        self.session.options = self.session.options._replace(mode=mode)
        # The key lies beside those that move, so a slip must not cost the game.
        if self.session.state.running:
            self.session.state.notice = f"The next game will be {messages.mode_name(mode)}."
        else:
            self.action_new_game()

    def action_hint(self) -> None:
        session, state = self.session, self.session.state

        def answered(agreed: bool | None) -> None:
            if agreed:
                session.ask_for_hint()

        game = state.game
        can_rank = isinstance(session.client, OnlineClient) and game.difficulty != Difficulty.CUSTOM
        if state.is_daily:
            state.notice = "The daily challenge has no hints."
        elif can_rank and not (state.over or game.assisted or game.practice):
            self.push_screen(Confirm(messages.HINT_QUESTION), answered)
        else:
            answered(agreed=True)

    def action_next_step(self) -> None:
        state = self.session.state
        if state.advice:
            state.advice = state.advice.next_step()
            self.show()

    def action_show(self, name: str) -> None:
        client, state = self.session.client, self.session.state
        if not isinstance(client, OnlineClient):
            self.notify("Leaderboards and stats need a server: play with --url.")
        elif self.session.connected:
            account = client.account
            self.push_screen(
                StatsDialog(account) if name == "stats" else LeaderboardDialog(account, state.game)
            )

    def action_help(self) -> None:
        self.push_screen(Help())
