"""The board on screen, and the mouse and keys that play on it."""

from __future__ import annotations

from typing import ClassVar

from textual import events
from textual.binding import Binding, BindingType
from textual.geometry import Region, Size, Spacing, clamp
from textual.scroll_view import ScrollView
from textual.strip import Strip

from minesweeper.engine.moves import Action
from minesweeper.engine.rules import MAX_SIDE
from minesweeper_app.terminal.cells import ADVISED, final_state, proved_states, render_cell
from minesweeper_app.terminal.game_client import Advice, Position
from minesweeper_app.terminal.game_state import HIDDEN, OPENING
from minesweeper_app.terminal.keys import letters
from minesweeper_app.terminal.session import Session

LEFT, MIDDLE, RIGHT = 1, 2, 3
_DIRECTIONS = (
    ("up", "kw", "pageup", -1, 0),
    ("down", "js", "pagedown", 1, 0),
    ("left", "ha", "home", 0, -1),
    ("right", "ld", "end", 0, 1),
)


class BoardView(ScrollView, can_focus=True):
    ALLOW_SELECT = False
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("space,enter", "play('reveal')", "Reveal"),
        Binding(letters("f"), "play('flag')", "Flag"),
        Binding(letters("c"), "play('chord')", show=False),
        *(
            Binding(keys, f"step({down * cells}, {right * cells})", show=False)
            for arrow, latin, edge, down, right in _DIRECTIONS
            # A capital moves one cell too: a terminal does not tell shift from Caps Lock.
            for keys, cells in (
                (f"{arrow},{letters(latin)}", 1),
                (f"shift+{arrow}", 5),
                (edge, MAX_SIDE),
            )
        ),
    ]

    def __init__(self, session: Session) -> None:
        super().__init__()
        self.cursor: Position = (0, 0)
        self.cell_width = 2
        self._session = session
        self._rows: list[str] = []
        self._advice: Advice | None = None
        self._proved: dict[Position, str] = {}
        self._cursor_shown = True
        self._held: Action | None = None
        """What releasing the mouse button will do."""
        self._right_held = False
        self._pointer: Position | None = None

    def show(self) -> None:
        """Redraw for the session's state and the terminal's size."""
        before, self._rows = self._rows, self._session.state.board()
        rows, cols = len(self._rows), len(self._rows[0])
        if not before or (len(before), len(before[0])) != (rows, cols):
            self.cursor, self._pointer = (rows // 2, cols // 2), None
        if (advice := self._session.state.advice) is not self._advice:
            self._advice = advice
            self._proved = proved_states(advice) if advice else {}
            if advice and (step := advice.step):
                self._bring_into_view((step.numbers or step.safe or step.mines)[0])
            elif advice and advice.cell:
                self.cursor = advice.cell
                self._follow_cursor()
        self.cell_width = 3 if cols * 3 + 4 <= self.app.size.width else 2
        if self.virtual_size != (size := Size(cols * self.cell_width, rows)):
            self.virtual_size = size
            self.call_after_refresh(self._follow_cursor, center=True)
        self.refresh()

    def render_line(self, y: int) -> Strip:
        left, top = self.scroll_offset
        row, game = top + y, self._session.state.game
        if row >= len(self._rows):
            return Strip.blank(self.size.width, self.rich_style)
        cursor = self.cursor if self._cursor_shown and not self._session.state.over else None
        pressed = self._pressed()
        advice = self._session.state.advice or Advice("")
        cells = []
        for col, shown in enumerate(self._rows[row]):
            at = (row, col)
            state = OPENING if shown == HIDDEN and at in pressed else final_state(game, at, shown)
            if advice.step:
                state = self._proved.get(at, state)
            elif at == advice.cell and state == HIDDEN:
                state = ADVISED
            cells.append(
                render_cell(
                    state,
                    (row + col) % 2,
                    self.cell_width,
                    cursor=at == cursor,
                    proof=at in (advice.step.numbers if advice.step else advice.because),
                )
            )
        return Strip(cells).crop_extend(left, left + self.size.width, self.rich_style)

    def _pressed(self) -> set[Position]:
        if self._held is None or self._pointer is None or self._session.state.over:
            return set()
        row, col = self._pointer
        if self._held is Action.REVEAL and not self._rows[row][col].isdigit():
            return {self._pointer}
        return {(row + down, col + right) for down in (-1, 0, 1) for right in (-1, 0, 1)}

    def action_step(self, down: int, right: int) -> None:
        row, col = self.cursor
        self.cursor = (
            clamp(row + down, 0, len(self._rows) - 1),
            clamp(col + right, 0, len(self._rows[0]) - 1),
        )
        self._cursor_shown = True
        self._follow_cursor()
        self.refresh()

    def action_play(self, intent: str) -> None:
        self.action_step(0, 0)
        self._session.play(Action(intent), self.cursor)

    def _follow_cursor(self, *, center: bool = False) -> None:
        self._bring_into_view(self.cursor, center=center)

    def _bring_into_view(self, cell: Position, *, center: bool = False) -> None:
        row, col = cell
        # With its neighbours, which are what a player needs to see.
        around = Region(col * self.cell_width, row, self.cell_width, 1).grow(
            Spacing(1, self.cell_width, 1, self.cell_width)
        )
        self.scroll_to_region(around, center=center, animate=False, immediate=True)

    def on_mouse_down(self, event: events.MouseDown) -> None:
        self._point(event)
        if self._pointer is None:
            return
        self.capture_mouse()
        self.cursor, self._cursor_shown = self._pointer, False
        # Some terminals keep the right button for their own menu.
        flags = event.button == RIGHT or (event.button == LEFT and event.ctrl)
        if flags and self._held is None:
            self._session.play(Action.FLAG, self._pointer)
        else:
            alone = event.button == LEFT and not self._right_held
            self._held = Action.REVEAL if alone else Action.CHORD
        self._right_held |= event.button == RIGHT
        self.refresh()

    def on_mouse_move(self, event: events.MouseMove) -> None:
        self._point(event)
        if not event.button:
            # A button that was released outside the terminal is never reported.
            self._release_button()

    def on_mouse_up(self, event: events.MouseUp) -> None:
        self._point(event)
        if self._held and self._pointer:
            self._session.play(self._held, self._pointer)
        self._release_button(right_too=event.button == RIGHT)

    def _release_button(self, *, right_too: bool = True) -> None:
        if self._held:
            self._held = None
            self.refresh()
        self._right_held &= not right_too
        if not self._right_held:
            self.release_mouse()

    def _point(self, event: events.MouseEvent) -> None:
        before, self._pointer = self._pointer, None
        window = self.scrollable_content_region
        if window.contains_point(event.screen_offset):
            x, y = event.screen_offset - window.offset + self.scroll_offset
            if y < self.virtual_size.height and x < self.virtual_size.width:
                self._pointer = (y, x // self.cell_width)
        if self._held and self._pointer != before:
            self.refresh()
