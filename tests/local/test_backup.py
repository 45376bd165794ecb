import shutil
import stat
import subprocess
from concurrent.futures import ThreadPoolExecutor

import httpx
import pytest
from typer.testing import CliRunner

from minesweeper_app.cli import app
from minesweeper_app.local.errors import LocalError
from minesweeper_app.local.folder import DataFolder
from tests.support.api import client
from tests.support.local.folder import contents, rows
from tests.support.local.guest import Guest
from tests.support.local.server import MINESWEEPER, local_server


def backup(*arguments):
    return CliRunner().invoke(app, ["admin", "backup", *map(str, arguments)])


@pytest.fixture
def folder(tmp_path):
    folder = DataFolder(tmp_path / "data")
    with folder.exclusive() as store:
        store.put("_meta", ("note", ""), "at the backup")
    return folder


def test_a_backup_made_during_play_is_private_and_restores_into_an_empty_folder(tmp_path):
    data, file, restored = tmp_path / "data", tmp_path / "my backup?.db", tmp_path / "restored"
    with local_server(data=data) as server, ThreadPoolExecutor(1) as pool:
        guest = Guest(server.url)
        game = guest.move(guest.start(difficulty="expert"), "flag", (0, 0))
        command = [*MINESWEEPER, "admin", "backup", file, "--data", data]
        copying = pool.submit(subprocess.run, command, capture_output=True, umask=0, timeout=200)
        boards = {game["version"]: game["board"]}
        while not copying.done():
            cell = divmod(len(boards) // 2 % 480, 30)
            game = guest.move(game, "flag" if game["version"] % 2 == 0 else "unflag", cell)
            boards[game["version"]] = game["board"]
        assert (copying.result().returncode, copying.result().stderr) == (0, b"")
        assert len(boards) > 1
    assert stat.S_IMODE(file.stat().st_mode) == 0o600
    assert set(tmp_path.iterdir()) == {data, file}

    restored.mkdir()
    shutil.copyfile(file, restored / "minesweeper.db")
    with local_server(data=restored, port=server.port):
        found = guest.resume(game)
        assert found["board"] == boards[found["version"]]
        assert guest.move(found, "flag", (15, 29))["version"] == found["version"] + 1


def test_a_backup_put_beside_the_wal_of_a_crash_is_refused(folder, tmp_path):
    assert backup(tmp_path / "backup", "--data", folder.path).exit_code == 0
    with folder.exclusive() as store:
        store.put("_meta", ("note", ""), "later")
        crashed = shutil.copytree(folder.path, tmp_path / "crashed")
    shutil.copyfile(tmp_path / "backup", crashed / "minesweeper.db")
    before = contents(crashed)
    with pytest.raises(LocalError, match="restore the backup into an empty folder"):
        rows(crashed, "_meta")
    assert contents(crashed) == before


@pytest.mark.parametrize(
    ("name", "message"),
    [
        ("data/minesweeper.db", "exists already"),
        ("data", "exists already"),
        ("absent/backup", "no such file"),
    ],
)
def test_a_backup_overwrites_nothing_and_names_what_it_cannot_write(
    folder, tmp_path, name, message
):
    result = backup(tmp_path / name, "--data", folder.path)
    assert (result.exit_code, message in result.stderr) == (1, True)
    assert rows(folder.path, "_meta") == {("note", ""): "at the backup"}


def test_a_damaged_database_gives_no_backup(folder, tmp_path):
    with folder.exclusive() as store:
        store.run("UPDATE _meta SET value = '1'")
        result = backup(tmp_path / "backup", "--data", folder.path)
    assert (result.exit_code, "is damaged" in result.stderr) == (1, True)
    assert list(tmp_path.iterdir()) == [folder.path]


def test_only_a_folder_with_data_is_backed_up(tmp_path):
    assert "holds no data" in backup(tmp_path / "backup", "--data", tmp_path).stderr
    assert backup(tmp_path / "backup", "--stage", "prod").exit_code == 2
    assert list(tmp_path.iterdir()) == []


def test_restore_makes_a_new_folder_without_the_players_erased_since_the_backup(tmp_path):
    data, file, restored = tmp_path / "data", tmp_path / "monday.db", tmp_path / "restored"
    command = ["admin", "restore", str(file), str(restored), "--data", str(data)]
    with local_server(data=data) as server, httpx.Client(base_url=server.url) as http:
        client.Guest(http, "Staying")
        leaving = client.Guest(http, "Leaving")
        assert backup(file, "--data", data).exit_code == 0
        client.expect(leaving.delete("/v1/me"), 202)
        assert "is in use" in CliRunner().invoke(app, command).stderr
        assert set(tmp_path.iterdir()) == {data, file}
    assert "Players erased again: 1" in CliRunner().invoke(app, command).output
    stored = b"".join(path.read_bytes() for path in restored.iterdir())
    assert (b"Staying" in stored, b"Leaving" in stored) == (True, False)
    assert stat.S_IMODE(restored.stat().st_mode) == 0o700
    assert "is not empty" in CliRunner().invoke(app, command).stderr
