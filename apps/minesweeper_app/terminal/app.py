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
from minesweeper_app.terminal.online.games import Online
from minesweeper_app.terminal.online.sheets import LeaderboardSheet, StatsSheet
from minesweeper_app.terminal.session import PlaySession


class MinesweeperApp(BoardApp[PlaySession]):
    # The footer shows only what fits in 80 columns. The help has the rest.
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding(f"{letters('n')},f2", "new_game", "New"),
        Binding(letters("r"), "same_board", show=False),
        Binding("1", "level('beginner')", "Level", key_display="1 2 3"),
        Binding("2", "level('intermediate')", show=False),
        Binding("3", "level('expert')", show=False),
        Binding(letters("m"), "switch_mode_of_play", show=False),
        Binding(letters("i"), "hint", "Hint"),
        Binding(letters("b"), "sheet('leaderboard')", "Best"),
        Binding(letters("t"), "sheet('stats')", show=False),
        Binding("question_mark", "help", "Help"),
    ]

    async def run_session(self) -> None:
        session = self.session
        try:
            await session.connect()
            starts_daily = session.round.choice.daily and not session.round.game.id
            if starts_daily and not await self.push_screen_wait(Confirm(messages.DAILY_QUESTION)):
                self.exit("Your attempt is still unused.")
            else:
                await session.run()
        finally:
            await session.client.close()

    def current_texts(self) -> dict[str, str]:
        session, round_ = self.session, self.session.round
        game = round_.game
        notice = session.client.notice or round_.notice
        texts = {
            "title": messages.title(game),
            "mines": f"⚑ {round_.mines_left}",
            "clock": messages.clock(round_.elapsed_ms),
            "player": ("practice · " if game.practice else "") + session.client.label,
            "headline": notice if session.connected else "Connecting...",
            "advice": round_.advice.text if round_.advice else "",
            "detail": "",
        }
        if game.result:
            texts["headline"] = messages.figures(game.status, game.result)
            texts["detail"] = messages.ranking(round_, game.result)
        return texts

    def action_new_game(self) -> None:
        self._start(self.session.choice)

    def _start(self, options: GameOptions) -> None:
        """Asks first, where more than an opening click would be lost."""

        def answered(agreed: bool | None) -> None:
            if agreed:
                self.session.new_game(options)

        round_ = self.session.round
        if round_.over or (round_.moves_count <= 1 and not round_.game.daily):
            answered(agreed=True)
        else:
            self.push_screen(Confirm(messages.abandon_question(round_)), answered)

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

    def action_hint(self) -> None:
        session, round_ = self.session, self.session.round

        def answered(agreed: bool | None) -> None:
            if agreed:
                session.ask_for_hint()

        game = round_.game
        can_rank = isinstance(session.client, Online) and game.difficulty != Difficulty.CUSTOM
        if game.daily:
            round_.notice = "The daily challenge has no hints."
        elif can_rank and not (round_.over or round_.assisted or game.practice):
            self.push_screen(Confirm(messages.HINT_QUESTION), answered)
        else:
            answered(agreed=True)

    def action_sheet(self, name: str) -> None:
        client, round_ = self.session.client, self.session.round
        if not isinstance(client, Online):
            self.notify("Leaderboards and stats need a server: play with --url.")
        elif self.session.connected:
            account = client.account
            self.push_screen(
                StatsSheet(account) if name == "stats" else LeaderboardSheet(account, round_.game)
            )

    def action_help(self) -> None:
        self.push_screen(Help())
