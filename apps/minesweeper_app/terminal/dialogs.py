"""The help and confirmation dialogs."""

from __future__ import annotations

from typing import ClassVar

from rich.table import Table
from textual import events
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.screen import ModalScreen
from textual.widgets import Static

from minesweeper_app.terminal import messages
from minesweeper_app.terminal.keys import letters


class Help(ModalScreen[None]):
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding(f"escape,question_mark,space,{letters('q')}", "dismiss")
    ]

    def compose(self) -> ComposeResult:
        table = Table("", "Keys", "Mouse", box=None, header_style="bold #ffd166")
        for row in messages.HELP:
            table.add_row(*row)
        panel = Static(table)
        panel.border_title = "Open every cell that is not a mine"
        panel.border_subtitle = "esc closes"
        yield panel

    def on_click(self) -> None:
        self.dismiss()


class Confirm(ModalScreen[bool]):
    """Only `y` agrees, so neither a key pressed twice nor the next move can."""

    def __init__(self, question: str) -> None:
        super().__init__()
        self.question = question

    def compose(self) -> ComposeResult:
        panel = Static(self.question, markup=False)
        panel.border_subtitle = "y yes · any other key no"
        yield panel

    def on_key(self, event: events.Key) -> None:
        # Terminals that report every key also report the shift before a capital.
        if not event.key.endswith(("shift", "caps_lock")):
            event.stop()
            self._answer(event.key in letters("y").split(","))

    def on_click(self) -> None:
        self._answer(agreed=False)

    def _answer(self, agreed: bool) -> None:
        if self.is_current:
            self.dismiss(agreed)
