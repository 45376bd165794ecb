import pytest

from minesweeper.engine.rules import Size
from minesweeper_app.terminal.game_client import GameOptions
from minesweeper_app.terminal.offline import OfflineClient
from minesweeper_app.terminal.saved_replays import save_replay
from minesweeper_app.terminal.session import SoloSession
from tests.support.games.replays import verdicts
from tests.support.terminal import on_screen, until

pytestmark = pytest.mark.anyio

ONE_CLICK = GameOptions("custom", Size(2, 2, 3), seed="Zoë")


@pytest.fixture
def folder(tmp_path, monkeypatch):
    (folder := tmp_path / "replays").mkdir()
    monkeypatch.chdir(folder)
    return folder


async def save(screen):
    """What the screen says after the key."""
    said = []
    screen.app.notify = lambda message, **_: said.append(message)
    await screen.press("e")
    await until(lambda: said)
    return said[0]


@pytest.mark.parametrize("online", [False, True])
async def test_a_finished_game_is_saved_as_a_replay_that_verifies(world, folder, online):
    session = world.session(ONE_CLICK)[0] if online else SoloSession(OfflineClient(), ONE_CLICK)
    async with on_screen(session) as screen:
        assert "once its game has ended" in await save(screen)
        await screen.click(0, 0)
        said = [await save(screen), await save(screen)]
    [file] = folder.iterdir()
    assert said == [f"Saved the replay as {file}"] * 2
    [verdict] = verdicts(file.read_bytes())
    assert (verdict["ok"], verdict["status"], verdict["board_verified"]) == (True, "won", True)


async def test_a_folder_that_cannot_be_written_is_reported_and_play_goes_on(folder):
    async with on_screen(SoloSession(OfflineClient(), ONE_CLICK)) as screen:
        await screen.click(0, 0)
        folder.rmdir()
        assert "The replay was not saved: " in await save(screen)


def test_no_file_is_overwritten_and_no_id_leaves_the_folder(folder):
    paths = [save_replay("../x", content) for content in (b"one", b"two")]
    assert paths == [folder / "minesweeper-___x.json", folder / "minesweeper-___x-2.json"]
    assert [path.read_bytes() for path in paths] == [b"one", b"two"]
