import pytest

from minesweeper.engine.rules import PRESETS, Difficulty, Size
from minesweeper_app.terminal.dialogs import Help
from minesweeper_app.terminal.game_client import GameOptions
from minesweeper_app.terminal.offline import OfflineClient
from minesweeper_app.terminal.session import SoloSession
from tests.support.terminal import drawn_as, on_screen

pytestmark = pytest.mark.anyio

CORNERS = drawn_as(
    "*...*",
    ".....",
    "*...*",
)


async def test_a_game_is_won_by_keyboard_and_shows_its_figures():
    now = [100.0]
    async with on_screen(SoloSession(OfflineClient(), CORNERS, lambda: now[0])) as screen:
        await screen.press("space", "home", "w", "f")
        assert screen.board == ["F101#", "#202#", "#101#"]
        now[0] += 61.5
        assert "⚑ 3\n1:01" in screen.text
        await screen.press("j", "enter", "shift+right", "space")
        now[0] += 9
        assert "⚑ 0\n1:01" in screen.text
        assert "You won in 61.500 s · 3BV 3 · 0.05 3BV/s · efficiency 75%" in screen.text
        assert "reveals 3 · flags 1 · chords 0 · wasted 0" in screen.text
        assert "Not ranked: offline games are not recorded." in screen.text
        assert screen.marks(2) == "⚑11⚑"


async def test_a_game_is_won_by_mouse_with_every_kind_of_chord():
    async with on_screen(SoloSession(OfflineClient(), drawn_as(*["*...*", "....."] * 2))) as screen:
        await screen.click(1, 2)
        await screen.click(0, 0, button=3)
        await screen.click(0, 1)
        assert screen.board[1] == "2202#"
        await screen.click(0, 4, control=True)
        await screen.click(0, 3, button=2)
        assert screen.board[1] == "22022"
        # Flag, and chord without letting go of the right button.
        await screen.down(2, 0, button=3)
        await screen.click(3, 4)
        assert screen.board[3] == "#101#"
        await screen.click(3, 1)
        await screen.up(3, 1, button=3)
        assert screen.board[3] == "1101#"
        await screen.click(3, 4)
        assert "You won" in screen.text


async def test_a_reveal_happens_where_the_button_is_released_or_not_at_all():
    async with on_screen(SoloSession(OfflineClient(), CORNERS)) as screen:
        await screen.down(0, 0)
        assert (screen.marks(0), screen.board[0]) == ("····", "#####")
        await screen.up(-3, 0)
        assert (screen.marks(0), screen.board[0]) == ("·····", "#####")
        await screen.down(0, 0)
        await screen.up(0, 1)
        assert screen.board[0] == "#1###"


async def test_a_button_released_outside_the_terminal_is_not_stuck():
    async with on_screen(SoloSession(OfflineClient(), CORNERS)) as screen:
        await screen.down(0, 0, button=3)
        await screen.pilot.hover(offset=screen.offset(0, 1))
        await screen.click(0, 1)
        assert screen.board[0] == "F1###"


async def test_a_loss_shows_the_mines_and_the_board_can_be_played_again():
    async with on_screen(SoloSession(OfflineClient(), CORNERS)) as screen:
        await screen.press("w", "f", "home", "f", "end", "space", "left", "space")
        assert [screen.marks(line) for line in range(3)] == ["⚑·✗·✹", "·····", "●···●"]
        assert "Mine hit after 0.000 s · 3BV 0 of 3" in screen.text
        await screen.press("r", "space")
        assert screen.board == ["###1#", "#####", "#####"]


async def test_expert_fits_80_by_24_and_keys_choose_the_next_game():
    async with on_screen(SoloSession(OfflineClient())) as screen:
        await screen.press("3", "space", "m")
        await screen.pilot.pause()
        assert screen.app.board.scrollable_content_region.size == (60, 16)
        assert screen.session.state.running
        assert "The next game will be no-guess." in screen.text
        await screen.press("n")
        assert screen.board == ["#" * 30] * 16
        assert screen.text.startswith("Expert · no-guess\n⚑ 99\n0:00")
        await screen.press("?")
        assert isinstance(screen.app.screen, Help)
        await screen.press("escape", "1", "space")
        assert screen.session.state.game.size == PRESETS[Difficulty.BEGINNER]
        assert screen.board[4][4] == "0"


async def test_a_large_board_scrolls_and_clicks_land_on_the_right_cell():
    async with on_screen(
        SoloSession(OfflineClient(), GameOptions("custom", Size(100, 100, 2000)))
    ) as screen:
        await screen.press("end", "pagedown", "f")
        await screen.click(97, 95, button=3)
        assert (screen.board[97][95], screen.board[99][99]) == ("F", "F")
        last_line = screen.app.board.scrollable_content_region.height - 1
        assert screen.marks(last_line).endswith("·⚑")


async def test_ctrl_c_quits_even_from_the_help():
    async with on_screen(SoloSession(OfflineClient())) as screen:
        await screen.press("?", "ctrl+c")
        assert screen.app.return_code == 0
