"""Driving the terminal client, with or without its screen."""

import asyncio
from contextlib import asynccontextmanager

from textual import events

from minesweeper.engine.moves import Action
from minesweeper.engine.rules import Size
from minesweeper_app.terminal.app import MinesweeperApp
from minesweeper_app.terminal.game_client import GameOptions


def drawn_as(*layout):
    size = Size(len(layout), len(layout[0]), "".join(layout).count("*"))
    return GameOptions("custom", size, layout=layout)


async def until(condition):
    async with asyncio.timeout(60):
        while not condition():
            await asyncio.sleep(0.01)


@asynccontextmanager
async def running(session):
    await session.connect()
    sender = asyncio.create_task(session.run())
    try:
        await session.wait_until_idle()
        yield session
    finally:
        sender.cancel()
        await asyncio.wait([sender])
        await session.client.close()


class Screen:
    """The app under Textual's pilot. Each act returns once its moves are confirmed."""

    def __init__(self, pilot):
        self.pilot = pilot
        self.app = pilot.app
        self.session = pilot.app.session

    @property
    def board(self):
        return self.session.state.board()

    @property
    def text(self):
        """All that is on the screen."""
        self.app.show_texts()
        return "\n".join(str(widget.render()) for widget in self.app.texts.values())

    def marks(self, line):
        return self.app.board.render_line(line).text.replace(" ", "")

    def offset(self, row, col):
        board = self.app.board
        x, y = board.content_region.offset - board.scroll_offset
        return x + col * board.cell_width, y + row

    async def press(self, *keys):
        await self.pilot.press(*keys)
        await self.session.wait_until_idle()

    async def _mouse(self, kind, row, col, button, control=False):
        # As the terminal's driver posts it: the pilot's own release names no button.
        x, y = self.offset(row, col)
        self.app.post_message(kind(None, x, y, 0, 0, button, False, False, control))
        # Once for the app to pass it on, and once for the board to act.
        await self.pilot.pause(0)
        await self.pilot.pause(0)

    async def down(self, row, col, button=1, **keys):
        await self._mouse(events.MouseDown, row, col, button, **keys)

    async def up(self, row, col, button=1):
        await self._mouse(events.MouseUp, row, col, button)
        await self.session.wait_until_idle()

    async def click(self, row, col, button=1, **keys):
        await self.down(row, col, button, **keys)
        await self.up(row, col, button)

    async def play(self, moves):
        for action, row, col, _ in moves:
            await self.click(row, col, button=3 if action is Action.FLAG else 1)


@asynccontextmanager
async def on_screen(session, size=(80, 24)):
    async with MinesweeperApp(session).run_test(size=size) as pilot:
        await session.wait_until_idle()
        await pilot.pause()
        yield Screen(pilot)
